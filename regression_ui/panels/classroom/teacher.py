"""The teacher's page: the invitation to start, and the controls of a room."""

import functools
from collections.abc import Callable

import streamlit as st

from regression_ui.downloads import class_results
from regression_ui.figures import scatter
from regression_ui.model.classroom import measurements
from regression_ui.model.classroom.measurements import Quantity
from regression_ui.model.classroom.network import NETWORK
from regression_ui.model.classroom.room import BrowserName, Phase, Room
from regression_ui.model.classroom.rooms import ROOMS, Live
from regression_ui.model.scene import schema
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.classroom import buttons, phones, projector
from regression_ui.widgets import component, controls, files, inputs, prose, session

_BROWSER = "class-browser"
_MOST_QUICK_ROWS = 300_000
_FIELDS = ("class-x", "class-x-unit", "class-y", "class-y-unit")


def show(scene: Scene) -> None:
    me = session.get(_BROWSER)
    component.mount("teacher", "browser", {"known": bool(me)}, _take_name)
    if not me:
        return
    if live := ROOMS.taught_by(me):
        room = live.room
        _controls(scene, live, room)
        projector.show(scene, live, room)
    else:
        _invitation(scene, me)


def _take_name(name: object) -> None:
    session.put(_BROWSER, schema.checked(name, BrowserName))


def _play(me: str, task: str | None, scene: Scene, is_confirmed: bool = False) -> None:
    # In a callback, a spinner would push the whole page down.
    if scene.data.n > _MOST_QUICK_ROWS:
        st.toast("Preparing the round…")
    ROOMS.play(me, task, scene, is_confirmed)


def _invitation(scene: Scene, me: str) -> None:
    left, right = st.container(key="lab-one-list").columns((3, 2), gap="medium")
    with left:
        description = "The points that the class will see."
        component.chart("class", scatter.plain(scene.data), description, [scene.data.public_name])
    with right:
        prose.heading("Who can draw the best line?")
        prose.say("Everyone drags a line on their own phone. Then you reveal least squares.")
        play = functools.partial(_play, me, None, scene)
        if is_local := phones.can_be_let_in():
            phones.offer(me, play)
        buttons.step("Start a round on this data", play, type="secondary" if is_local else "primary")
        with st.expander("Or let the class measure itself"):
            _quantities_form(me, None)
        component.mount("join", "code", {})


def _quantities_form(me: str, task: str | None, is_confirmed: bool = False) -> None:
    def collect() -> None:
        x, x_unit, y, y_unit = (session.get(key) or "" for key in _FIELDS)
        ROOMS.collect(me, task, Quantity(x, x_unit), Quantity(y, y_unit), is_confirmed)

    with st.form("class-quantities", border=False):
        for axis, example, name, unit in [("x", "arm span", *_FIELDS[:2]), ("y", "height", *_FIELDS[2:])]:
            with st.container(horizontal=True):
                most = measurements.MOST_NAME_CHARACTERS
                st.text_input(f"Name of {axis}", key=name, placeholder=example, max_chars=most)
                most = measurements.MOST_UNIT_CHARACTERS
                st.text_input(f"Unit of {axis}", key=unit, placeholder="cm", max_chars=most, width=110)
        st.form_submit_button(
            "Start collecting", on_click=session.attempt, args=(lambda: buttons.take(collect),)
        )


def _controls(scene: Scene, live: Live, room: Room) -> None:
    """Each step keeps its own place, so that the second half of a double click cannot take the next."""
    me, task = room.state.teacher, room.state.task
    with controls.row("lab-class-controls"):
        projector.heading(room)
        if room.phase is Phase.COLLECTING:
            play = functools.partial(ROOMS.play_on_measurements, scene=scene)
            _step("Play a round on these points", len(room.pairs) > 1, play, me, task)
            _cancel_collecting(scene, live, room)
        else:
            can_show = room.phase is Phase.GUESSING and bool(room.guesses)
            _step("Show the guesses", can_show, ROOMS.show_guesses, me, task)
            _step("Reveal least squares", room.phase is Phase.SHOWN, ROOMS.reveal, me, task)
            _next_round(scene, live, room)
        _manage(live, room)
        _end(live, room)


