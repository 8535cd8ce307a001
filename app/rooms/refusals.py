"""The refusals that only rooms have."""

from backprop_lab.engine.experiment.errors import ExperimentError


class NoKey(ExperimentError):
    code = "no_key"


class WrongKey(ExperimentError):
    code = "wrong_key"


class Closed(ExperimentError):
    """The question takes no answers now."""

    code = "closed"


class CannotStore(ExperimentError):
    """The rooms' file cannot be used. Trying again will not help."""

    code = "cannot_store"
