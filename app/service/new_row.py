"""Walking a row that the user chose through the network, which learns nothing from it."""

from pydantic import Field

from backprop_lab.engine import Lab, edit
from backprop_lab.engine.experiment import limits
from backprop_lab.engine.experiment.schema import Weight
from backprop_lab.engine.plots.models import Answer, RowRequest
from backprop_lab.engine.plots.views import answer_to
from backprop_lab.engine.results import Trace, WeightCheck
from backprop_lab.engine.running.probes import as_rows

from .bodies import ExperimentBody
from .matrices import Carrier


class TryRequest(ExperimentBody, RowRequest):
    targets: list[float] | None = Field(None, max_length=limits.UNITS, fail_fast=True)
    """In original units."""
    weight: Weight | None = None
    """One whose gradient on this row is wanted."""


class TracedAnswer(Answer, Carrier):
    trace: Trace
    """Of the row as a batch of its own. Without `targets`, only its forward values matter."""
    check: WeightCheck | None = None
    """Of `weight`."""


def try_row(body: TryRequest) -> TracedAnswer:
    """The network's answer for a row, and what it would learn from that row, with no dropout."""
    layers = range(len(body.experiment.network.layers))
    lab = Lab(edit(body.experiment, {f"network.layers.{n}.dropout": 0 for n in layers}))
    data = lab.dataset
    given = data.raw_targets[lab.next_row] if body.targets is None else body.targets
    targets = as_rows(given, data.targets.shape[1], "targets")
    if data.target_scale:
        targets = data.target_scale.apply(targets)
    trace = lab.trace_of(data.encode(body.inputs), targets, alone=True)
    check = body.weight and lab.check(body.weight, trace)
    return body.as_asked(TracedAnswer(**dict(answer_to(lab, body)), trace=trace, check=check), lab)