def _step(label: str, is_due: bool, action: Callable[[str, str], None], me: str, task: str) -> None:
    buttons.step(label, action, me, task, disabled=not is_due, type="primary" if is_due else "secondary")


def _next_round(scene: Scene, live: Live, room: Room) -> None:
    play = functools.partial(_play, room.state.teacher, room.state.task, scene)
    if not (at_stake := live.at_stake):
        buttons.step("Next round", play, width=130)
        return
    with st.popover("Next round", width=130, key=f"class-next-{room.state.task}", on_change="rerun"):
        prose.say(at_stake)
        buttons.step("Skip the reveal" if room.guesses else "Start the next round", play, True)


def _cancel_collecting(scene: Scene, live: Live, room: Room) -> None:
    me, task = room.state.teacher, room.state.task
    popover = st.popover("Cancel", key=f"class-cancel-{task}", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=320):
        if not room.is_unused:
            prose.say(
                f"The class stays, for a round on {scene.data.public_name}. Its measurements are deleted."
            )
        _measurements_download(live, " first")
        buttons.step("Stop collecting", _and_stop_listening, ROOMS.cancel_collecting, me, task, scene)


def _and_stop_listening(may_end_room: Callable[..., None], *arguments: object) -> None:
    may_end_room(*arguments)
    NETWORK.follow_rooms()


def _manage(live: Live, room: Room) -> None:
    me, task = room.state.teacher, room.state.task
    # Opening it reruns the page, which brings the list of guesses up to date.
    popover = st.popover("Manage", key=f"class-manage-{task}", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=360):
        phones.manage(room)
        if room.phase is Phase.REVEALED and not room.state.network:
            share = functools.partial(ROOMS.share_data, me, task)
            label = "Let students open this data in the whole lab"
            inputs.toggle("class-share", label, bool(room.state.pass_key), share)
        if room.guesses:
            _removal(room)
        _downloads(live, "")
        if room.phase is Phase.REVEALED or (room.phase is not Phase.COLLECTING and not room.guesses):
            with st.expander("Let the class measure itself"):
                if at_stake := live.at_stake:
                    prose.aside(at_stake)
                _quantities_form(me, task, is_confirmed=bool(at_stake))
        if room.phase is Phase.COLLECTING:
            _start_again(room)
        else:
            prose.aside("The next round uses the data set named at the top of the page.")


def _start_again(room: Room) -> None:
    with st.expander("Measure something else"):
        if room.pairs:
            prose.aside("This deletes the points that have arrived.")
        _quantities_form(room.state.teacher, room.state.task)


def _removal(room: Room) -> None:
    key = f"class-guess-{room.state.task}"
    guesses = sorted(room.guesses, key=lambda guess: guess.nickname.casefold())
    names: dict[int | None, str] = {guess.seat: guess.nickname for guess in guesses}
    seat = session.get(key) if session.get(key) in names else None

    def remove(chosen: int) -> None:
        ROOMS.remove_guess(room.state.teacher, room.state.task, chosen)
        session.take(key)

    inputs.menu("class-guess", "A guess", seat, names, lambda chosen: session.put(key, chosen))
    buttons.step("Remove this guess", remove, seat, disabled=seat is None)


def _end(live: Live, room: Room) -> None:
    popover = st.popover("End", key=f"class-end-{room.code}", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=300):
        prose.say("Ending the room deletes its guesses and measurements from the server.")
        _downloads(live, " first")
        buttons.step("End for everyone", _and_stop_listening, ROOMS.end, room.state.teacher)


def _downloads(live: Live, when: str) -> None:
    files.download(
        f"Download the results{when}", "class-results.csv", lambda: class_results.guesses_csv(live.room)
    )
    _measurements_download(live, when)


def _measurements_download(live: Live, when: str) -> None:
    if live.room.pairs:
        label = f"Download the measurements{when}"
        files.download(label, "class-measurements.csv", lambda: class_results.measurements_csv(live.room))
