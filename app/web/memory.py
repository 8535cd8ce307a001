"""Has Linux's allocator give back what large requests have finished with."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
"""From glibc's malloc.h."""


def return_freed_memory() -> None:
    """Left alone, glibc gives each thread a heap of its own, which keeps up to 64 MB unused."""
    if platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_ARENA_MAX, 1)
        set_option(_MMAP_THRESHOLD, 2 * 2**20)
        set_option(_TRIM_THRESHOLD, 16 * 2**20)
