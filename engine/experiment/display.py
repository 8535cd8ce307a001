"""The part of an experiment that says how it is shown. Nothing here changes a result."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from .plain_json import PlainJson

Slug = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]


class Notation(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    weight_order: Literal["from_to", "to_from"] = "from_to"
    """wᵢⱼ runs from i to j, or into i from j."""
    numbering: Literal["through", "by_layer"] = "through"
    bias: Literal["bias", "threshold", "weight", "weight_on_one"] = "bias"
    """A bias b, a threshold θ = −b, a weight w₀ = −b on x₀ = −1, or a weight w₀ = b on x₀ = 1."""
    delta_sign: Literal["minus", "plus"] = "minus"
    """δ is −∂E/∂u or +∂E/∂u."""
    error: Literal["mean", "rms", "sum_squares"] = "mean"
    decimals: int = Field(4, ge=2, le=9)
    symbols: Literal["classic", "modern"] = "classic"
    """u, o, t, E and Δw; or z, a, ŷ, y, L and gradients."""
    form: Literal["scalar", "matrix"] = "scalar"
    """A moment of a pattern works out one unit, or one layer as matrices."""
    matrix_order: Literal["to_from", "from_to"] = "to_from"
    """A row of W holds the weights into one unit, or those that leave one."""


class Picked(BaseModel):
    """The unit that the user picked on the diagram, and perhaps one of its weights."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    layer: int = Field(ge=0)
    unit: int = Field(ge=0)
    weight: Annotated[int, Field(ge=0)] | Literal["bias"] | None = None
    """The place in the layer before that the weight comes from."""


class WalkedRow(BaseModel):
    """A row that the user chose, on its way through the network."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    inputs: list[float] = Field(fail_fast=True)
    targets: list[float] | None = Field(None, fail_fast=True)
    moment: int = Field(0, ge=0)


class View(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)

    moment: int | None = Field(None, ge=0)
    """How far the next pattern has been walked through; left out, not at all."""
    row: WalkedRow | None = None
    picked: Picked | None = None
    diverged: bool | None = None
    """The page has tried the next update, and says why it failed."""
    panels: list[Slug] | None = Field(None, max_length=2)
    enlarged: Slug | None = None
    """The panel that fills the stage, or `arithmetic`."""
    settings: dict[Slug, Annotated[dict[Slug, PlainJson], Field(fail_fast=True)]] = Field(
        {}, fail_fast=True
    )
    """What the user chose in each panel, by the panel's name."""
    units: Literal["numbers", "maps"] | None = None
    """What units show between patterns."""
    speed: int | None = Field(None, ge=0)
    """The Speed slider's notch."""
    notation: Notation | None = None
