"""The table of calls. The HTTP server makes its routes from it, and any other caller can use it.

A POST's function takes one `body`, which `bodies.read_body` makes from JSON. A GET's function takes
the parts of its path that stand in braces. Each returns its reply, or raises an `ExperimentError`,
which `refusals.problem_of` turns into a reply.

Functions are named and not imported, so that a caller loads only the libraries that its calls need.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal


@dataclass(frozen=True)
class Call:
    method: Literal["GET", "POST"]
    path: str
    name: str
    """"module:function", in this folder."""
    takes_file: bool = False
    """The function takes the file's bytes as `content`, and a model of the query."""
    media_type: str | None = None
    """Of a reply that is text and not JSON."""
    omits_defaults: bool = False
    """The reply's JSON holds only the fields that were set."""
    may_not_find: bool = False
    """The function may raise `NotFound`."""

    @property
    def function(self) -> Callable[..., Any]:
        found: Callable[..., Any] = resolve_name(f"{__package__}.{self.name}")
        return found


CALLS = (
    Call("POST", "/api/reset", "training:reset"),
    Call("POST", "/api/step", "training:step"),
    Call("POST", "/api/epoch", "training:epoch"),
    Call("POST", "/api/view", "training:view"),
    Call("POST", "/api/edit", "training:change"),
    Call("POST", "/api/weight", "training:check_weight"),
    Call("POST", "/api/try", "new_row:try_row"),
    Call("GET", "/api/catalog", "catalog:catalog"),
    Call("GET", "/api/examples/{name}", "catalog:example", may_not_find=True),
    Call("POST", "/api/data/import", "tables:import_data", takes_file=True),
    Call("POST", "/api/surface", "surface:survey"),
    Call("POST", "/api/graph", "graph:graph"),
    Call("POST", "/api/graph/outline", "graph:outline"),
    Call("POST", "/api/graph/network", "graph:from_network", omits_defaults=True),
    Call("GET", "/api/graphs", "graph:graph_catalog"),
    Call("POST", "/api/compare", "compare:advance"),
    Call("POST", "/api/trials", "compare:trials"),
    Call("GET", "/api/comparisons", "compare:comparisons", omits_defaults=True),
    Call("POST", "/api/script", "export:write_script", media_type="text/x-python"),
    Call("POST", "/api/shorten", "export:shorten", omits_defaults=True),
    Call("POST", "/api/qr", "qr:qr_code", media_type="image/svg+xml"),
    Call("GET", "/api/exercises", "practice:kinds"),
    Call("POST", "/api/exercise", "practice:seeded_exercise"),
    Call("POST", "/api/exercise/own", "practice:own_exercise"),
    Call("POST", "/api/exercise/link", "practice:exercise_link", media_type="text/plain"),
    Call("POST", "/api/check", "practice:check"),
    Call("POST", "/api/check/graph", "practice:check_graph"),
    Call("POST", "/api/worksheet", "practice:worksheet"),
    Call("POST", "/api/homework", "homework:assignment"),
    Call("POST", "/api/homework/own", "homework:own_experiment", omits_defaults=True),
    Call("POST", "/api/homework/collect", "homework:collect"),
    Call("POST", "/api/homework/grade", "homework:grade"),
    Call("POST", "/api/homework/report", "homework:report"),
    Call("POST", "/api/homework/score", "homework:score"),
    Call("POST", "/api/homework/scorm", "scorm:package"),
    Call("GET", "/api/lessons", "lessons:listing"),
    Call("GET", "/api/lessons/{slug}", "lessons:lesson", may_not_find=True),
    Call("GET", "/api/lesson-mistakes", "lessons:faults"),
    Call("GET", "/api/lesson-formulas", "lessons:formulas"),
    Call("POST", "/api/lesson-task", "lessons:check_task", may_not_find=True),
    Call("POST", "/api/lesson-crowd", "lessons:work_out_answers", may_not_find=True),
    Call("POST", "/api/lesson-slide", "lessons:write_slide"),
    Call("GET", "/api/address", "site:address"),
)
