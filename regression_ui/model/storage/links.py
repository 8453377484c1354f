"""A scene as the query of a link, and back. The format is a promise: see docs/links.md."""

import base64
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

import msgspec
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_core.tables.cells import quoted
from regression_ui.model import view
from regression_ui.model.data import examples
from regression_ui.model.data.steps import ScaleKind, Steps
from regression_ui.model.scene import schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import GENERATED, Example, File, Generated, Tries, Version
from regression_ui.model.storage import extract
from regression_ui.model.view import View

VERSION = "2"
START_FILE = "file"
# nginx's default limit on a request line is 8 kB, and the host and path need some of it.
MOST_PACKED_CHARACTERS = 7_500
_MOST_STEPS_CHARACTERS = 600
_MOST_PACKED_ROWS = 20_000
_VERSION_1_VIEW = View(map=True, both=True, about="ols", part="steps", draws=100)


@dataclass(frozen=True)
class Link:
    """`version` is None where `source` names a user's table, and `packed` is a lab file.

    `trial` holds the scales that an old link to Transform was trying out.
    """

    source: str
    view: View
    version: Version | None = None
    line: Line | None = None
    edited: bool = False
    packed: bytes = b""
    kinds: Mapping[str, ScaleKind] = field(default_factory=dict)
    trial: Mapping[str, ScaleKind] = field(default_factory=dict)


def encode(scene: Scene, start_file: File | None = None, page: str = "") -> dict[str, str]:
    """The ordinary address. Of a user's table it holds only the opaque id."""
    origin, query = scene.shown.origin, {"v": VERSION, "data": scene.current}
    if not isinstance(origin, File):
        query |= _write_work(scene)
    elif start_file and (origin.name, origin.digest) == (start_file.name, start_file.digest):
        query["data"] = START_FILE
    for name, value in msgspec.structs.asdict(scene.view).items():
        if value != getattr(View(), name) and not (isinstance(origin, File) and name in view.PRIVATE):
            query[name] = _write(value)
    for name, source in _once_shared(page).items():
        if source in query:
            query[name] = _write(getattr(scene.view, name))
    return query


def with_data(scene: Scene) -> tuple[dict[str, str], int]:
    """A link that holds the chosen columns, and its number of rows: all, or else those that are kept."""
    table, selection = scene.shown.table, scene.shown.selection
    assert table and selection
    for every_row, count in [(True, len(table.rows)), (False, len(selection.rows))]:
        if count <= _MOST_PACKED_ROWS or not extract.holds_own_cells(scene):
            packed = base64.urlsafe_b64encode(extract.chosen_columns(scene, every_row)).decode().rstrip("=")
            if len(packed) <= MOST_PACKED_CHARACTERS:
                return {"v": VERSION, "lab": packed}, count
    raise DataError(
        f"This table is too large for a link, which holds {MOST_PACKED_CHARACTERS:,} characters: "
        "a few hundred rows. Send the lab file instead."
    )


def decode(query: Mapping[str, str], page: str = "") -> Link | None:
    """None for an address with no scene. Unknown keys, such as a tracker's, are ignored."""
    if not {"v", "data", "line", "lab", *view.KINDS} & set(query):
        return None
    number = query.get("v", "")
    if number not in ("1", VERSION):
        newer = number.isdecimal() and number != "0"
        raise DataError("It comes from a newer Regression Lab." if newer else "It names no version.")
    try:
        inherited = {name: query[source] for name, source in _once_shared(page).items() if source in query}
        link = _read({**inherited, **query}, is_first=number == "1")
        if page == "residuals" and link.view.check == "transform":
            return replace(link, trial=_kinds(query, "try_x", "try_y"))
        return link
    except DataError:
        raise
    except (ValueError, KeyError, RecursionError) as error:
        raise DataError("It is damaged, or was cut short.") from error


def _once_shared(page: str) -> dict[str, str]:
    """The page's switches that a link may leave out, each with the switch whose value it then takes."""
    return {name: source for name, (owner, source) in view.ONCE_SHARED.items() if owner == page}


def _write_work(scene: Scene) -> dict[str, str]:
    origin, steps = scene.history.origin, scene.steps
    query: dict[str, str] = {}
    if isinstance(origin, Generated):
        query |= {f"g.{name}": _write(value) for name, value in asdict(origin.recipe).items()}
    if steps.x_scale.kind != "none" or steps.y_scale.kind != "none":
        query["tx"], query["ty"] = steps.x_scale.kind, steps.y_scale.kind
    in_link = steps_in_link(scene.current, steps)
    if written := _write_steps(scene.current, in_link):
        query["steps"] = written
    if in_link != steps:
        query["edited"] = "1"
    if line := scene.own_line:
        query["line"] = f"{_write(line.alpha)}_{_write(line.beta)}"
    return query


