"""Every switch, with the limits that its widget, a link and a lab file all obey. See docs/links.md."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from regression_core import DataError
from regression_core.arrays import LARGEST, SMALLEST
from regression_core.fitting.ols import MOST_DEGREE
from regression_core.formulas.parsing import MOST_PARAMETERS
from regression_core.formulas.tokens import MOST_CHARACTERS
from regression_ui.model.data.steps import Number

MOST_DRAWS = 10_000

Level = Annotated[float, Meta(ge=50, le=99.9)]
Tail = Literal["two-sided", "less", "greater"]
Spread = Annotated[float, Meta(ge=SMALLEST, le=LARGEST)]

# Far beyond the data's own limits, as A is in A*exp(b*x) where x is a year.
Parameter = Annotated[float, Meta(ge=-1e308, le=1e308)]
ParameterPlace = Annotated[int, Meta(ge=0, le=MOST_PARAMETERS - 1)]
CurveKind = Literal[
    "polynomial",
    "exponential",
    "offset",
    "power",
    "logarithm",
    "saturation",
    "logistic",
    "sine",
    "peak",
    "own",
]


class Run(Struct, frozen=True, omit_defaults=True):
    """The switches that decide what Sampling draws. A part of the population that is None is the data's."""

    resample: Literal["new", "bootstrap", "shuffle"] = "new"
    draws: Annotated[int, Meta(ge=0, le=MOST_DRAWS)] = 0
    draw_seed: Annotated[int, Meta(ge=0, le=2**32 - 1)] = 0
    errors: Literal["own", "constant", "growing", "heavy", "dependent"] = "own"
    true_slope: Number | None = None
    true_intercept: Number | None = None
    noise_sd: Spread | None = None
    x_sd: Spread | None = None
    sample_size: Annotated[int, Meta(ge=3, le=1_000_000)] | None = None


