"""How much a server keeps for rooms, and for how long."""

HOURS = 12
ROOMS = 200
SPARE_ROOMS = 50
"""More rooms, for the lecturer's own computer only."""
QUESTIONS = 200
"""In one room."""
VOTERS = 2_000
"""Of one question."""
ANSWERS = 50_000
"""In one room, over all its questions."""
CHOICES = 12
CHOICE_LETTERS = 500
WEIGHTS = 64

SCREEN_BYTES = 32 * 1024
ANSWER_BYTES = 4 * 1024

WAIT_S = 25
"""Less than the time after which proxies and phones give up on a silent connection."""
HELD_POLLS = 4_000
"""In one worker. Each is an open file, and the command makes room for 10,240."""
