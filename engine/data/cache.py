"""A cache that is bounded in bytes, for several threads."""

from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Cache(Generic[Value]):
    """When it is full, it drops what was used longest ago."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        self._entries: dict[Hashable, tuple[Value, int]] = {}
        self._lock = Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries[key] = entry = self._entries.pop(key)
            return entry[0]

    def keep(self, key: Hashable, value: Value, size: int) -> Value:
        """Returns the value that the key already had, if any, so that callers share one copy."""
        with self._lock:
            value, old_size = self._entries.pop(key, (value, 0))
            self._entries[key] = value, size
            self.bytes += size - old_size
        self.make_room(0)
        return value

    def make_room(self, size: int) -> None:
        """Call it before making a large value, so that what must go is gone by then."""
        with self._lock:
            while self._entries and self.bytes + size > self.most_bytes:
                self.bytes -= self._entries.pop(next(iter(self._entries)))[1]