class View(Run, frozen=True, omit_defaults=False):
    notation: Literal["greek", "indexed", "latin", "mxc", "mxb"] = "greek"
    sum_name: Literal["ssr", "sse", "rss"] = "ssr"
    large: bool = False
    truth: bool = False
    source: Literal["upload", "paste", "type", "generate", "examples"] = "upload"

    answer: bool = False
    squares: bool = False
    map: bool = False
    contours: bool = False
    loss: Literal["squared", "absolute"] = "squared"
    lad: bool = False
    unweighted: bool = False
    gauges: bool = False
    edit: bool = False
    level: Literal["auto", "alpha", "height"] = "auto"
    zoom: bool = False
    limits: Annotated[tuple[Number, ...], Meta(max_length=4)] = ()
    pins: bool = False
    steepest: Annotated[tuple[Number, ...], Meta(max_length=2)] = ()
    shallowest: Annotated[tuple[Number, ...], Meta(max_length=2)] = ()
    extremes: bool = False

    surface: Literal["solid", "contours", "slices", "descent"] = "solid"
    both: bool = False
    rate: Annotated[float, Meta(ge=1e-150, le=1e3)] | None = None
    standard_rate: Annotated[float, Meta(ge=1e-6, le=1e3)] = 0.1
    standardise: bool = False
    start: Literal["yours", "zero"] = "yours"
    about: Literal["ols", "yours"] = "yours"

    part: Literal["estimates", "steps", "predict"] = "estimates"
    at: Number | None = None
    measured: Number | None = None
    readings: Annotated[int, Meta(ge=1, le=1000)] = 1
    confidence: Level = 95.0
    null_slope: Number = 0.0
    alternative: Tail = "two-sided"
    by_group: bool = False
    origin_line: bool = False
    degree: Annotated[int, Meta(ge=1, le=MOST_DEGREE)] = 2
    origin: bool = False
    model: CurveKind = "polynomial"
    formula: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""
    curve: Annotated[tuple[Parameter | None, ...], Meta(max_length=MOST_PARAMETERS)] = ()
    curve_answer: bool = False
    curve_map: bool = False
    map_across: ParameterPlace = 0
    map_up: ParameterPlace = 1

    check: Literal["pattern", "normal", "influence", "spread", "transform"] = "pattern"
    against: Literal["x", "fitted"] = "x"
    point: Annotated[int, Meta(ge=0, le=499)] = 0

    earlier_runs: Annotated[tuple[Run, ...], Meta(max_length=2)] = ()
    statistic: Literal["slope", "r", "t"] = "slope"
    threshold: Number | None = None
    picked: Annotated[int, Meta(ge=0, le=MOST_DRAWS - 1)] | None = None
    coverage: bool | None = None
    method: Literal["classical", "hc3"] = "classical"
    draw_level: Level = 95.0
    tail: Tail = "two-sided"

    rank_by: Literal["squared", "absolute"] = "squared"

    def __post_init__(self) -> None:
        if len(self.steepest) == 1 or len(self.shallowest) == 1:
            raise DataError("A pinned line takes an intercept and a slope")
        # `browser/board/zoom.js` has the same rule.
        if self.limits and not (
            len(self.limits) == 4 and _is_axis(*self.limits[:2]) and _is_axis(*self.limits[2:])
        ):
            raise DataError("The limits must be the low and high ends of x, and then those of y")

    @property
    def run(self) -> Run:
        return Run(**{name: getattr(self, name) for name in Run.__struct_fields__})

    @property
    def asks_prediction(self) -> bool:
        return self.at is not None or (self.part == "predict" and self.measured is None)

    @property
    def asks_origin_line(self) -> bool:
        """On Solution or on Curves."""
        return self.origin_line or (self.model == "polynomial" and self.origin and self.degree == 1)

    def changed(self, **switches: Any) -> "View":
        try:
            return msgspec.convert(msgspec.structs.asdict(self) | switches, View)
        except msgspec.ValidationError as error:
            raise DataError(f"That setting cannot be used: {error}.") from error

    def for_other_axes(self) -> "View":
        return self._without(ABOUT_AXES)

    def for_other_data(self) -> "View":
        return self._without(ABOUT_DATA)

    def with_first_population(self) -> "View":
        return self._without(POPULATION)

    def _without(self, names: tuple[str, ...]) -> "View":
        return self.changed(**{name: getattr(View(), name) for name in names})


def _is_axis(low: float, high: float) -> bool:
    return high - low > 1e-12 * max(-low, high, SMALLEST)


_SCALED_POPULATION = ("true_slope", "true_intercept", "noise_sd", "x_sd")
POPULATION = (*_SCALED_POPULATION, "sample_size", "errors")
_ON_DATA_SCALE = (
    "rate",
    "at",
    "measured",
    "null_slope",
    "threshold",
    "earlier_runs",
    "curve",
    "limits",
    "steepest",
    "shallowest",
    *_SCALED_POPULATION,
)
# These hold numbers on the data's own scale, or may name its columns, so no ordinary link to a user's table
# has them.
PRIVATE = (*_ON_DATA_SCALE, "formula")
# These go back to their defaults when the columns or their scales change.
ABOUT_AXES = (
    *_ON_DATA_SCALE,
    "curve_answer",
    "extremes",
    "readings",
    "origin_line",
    "answer",
    "edit",
    "point",
    "alternative",
    "tail",
    "sample_size",
    "picked",
)
# And these when another table is chosen.
ABOUT_DATA = (*ABOUT_AXES, "formula", "confidence", "draw_level")
# In old links and files these had no value of their own. Each has its page, and the switch that it followed.
ONCE_SHARED = {
    "tail": ("sampling", "alternative"),
    "draw_level": ("sampling", "confidence"),
    "rank_by": ("class", "loss"),
}


def _kinds() -> dict[str, Any]:
    described: Any = msgspec.inspect.type_info(View)
    return {field.name: getattr(field.type, "types", [field.type])[0] for field in described.fields}


# Each switch's type, with its `values` or its bounds, `ge` and `le`.
KINDS = _kinds()
