"""Turns a text file's bytes into lines."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from ..experiment import limits
from ..experiment.errors import ExperimentError, TooLarge
from .grid import COLUMNS, too_many
from .report import Encoding, Remarks, quoted

_ENCODINGS = ["utf_8", "cp1252", "cp1250", "gb18030", "utf_16", "utf_16_le", "utf_16_be"]
"""A table has few words, so several often fit equally well. Then the earlier one wins."""
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\ufeff\u200b]")
_INVISIBLE_MARKS = "\x1b\0\x1a\ufeff\u200b"
_WORD = re.compile(r'[^\0- ,;"]+')
_LONGEST_LINE = 200_000
_MOST_LINES = 4 * limits.ROWS


def decode(
    content: bytes, encoding: Encoding | None, remarks: Remarks, may_cut: bool = False
) -> tuple[list[str], str]:
    """The file's lines, and its encoding. With `may_cut`, lines past the limit are left out."""
    name = encoding or _likeliest_encoding(content, remarks)
    try:
        text = content.decode(name)
    except UnicodeError:
        raise ExperimentError("encoding", f"The file is not {name}. Try another.") from None
    if any(mark in text for mark in _INVISIBLE_MARKS):  # Much quicker than the pattern.
        text = _INVISIBLE.sub("", text)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        if not may_cut:
            raise too_many(limits.ROWS, "rows")
        lines.pop()
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise TooLarge(
            "",
            f"Line {lines.index(longest) + 1:,} has more than {_LONGEST_LINE:,} characters, the "
            f"limit. A table has one row a line, of at most {COLUMNS:,} columns.",
        )
    return lines, name


def _likeliest_encoding(content: bytes, remarks: Remarks) -> str:
    def rank(match: CharsetMatch) -> tuple[float, int]:
        name = _name(match)
        # Other text is hardly ever valid UTF-8 by chance, except UTF-16 with its zero bytes.
        chaos = -1 if name == "utf_8" and b"\0" not in content else match.chaos
        return chaos, _ENCODINGS.index(name)

    matches = sorted(from_bytes(content, cp_isolation=_ENCODINGS, threshold=1), key=rank)
    if not matches:
        raise ExperimentError(
            "",
            "The file is not text in UTF-8, UTF-16, GBK, Windows-1252 or 1250, nor a workbook. "
            "Choose its encoding, or save it as CSV in UTF-8.",
        )
    best, rival = matches[0], matches[:2][-1]
    if _name(rival) == "cp1250" and rival is not best and rival.chaos == best.chaos:
        words = zip(_WORD.finditer(str(best)), _WORD.finditer(str(rival)), strict=False)
        one, other = next((quoted(a[0]), quoted(b[0])) for a, b in words if a[0] != b[0])
        remarks.warn(
            "encoding", f"If {one} should be {other}, set the encoding to Central European."
        )
    return _name(best).replace("_", "-")


def _name(match: CharsetMatch) -> str:
    """One match stands for all the encodings that give the same text."""
    return min(match.could_be_from_charset, key=_ENCODINGS.index)
