"""Rooms: phones follow the lecturer's slide and answer its question. All that a server keeps."""
