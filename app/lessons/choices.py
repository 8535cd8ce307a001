"""Reads the list under `### Choices`, in which `[x]` marks a right one."""

import re
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from .errors import LessonError
from .markdown import line_of
from .prose import Aside, Node, nodes_of

_BOX = re.compile(r"\[ ?([xX]?) ?\]\s*")


class Choice(NamedTuple):
    nodes: list[Node]
    is_right: bool


def read_choices(part: SyntaxTreeNode, aside: Aside) -> list[Choice]:
    if part.type not in ("bullet_list", "ordered_list"):
        raise LessonError(
            line_of(part),
            "Only a list goes under ### Choices. Begin each choice with a hyphen and a space, "
            "and put other text under ### Predict.",
        )
    return [_choice(item, aside) for item in part.children]


def _choice(item: SyntaxTreeNode, aside: Aside) -> Choice:
    inside = nodes_of(item, aside)[0].children or []
    nodes = inside[0].children or [] if [node.tag for node in inside] == ["p"] else []
    box = _BOX.match(nodes[0].text or "") if nodes and nodes[0].tag == "text" else None
    if box:
        nodes[0].text = box.string[box.end() :]
    nodes = [node for node in nodes if node.text or node.children]
    if not nodes:
        aside.refuse(line_of(item), "Write this choice as one line of text, such as `- [x] Yes`.")
    return Choice(nodes, is_right=bool(box and box[1]))
