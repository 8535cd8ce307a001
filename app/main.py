"""The application: its routers, and the page's files."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from backprop_lab.engine import warm_up

from . import settings
from .lessons.library import entries
from .web import api, pages, rooms
from .web.guard import Guard
from .web.memory import return_freed_memory
from .web.openapi import leave_out_nulls
from .web.problems import PROBLEMS, answer_problems
from .web.sharing import SharedReplies
from .web.static_files import CompressedFiles


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    return_freed_memory()
    warm_up()
    # Numba leaves so many objects that each full garbage collection would cost several frames.
    gc.freeze()
    if settings.lessons_folder():
        entries()  # Reading them prints their faults, which the lecturer should see at once.
    yield


app = FastAPI(
    title="Backprop Lab",
    version=version("backprop-lab"),
    docs_url=None,  # These two pages would load their scripts from the internet.
    redoc_url=None,
    redirect_slashes=False,  # A redirect would lose a proxy's prefix.
    separate_input_output_schemas=False,
    responses=PROBLEMS,
    lifespan=_lifespan,
)
app.add_middleware(SharedReplies)
app.add_middleware(Guard)
answer_problems(app)
app.mount("/static", CompressedFiles(packages=[("backprop_lab.static", ".")]))
app.include_router(rooms.router)
app.include_router(api.router)
app.include_router(pages.router)
leave_out_nulls(app)
