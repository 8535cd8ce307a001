"""The Markdown of lesson files: CommonMark with tables and TeX, and a few rules of our own."""

import re
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

# "$5 or $10", "$5, and $x$" and "5$ or 10$". In "$2 x$" the next dollar sign ends a formula.
_PRICE = re.compile(r"\$\d[^$]*(\$\d|\s\$[\w\\])|(?<=\d)\$[\s.,]")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_REST_OF_LINE = re.compile(r"[ \t]*$", re.MULTILINE)


def _price(state: StateInline, silent: bool) -> bool:
    if not _PRICE.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True


def _comment_in_a_line(state: StateInline, _silent: bool) -> bool:
    if comment := COMMENT.match(state.src, state.pos, state.posMax):
        state.pos = comment.end()
    return bool(comment)


def _comment_of_whole_lines(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """It may hold blank lines, and so whole slides."""
    start = state.bMarks[line] + state.tShift[line]
    comment = COMMENT.match(state.src, start, state.eMarks[end - 1])
    if not comment or not _REST_OF_LINE.match(state.src, comment.end()):
        return False
    if not silent:
        state.line = line + comment[0].count("\n") + 1
    return True


def _formula_ends_a_paragraph(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """The parser asks `silent`ly whether a line ends the paragraph. A closing $$ does not."""
    start = state.bMarks[line] + state.tShift[line]
    if not silent or not state.src.startswith("$$", start):
        return False
    return state.src.count("$$", state.bMarks[state.line], start) % 2 == 0


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space beside **“this”**, and Chinese and Japanese have no spaces."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    if state.src[start] == "*" and {"W", "F"} & {east_asian_width(before), east_asian_width(after)}:
        for star in state.delimiters[start - state.pos :]:
            star.open, star.close = not after.isspace(), not before.isspace()
    return True


def _with_tex(parser: MarkdownIt) -> MarkdownIt:
    parser.use(dollarmath_plugin, double_inline=True)
    parser.inline.ruler.before("math_inline", "price", _price)
    return parser


TITLES = _with_tex(MarkdownIt("zero"))
"""A title has TeX, and is otherwise shown as typed."""

MARKDOWN = _with_tex(MarkdownIt("commonmark", {"html": False}).enable("table"))
MARKDOWN.inline.ruler.at("emphasis", _emphasis)
MARKDOWN.inline.ruler.push("comment", _comment_in_a_line)
MARKDOWN.block.ruler.after("code", "comment", _comment_of_whole_lines, {"alt": ["paragraph"]})
MARKDOWN.block.ruler.after("code", "formula", _formula_ends_a_paragraph, {"alt": ["paragraph"]})


def line_of(part: SyntaxTreeNode) -> int:
    return part.map[0] + 1 if part.map else 1
