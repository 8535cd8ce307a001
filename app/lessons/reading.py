"""Splits a lesson file into its heading and its slides."""

import re
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode

from .blocks import read_block
from .choices import Choice, read_choices
from .errors import Faults, LessonError, Places
from .fields import Heading, SlideFields, misspelt_settings
from .markdown import COMMENT, MARKDOWN, line_of
from .prose import MARK, Aside, Node, Placeholder, lift_placeholders, nodes_of, title_nodes

MOST_BYTES = 500_000
MOST_SLIDES = 100
MOST_TOKENS_DEEP = 30
SECTIONS = ("Predict", "Choices", "Task", "Answer", "Solution", "Then", "Notes")

_A_FIELD = re.compile(rf"^({'|'.join(SlideFields.model_fields)}):", re.MULTILINE)
_SQUEEZED_HEADING = re.compile(r"#{2,3}[^#\s]")


@dataclass
class WrittenSlide:
    title: str
    places: Places
    aside: Aside
    fields: SlideFields = field(default_factory=SlideFields)
    has_block: bool = False
    readable: bool = True
    """False when its block has a fault."""
    sections: dict[str, list[Node]] = field(default_factory=lambda: {"": []})
    """By heading; "" is the text before any."""
    section_lines: dict[str, int] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)
    placeholders: dict[int, Placeholder] = field(default_factory=dict)


@dataclass
class WrittenLesson:
    heading: Heading
    slides: list[WrittenSlide]
    faults: Faults
    title_line: int

    def formulas(self) -> list[tuple[int, str]]:
        """Every piece of TeX after its line, with 0 for each placeholder."""
        leaves = [(self.title_line, node) for node in title_nodes(self.heading.title)]
        leaves += [leaf for slide in self.slides for leaf in slide.aside.leaves]
        return [
            (line, MARK.sub("{0}", node.text or ""))
            for line, node in leaves
            if node.tag in ("math", "formula")
        ]


def read_lesson(content: bytes) -> WrittenLesson:
    """Reads on past a fault where it can. Where it cannot, it raises LessonError."""
    if len(content) > MOST_BYTES:
        raise LessonError(1, f"A lesson file holds at most {MOST_BYTES:,} bytes. Split it.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise LessonError(line, "This is not UTF-8 text. Save the file as UTF-8.") from None
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    rules = [index for index, line in enumerate(lines) if line.rstrip() == "---"]
    if len(rules) < 2 or any(line.strip() for line in lines[: rules[0]]):
        raise LessonError(1, "Begin with `version: 1` and a `title`, between two lines of ---.")
    first, last = rules[:2]
    lesson = WrittenLesson(Heading(version=1, title=""), [], Faults(), first + 2)
    with lesson.faults.noting():
        given, places = read_block("\n".join(lines[first + 1 : last]), first + 2)
        with places.blaming():
            lesson.heading = Heading.model_validate(given)
        lesson.title_line = places.line_of("title")
    # Blank lines stand in for the heading, so that line numbers stay those of the file.
    with lesson.faults.noting():
        _read_slides(lesson, "\n".join([""] * (last + 1) + lines[last + 1 :]))
    return lesson


def _read_slides(lesson: WrittenLesson, typed: str) -> None:
    text, placeholders = lift_placeholders(typed)
    slides, faults = lesson.slides, lesson.faults
    parts = _parts(text)
    if not parts or parts[0].tag != "h2":
        line = line_of(parts[0]) if parts else typed.count("\n") + 1
        what = "This stands before the first slide" if parts else "There is no slide"
        faults.append(LessonError(line, f"{what}. Begin one with ## Title."))
    for part in parts:
        if part.tag == "h2":
            if len(slides) == MOST_SLIDES:
                raise LessonError(line_of(part), f"A lesson has at most {MOST_SLIDES} slides.")
            slides.append(_new_slide(part, faults))
        elif slides:
            with faults.noting():
                _add(part, slides[-1], placeholders)
    for slide in slides:
        for _, leaf in slide.aside.leaves:
            slide.placeholders |= {
                n: placeholders[n] for n in map(int, MARK.findall(leaf.text or ""))
            }


def _new_slide(heading: SyntaxTreeNode, faults: Faults) -> WrittenSlide:
    line = line_of(heading)
    slide = WrittenSlide(_title_of(heading), Places({"": line}), Aside(faults))
    if not slide.title or MARK.search(slide.title):
        slide.aside.refuse(line, "Give the slide a title, with no placeholder in it.")
    else:
        slide.aside.leaves += [(line, node) for node in title_nodes(slide.title)]
    return slide


def _add(part: SyntaxTreeNode, slide: WrittenSlide, placeholders: list[Placeholder]) -> None:
    line, faults = line_of(part), slide.aside.faults
    if part.type == "heading":
        name = _title_of(part)
        if part.tag != "h3" or name not in SECTIONS or name in slide.sections:
            listed = ", ".join(f"### {name}" for name in SECTIONS)
            raise LessonError(line, f"Use ## for a slide, and in it once each: {listed}.")
        slide.sections[name], slide.section_lines[name] = [], line
    elif part.type == "fence" and part.info.strip().lower() in ("yaml", "yml"):
        if slide.has_block:
            raise LessonError(line, "A slide has one yaml block. Join the two.")
        slide.has_block, slide.readable = True, False
        as_typed = MARK.sub(lambda mark: str(placeholders[int(mark[1])]), part.content)
        given, slide.places = read_block(as_typed, line + 1)
        with slide.places.blaming():
            slide.fields, slide.readable = SlideFields.model_validate(given), True
        for path, message in misspelt_settings(slide.fields):
            faults.warn(slide.places.line_of(path), f"{path}: {message}")
    elif [*slide.sections][-1] == "Choices":
        slide.choices += read_choices(part, slide.aside)
    else:
        _warn_of_slips(part, faults)
        slide.sections[[*slide.sections][-1]] += nodes_of(part, slide.aside)


def _warn_of_slips(part: SyntaxTreeNode, faults: Faults) -> None:
    """These are sound Markdown, but hardly what was meant."""
    line = line_of(part)
    if part.type == "fence" and not part.info.strip() and _A_FIELD.search(part.content):
        faults.warn(
            line, "This block is shown as text. To set up the slide, begin it with ```yaml."
        )
    for inline in (each for each in part.walk() if each.type == "inline" and each.map):
        for index, text in enumerate(inline.content.split("\n")):
            if _SQUEEZED_HEADING.match(text):
                message = "This is shown as text. For a heading, put a space after the # signs."
                faults.warn(line_of(inline) + index, message)


def _title_of(heading: SyntaxTreeNode) -> str:
    return COMMENT.sub("", heading.children[0].content).strip()


def _parts(text: str) -> list[SyntaxTreeNode]:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        if any(child.level > MOST_TOKENS_DEEP for child in token.children or []):
            raise LessonError(
                (token.map or [0])[0] + 1, "This nests too deeply. Use fewer * and _."
            )
    return SyntaxTreeNode(tokens).children