def steps_in_link(source: str, steps: Steps) -> Steps:
    """As many of the steps as an ordinary address holds: never the moves or typed cells, nor long lists."""
    steps = changed(steps, moves=())
    for shortened in ({}, {"left_out": ()}, {"left_out": (), "filters": (), "missing": ()}):
        short = changed(steps, **shortened)
        if not steps.edits.cells and len(_write_steps(source, short)) <= _MOST_STEPS_CHARACTERS:
            return short
    if not steps.edits:
        return short
    # The other steps may name rows and columns that only the edits make.
    return changed(_first_steps(source), x_scale=steps.x_scale, y_scale=steps.y_scale)


def _first_steps(source: str) -> Steps:
    return Steps("x", "y") if source == GENERATED else examples.EXAMPLES[source].steps


def _write_steps(source: str, steps: Steps) -> str:
    """Those that differ from the example's own, but for the transforms, which have keys of their own."""
    plain = {name: changed(getattr(steps, name), kind="none") for name in ("x_scale", "y_scale")}
    first, taken = (msgspec.structs.asdict(one) for one in (_first_steps(source), changed(steps, **plain)))
    different = {name: value for name, value in taken.items() if value != first[name]}
    return msgspec.json.encode(different).decode() if different else ""


def _read(query: Mapping[str, str], is_first: bool) -> Link:
    source = query.get("data", examples.DEFAULT)
    if "lab" in query and not is_first:
        if len(query["lab"]) > MOST_PACKED_CHARACTERS:
            raise DataError(
                f"Its data is longer than {MOST_PACKED_CHARACTERS:,} characters, which is the limit."
            )
        return Link(source, View(), packed=base64.urlsafe_b64decode(query["lab"] + "==") or b"?")
    switches = {name: _read_switch(name, query[name]) for name in view.KINDS if name in query}
    shown = (_VERSION_1_VIEW if is_first else View()).changed(**switches)
    if source in ("own", START_FILE) or source.startswith("t-"):
        return Link(source, shown, kinds=_kinds(query))
    origin: Example | Generated = Example(source)
    if source == GENERATED:
        kinds: dict[str, Any] = {setting.name: setting.type for setting in fields(Recipe)}
        origin = Generated(Recipe(**{name: kind(query[f"g.{name}"]) for name, kind in kinds.items()}))
    elif source not in examples.EXAMPLES:
        raise DataError(f"There is no example called {quoted(source)}.")
    # Version 1 had no groups.
    more = {"group": None} if is_first else msgspec.json.decode(query.get("steps", "{}"), type=dict[str, Any])
    steps = schema.checked(msgspec.to_builtins(_first_steps(source)) | more | {"moves": []}, Steps)
    line = None
    if "line" in query:
        alpha, beta = query["line"].split("_")
        line = Tries((Line(float(alpha), float(beta)),)).lines[0]
    return Link(source, shown, Version(origin, with_kinds(steps, _kinds(query))), line, "edited" in query)


def _kinds(query: Mapping[str, str], x_key: str = "tx", y_key: str = "ty") -> dict[str, ScaleKind]:
    named = {name: query[key] for name, key in [("x_scale", x_key), ("y_scale", y_key)] if key in query}
    return schema.checked(named, dict[str, ScaleKind])


def with_kinds(steps: Steps, kinds: Mapping[str, ScaleKind]) -> Steps:
    return changed(steps, **{name: changed(getattr(steps, name), kind=kind) for name, kind in kinds.items()})


def _read_switch(name: str, text: str) -> object:
    kind = view.KINDS[name]
    if isinstance(kind, msgspec.inspect.VarTupleType):
        return msgspec.json.decode(text)
    if isinstance(kind, msgspec.inspect.StrType):
        return text
    if hasattr(kind, "values"):
        if text not in kind.values:
            raise DataError(f"{name} must be one of {', '.join(kind.values)}.")
        return text
    low, high = getattr(kind, "ge", 0), getattr(kind, "le", 1)
    value = float(text) if isinstance(kind, msgspec.inspect.FloatType) else int(text)
    if not low <= value <= high:
        raise DataError(f"{name} must lie between {low:,} and {high:,}.")
    return bool(value) if isinstance(kind, msgspec.inspect.BoolType) else value


def _write(value: object) -> str:
    if isinstance(value, tuple):
        return msgspec.json.encode(value).decode()
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace("e+", "e")
    return str(int(value) if isinstance(value, bool) else value)
