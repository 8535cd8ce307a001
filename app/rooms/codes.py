"""A room's code, which students read from a projector and type."""

import re
import secrets

LETTERS = "DFHJKMNPRTVWX"
"""No vowels, so that a code spells no word, and no letter that looks like a digit."""
LENGTH = 6


def new_code(start: str = "") -> str:
    """No letter comes twice."""
    others = [letter for letter in LETTERS if letter not in start]
    return start + "".join(secrets.SystemRandom().sample(others, LENGTH - len(start)))


def read_code(typed: str) -> str:
    return re.sub(r"[\s\-‐‑–—−]", "", typed).upper()
