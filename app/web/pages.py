"""What a browser opens by its address: the HTML pages, printed links and lessons' images."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader
from pydantic import Field

from backprop_lab.engine.practice import Kind

from ..service.lessons import image_path
from ..service.practice import PRINTED_NOTATION, LinkRequest, exercise_link
from .queues import queue_for

router = APIRouter(include_in_schema=False)

TEMPLATES = Jinja2Templates(
    env=Environment(loader=PackageLoader("backprop_lab.templates", "."), autoescape=True)
)


def _root_from(request: Request) -> str:
    """The way from this page to the site's root, such as "../".

    The path is relative so that the site works under any proxy's prefix without being told of it.
    """
    depth = request.url.path.removeprefix(request.scope.get("root_path", "")).count("/") - 1
    return "../" * depth or "./"


def render_page(request: Request, template: str, **context: object) -> Response:
    context["root"] = _root_from(request)
    return TEMPLATES.TemplateResponse(
        request, template, context, headers={"Cache-Control": "no-cache"}
    )


@router.get("/")
async def lab(request: Request) -> Response:
    return render_page(request, "lab.html")


@router.get("/embed")
async def embed(request: Request) -> Response:
    return render_page(request, "embed.html")


@router.get("/compare")
async def compare(request: Request) -> Response:
    return render_page(request, "compare.html")


@router.get("/graph")
async def graph(request: Request) -> Response:
    return render_page(request, "graph.html")


@router.get("/practice")
async def practice(request: Request) -> Response:
    return render_page(request, "practice.html")


@router.get("/worksheet")
async def worksheet(request: Request) -> Response:
    return render_page(request, "worksheet.html")


@router.get("/assign")
async def assign(request: Request) -> Response:
    return render_page(request, "assign.html")


@router.get("/homework")
async def homework(request: Request) -> Response:
    return render_page(request, "homework.html")


@router.get("/grade")
async def grade(request: Request) -> Response:
    return render_page(request, "grade.html")


@router.get("/speaker")
async def speaker(request: Request) -> Response:
    return render_page(request, "speaker.html")


@router.get("/handout")
async def handout(request: Request) -> Response:
    return render_page(request, "handout.html")


@router.get("/lessons")
@router.get("/lessons/")
@router.get("/lessons/{slug}")
@router.get("/lessons/{slug}/")
async def lessons(request: Request) -> Response:
    return render_page(request, "lessons.html")


@router.get("/join")
@router.get("/join/{code}")
async def join(request: Request, code: str = "") -> Response:
    """The short address on the projector. Without a code, the page asks for one."""
    return RedirectResponse(f"{_root_from(request)}lessons?{urlencode({'room': code})}")


@router.get("/api/lessons/{slug}/images/{name}")
def lesson_image(slug: str, name: str) -> Response:
    # An SVG opened by itself is a page: the sandbox keeps it from running script.
    headers = {"Content-Security-Policy": "sandbox", "Cache-Control": "no-cache"}
    return FileResponse(image_path(slug, name), headers=headers)


@router.get("/exercise")
@router.get("/exercise/{kind}/{seed}")
async def printed_exercise(
    request: Request,
    kind: Kind,
    seed: Annotated[int, Field(ge=0, lt=2**32)],
    n: Annotated[str, Query(pattern=PRINTED_NOTATION)] = "000004",
) -> Response:
    """The short address that a QR code holds. Printed sheets rely on it in every release."""
    queue = queue_for(0, long=False, request=request)
    link = await queue.run(lambda: exercise_link(LinkRequest(kind=kind, seed=seed, n=n)))
    return RedirectResponse(_root_from(request) + link)
