"""The top of every page: its title, the current data set, the steps taken on it, and the menus."""

import functools

import streamlit as st

from regression_core import DataError
from regression_ui.base import escape, names
from regression_ui.base.notation import NOTATIONS
from regression_ui.model.lessons import presenting
from regression_ui.model.results import fits
from regression_ui.model.scene.scene import Scene
from regression_ui.text import steps
from regression_ui.widgets import browser_storage, controls, inputs, lesson_menu, prose, session, take_home


def show(
    title: str,
    needs_line: bool = True,
    shows_failure: bool = True,
    for_class: bool = False,
    is_draft: bool = False,
) -> Scene:
    """Raises `DataError` under the header where the page needs a line and the data has none.

    A page `for_class`, like any step of a lesson, is on the projector and shows no file's name. A page
    that `is_draft` shows a new table, which the current one's rows and steps do not describe.
    """
    scene = session.scene()
    if not session.visit().is_recorded:
        _header(scene, title, shows_failure, for_class or bool(presenting.on_show(scene)), is_draft)
    if needs_line and (problem := fits.problem(scene.data)):
        raise DataError(problem)
    return scene


def _header(scene: Scene, title: str, shows_failure: bool, for_class: bool, is_draft: bool) -> None:
    data = scene.data
    with controls.row("lab-header"):
        prose.title(title)
        used = "No rows used yet" if is_draft else f"{data.n:,} of {data.total_rows:,} rows used"
        st.html(f'<span class="lab-aside" data-testid="rows-used">{used}</span>', width="content")
        _undo(scene)
        _data_menu(scene, _public_names(scene) if for_class else scene.names())
        lesson_menu.menu(scene)
        take_home.menu(scene)
        _display()
    # One container whatever it holds, so that the page below keeps its place and is not built again.
    with st.container(key="lab-status"):
        if not is_draft:
            _steps(scene)
        _notices(scene, shows_failure)


def _data_menu(scene: Scene, titles: dict[str, str]) -> None:
    """As wide as the name on show, and its list no narrower than most others."""
    letters = min(max(len(titles.get(scene.current, "")), 22), 50)
    width = round((50 + 7 * letters) * (1.25 if scene.view.large else 1))
    inputs.menu(
        "data-set",
        "Data set",
        scene.current,
        titles,
        scene.switch_to,
        label_visibility="collapsed",
        width=width,
    )


def _public_names(scene: Scene) -> dict[str, str]:
    """With the user's own tables named by their x and y."""
    chosen = {key: scene.histories[key].steps for key in scene.tables}
    return scene.names() | {key: names.pair(columns.x, columns.y) for key, columns in chosen.items()}


def _undo(scene: Scene) -> None:
    """Both buttons or neither, so that Redo never appears under a pointer that is pressing Undo."""
    with st.container(horizontal=True, gap="small", width="content", wrap=False, key="lab-history"):
        if scene.can_undo or scene.history.undone:
            inputs.button("Undo", scene.undo, key="undo", type="tertiary", disabled=not scene.can_undo)
            inputs.button("Redo", scene.redo, key="redo", type="tertiary", disabled=not scene.history.undone)


def _display() -> None:
    popover = st.popover("Display", type="tertiary", key="lab-display", on_change="rerun")
    if not popover.open:
        return
    with popover:
        controls.toggle("large", "Presentation size")
        forms = {key: notation.form for key, notation in NOTATIONS.items()}
        controls.segments("notation", "Notation: y =", forms, show_label=True)
        sums = {"ssr": "SSR", "sse": "SSE", "rss": "RSS"}
        controls.segments("sum_name", "The residuals’ sum of squares", sums, show_label=True)


def _steps(scene: Scene) -> None:
    taken = steps.taken(scene.data, scene.steps)
    if not taken:
        return
    with controls.row("lab-steps"):
        for place, step in enumerate(taken):
            with st.container(
                horizontal=True,
                vertical_alignment="center",
                gap=None,
                width="content",
                key=f"lab-step-{place}",
            ):
                st.html(
                    f'<span class="lab-step" data-testid="step">{escape.html(step.text)}</span>',
                    width="content",
                )
                remove = functools.partial(scene.take_back, **step.removal)
                inputs.button(step.button, remove, type="tertiary", key=f"remove-{place}-{hash(step.text)}")


def _notices(scene: Scene, shows_failure: bool) -> None:
    if scene.notice:
        with controls.row():
            prose.notice(scene.notice)
            inputs.button("Dismiss", setattr, scene, "notice", None)
    if shows_failure and scene.failed and scene.failed[0] in scene.histories:
        with controls.row():
            prose.problem(f"{scene.failed[1].error} The data has not changed.")
            inputs.button("Dismiss", setattr, scene, "failed", None, key="dismiss-failure")
    if browser_storage.problem() and (
        scene.tables or scene.lessons.kept or scene.steps.moves or not shows_failure
    ):
        prose.problem(
            f"{browser_storage.problem()} A reload would lose your work: save a lab file under Take home."
        )
