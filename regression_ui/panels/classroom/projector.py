"""What the class sees on the teacher's screen: how to join, the points as they arrive, and the guesses."""

import functools

import segno
import streamlit as st

from regression_core.fitting.surfaces import Loss
from regression_ui.base import escape, formats
from regression_ui.figures import base, guesses, scatter
from regression_ui.model.classroom import measurements, room_files
from regression_ui.model.classroom.network import NETWORK
from regression_ui.model.classroom.room import Phase, Room
from regression_ui.model.classroom.room_codes import JOIN_KEY
from regression_ui.model.classroom.rooms import ROOMS, Live
from regression_ui.model.results import fits
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.classroom import buttons, phones
from regression_ui.text import writing
from regression_ui.widgets import component, controls, inputs, prose, session

_POLL_SECONDS = 1


def heading(room: Room) -> None:
    is_collecting = room.phase is Phase.COLLECTING
    title = "The class measures itself" if is_collecting else f"Round {room.round}: {room.data.name}"
    st.html(f'<h2 class="lab-heading lab-round">{escape.html(title)}</h2>')


def show(scene: Scene, live: Live, room: Room) -> None:
    shown = _on_page(live, room)
    if room.phase in (Phase.SHOWN, Phase.REVEALED):
        _guesses(scene, room)
        _watch(live, shown, shows_count=False)
        return
    with st.container(key="lab-lobby"):
        left, right = st.columns((3, 2), gap="medium")
    with left:
        # It is there even when empty, so that the chart is not built again.
        with st.container(key="lab-unreached"):
            if NETWORK.waits_in_vain(room):
                phones.usual_causes()
        if room.phase is Phase.COLLECTING:
            _measurements(room)
        else:
            description, figure = "The points that the class sees.", scatter.plain(room.data)
            component.chart("class", figure, description, [room.data.name], on_pick=False)
    with right:
        _how_to_join(room)
        _watch(live, shown, shows_count=True)
        if room.is_unused and not room.state.network:
            back = functools.partial(ROOMS.withdraw, room.state.teacher)
            buttons.step("I am a student: back to the code box", back, key="lab-student-after-all")
        if not live.file.path:
            prose.problem(
                "This room is not saved, so a restart would end it. "
                f"Set {room_files.FOLDER_SETTING} to a folder in which the lab can write."
            )


def _how_to_join(room: Room) -> None:
    """There is no QR code for a link that only this computer can open."""
    link = f"{phones.page_address(room)}?{JOIN_KEY}={room.code}"
    with st.container():
        if phones.can_be_let_in() and not NETWORK.address_of(room):
            picture = ""
            phones.offer(room.state.teacher)
        else:
            picture = f'<img src="{_qr_code(link)}" alt="QR code of the link to join">'
        st.html(
            f'<div class="lab-lobby">{picture}<p class="lab-code" data-testid="room-code">{room.code}</p>'
            f'<p data-testid="room-link">{escape.html(link)}</p></div>'
        )


@functools.lru_cache(maxsize=8)
def _qr_code(link: str) -> str:
    return segno.make(link, micro=False).png_data_uri(scale=10, border=4)


def _on_page(live: Live, room: Room) -> tuple[object, ...]:
    """All that the page shows of a room, but for the count."""
    guessed = bool(room.guesses) if room.phase is Phase.GUESSING else room.guesses
    joining = room.is_unused, room.state.network, NETWORK.waits_in_vain(room)
    return room.state.task, room.phase, room.state.pass_key, guessed, room.pairs, live.at_stake, joining


def _watch(live: Live, shown: tuple[object, ...], shows_count: bool) -> None:
    """Redraws only the count, and the page when more than that has changed."""

    @st.fragment(run_every=_POLL_SECONDS)
    def watch() -> None:
        room = live.room
        if live.has_ended or _on_page(live, room) != shown:
            # A refusal was about the room as it stood.
            session.scene().notice = None
            st.rerun()
        if shows_count:
            if not (present := live.headcount):
                count = "Waiting for students"
            elif room.phase is Phase.COLLECTING:
                count = f"{len(room.pairs)} of {present} sent"
            else:
                count = f"{len(room.guesses)} of {present} locked in"
            st.html(f'<p class="lab-headcount" role="status">{count}</p>')

    watch()


def _measurements(room: Room) -> None:
    assert room.state.quantities
    data = measurements.as_data(room.state.quantities, room.pairs)
    axes = (
        base.axis(quantity.axis.title, (0, 1), showticklabels=False) for quantity in room.state.quantities
    )
    figure = scatter.plain(data) if data else base.blank(*axes)
    leave_out = functools.partial(ROOMS.leave_out, room.state.teacher, room.state.task)
    description = f"The class’s measurements: {formats.count(data.n if data else 0, 'point')}."
    if room.pairs and not data:
        inputs.button("Put the points back", lambda: [leave_out(seat, False) for seat in room.pairs])
    else:
        prose.aside("Click a wild point to leave it out." if data else "Points appear here, without names.")
    component.chart("measurements", figure, description, [measurements.TITLE], on_pick=leave_out)


def _guesses(scene: Scene, room: Room) -> None:
    data, notation = room.data, room.notation
    loss: Loss | None = scene.view.rank_by if room.phase is Phase.REVEALED else None
    with controls.row("lab-class-code"):
        address = escape.html(phones.page_address(room).partition("://")[2])
        st.html(f'<p>Join at {address} with <b data-testid="room-code">{room.code}</b></p>')
        if loss:
            st.html('<span class="lab-label">Rank by this error</span>', width="content")
            controls.segments("rank_by", "Rank by this error", {"squared": "Squared", "absolute": "Absolute"})
    with st.container(key="lab-class-answer"):
        if loss:
            prose.equation(f"Least squares: {writing.equation(data, fits.ols(data).line, notation)}")
    component.mount("guesses", "class", guesses.payload(data, room.guesses, loss, scene.view, notation))
