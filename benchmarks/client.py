"""Visitors with no browser, on real WebSockets: one speaks Streamlit's protocol, and one a student's."""

import contextlib
import json
import secrets
import socket
import time
from collections.abc import Iterator
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.BidiComponent_pb2 import BidiComponent
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from regression_ui.widgets import scripts

_REPLY_SECONDS = 120


class Visitor:
    def __init__(self, connection: ClientConnection, url: str, view: str) -> None:
        self._connection, self._url = connection, url
        self._page, _, self._query = view.lstrip("/").partition("?")
        self._session = self._page_hash = self._poll_fragment = ""
        self._stored: list[str] = []
        self.elements: list[Element] = []
        self.bytes_received = 0
        self.first_reply = 0.0

    def rerun(self, *widgets: WidgetState, fragment: str = "") -> float:
        """The seconds from the request to the end of the reply."""
        start, self.bytes_received = time.perf_counter(), 0
        self._ask(*widgets, fragment=fragment)
        while True:
            message = self._hear()
            if message.HasField("new_session") and not fragment:
                self.elements = []
                self._session = message.new_session.initialize.session_id
            elif message.delta.HasField("new_element"):
                self.elements.append(message.delta.new_element)
                self._store_new_tables(message.delta.new_element.bidi_component)
            elif message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            elif message.HasField("auto_rerun"):
                self._poll_fragment = message.auto_rerun.fragment_id
            elif message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            elif (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                if any(element.HasField("exception") for element in self.elements):
                    raise RuntimeError(f"/{self._page} failed")
                return time.perf_counter() - start

    def _ask(self, *widgets: WidgetState, fragment: str = "") -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string, state.fragment_id = self._page, self._query, fragment
        state.page_script_hash = self._page_hash
        state.widget_states.widgets.extend(widgets)
        self._connection.send(request.SerializeToString())

    def _hear(self) -> ForwardMsg:
        data = self._connection.recv(_REPLY_SECONDS, decode=False)
        # A delayed acknowledgement adds 40 ms to some replies, and would hide the server's own time.
        self._connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        self.bytes_received += len(data)
        message: ForwardMsg = ForwardMsg.FromString(data)
        return message

    def _store_new_tables(self, view: BidiComponent) -> None:
        """A new table is shown only once the browser has said that it keeps it."""
        if "lab-storage" in view.id and (storage := json.loads(view.bytes))["held"] != self._stored:
            self._stored = storage["held"]
            self._ask(_report(view, {"session": storage["session"], "stored": self._stored}))

    def go_to(self, page: str) -> float:
        self._page, self._page_hash = page, ""
        return self.rerun()

    def upload(self, name: str, content: bytes) -> float:
        start = time.perf_counter()
        request = BackMsg()
        request.file_urls_request.file_names.append(name)
        request.file_urls_request.session_id = self._session
        self._connection.send(request.SerializeToString())
        while not (urls := self._hear().file_urls_response.file_urls):
            continue
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self._url}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"file": (name, content)}, {"X-Xsrftoken": str(token)}
            http.put(self._url + urls[0].upload_url, files=files, headers=headers).raise_for_status()
        state = WidgetState(id=next(one.file_uploader.id for one in self.elements if one.file_uploader.id))
        files_held = state.file_uploader_state_value.uploaded_file_info
        files_held.add(name=name, size=len(content), file_id=urls[0].file_id, file_urls=urls[0])
        self.rerun(state)
        return time.perf_counter() - start

    def poll(self) -> float:
        return self.rerun(fragment=self._poll_fragment)

    def press(self, label: str) -> float:
        button = next(element.button for element in self.elements if element.button.label == label)
        return self.rerun(WidgetState(id=button.id, trigger_value=True))

    def switch_on(self, label: str) -> float:
        toggle = next(element.checkbox for element in self.elements if element.checkbox.label == label)
        return self.rerun(WidgetState(id=toggle.id, bool_value=True))

    def drag(self, alpha: float, beta: float) -> float:
        attempt, line = json.loads(self._view("board").bytes)["attempt"], {"alpha": alpha, "beta": beta}
        return self.tell("board", {"attempt": attempt, "tries": [line], "best": line})

    def introduce(self) -> float:
        """Names the browser, as the teacher's page does."""
        return self.tell("teacher", secrets.token_hex(16))

    def tell(self, view: str, body: object) -> float:
        return self.rerun(_report(self._view(view), body))

    def _view(self, name: str) -> BidiComponent:
        return next(one.bidi_component for one in self.elements if f"lab-{name}" in one.bidi_component.id)

    @property
    def text(self) -> str:
        return " ".join(element.html.body for element in self.elements)


def _report(view: BidiComponent, body: object) -> WidgetState:
    report = {"serial": secrets.token_hex(4), "body": body}
    return WidgetState(id=view.id, json_value=json.dumps({"report": report}))


@contextlib.contextmanager
def visiting(url: str, view: str) -> Iterator[Visitor]:
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    with connect(address, max_size=None, proxy=None) as connection:
        visitor = Visitor(connection, url, view)
        visitor.first_reply = visitor.rerun()
        yield visitor


class Phone:
    """A student in a room. `status` is the last that the server told it."""

    def __init__(self, url: str, code: str) -> None:
        self._exit = contextlib.ExitStack()
        address = f"{url.replace('http', 'ws', 1)}/lab-class"
        self._connection = self._exit.enter_context(connect(address, max_size=None, proxy=None))
        hello = {"code": code, "browser": secrets.token_hex(16), "scripts": scripts.VERSION}
        self._connection.send(json.dumps(hello))
        self.status: dict[str, Any] = {}
        self.hear()

    def __enter__(self) -> "Phone":
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()

    def hear(self) -> None:
        while isinstance(message := self._connection.recv(_REPLY_SECONDS), bytes):
            continue
        self.status = json.loads(message)
        if "refusal" in self.status:
            raise RuntimeError(self.status["refusal"])

    def ping(self) -> None:
        self._connection.send('{"type": "ping"}')
        self.hear()

    def send(self, **message: object) -> float:
        """The seconds until the server has confirmed it."""
        serial, start = secrets.token_hex(4), time.perf_counter()
        self._connection.send(json.dumps({"serial": serial, "task": self.status["task"], **message}))
        while (self.status["reply"] or {}).get("serial") != serial:
            self.hear()
        if problem := self.status["reply"]["problem"]:
            raise RuntimeError(problem)
        return time.perf_counter() - start

    def lock_in(self, alpha: float, beta: float, nickname: str = "") -> float:
        return self.send(type="guess", alpha=alpha, beta=beta, nickname=nickname, removals=0)
