"""The ways to start the app, each on a cold server."""

import contextlib
import gzip
import http.client
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import venv
import zipfile
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks import harness
from benchmarks.client import visiting
from tests.browser.actions import (
    download,
    drag,
    expect_rows,
    go_to,
    line,
    open_menu,
    press,
    switch,
    upload,
    value,
)
from tests.samples import ROOT

HOSTING = (ROOT / "docs/hosting.md").read_text("utf-8")
needs_nginx = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX paths and signals")


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {found.laddr.ip for found in sockets if found.status == psutil.CONN_LISTEN}


def do_the_main_job(page):
    """Uploads a table, fits it by dragging, uses each menu, and compares the line with least squares."""
    upload(page, "p;q\n1;2,5\n2;3\n4;8\n5;9\n", "other.csv")
    go_to(page, "Fit by hand")
    before = value(page, "ssr")
    drag(page, "handle-right", (0, -150))
    assert value(page, "ssr") < before
    dragged = line(page)
    menus = page.get_by_test_id("stPopoverButton").filter(visible=True).all()
    assert menus
    for menu in menus:
        menu.click()
        body = page.get_by_test_id("stPopoverBody")
        expect(body.locator("label, button").first).to_be_visible()
        for switch_in_menu in body.get_by_test_id("stCheckbox").all()[-1:]:
            switch_in_menu.locator("label").first.click()
        page.keyboard.press("Escape")
        expect(body).to_be_hidden()
    switch(page, "Show least squares")
    # Sxy / Sxx = 18 / 10, and the SSR is Syy − 18² / 10 = 33.6875 − 32.4.
    expect(page.get_by_role("main")).to_contain_text(
        re.compile(r"\b1\.8\b.*\b1\.28[78]", re.S), use_inner_text=True
    )
    assert line(page) == pytest.approx(dragged)


def test_streamlit_run_serves_a_deep_link_first_and_only_on_loopback(visit):
    port = harness.unused_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        f"--server.port={port}",
        "--server.headless=true",
    ]
    with harness.serving(command, port) as server:
        page = visit("/r-squared", server.url)
        expect(page.get_by_role("heading", name="TSS = 4,292,250")).to_be_visible()
        assert listening(server) == {"127.0.0.1"}
        with pytest.raises(InvalidStatus), socket.create_connection(("127.0.0.1", port)) as local:
            connect(f"ws://other.invalid:{port}/_stcore/stream", sock=local)


@posix_only
def test_the_wheel_runs_from_any_folder_in_a_new_environment(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], check=True)
    wheel = next(tmp_path.glob("*.whl"))
    packages = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name}
    assert packages == {"regression_core", "regression_ui"}
    venv.create(tmp_path / "env", with_pip=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", "--no-compile", wheel], check=True)
    (tmp_path / "mine.csv").write_text("a,b,c\n1,2,9\n2,3,7\n3,5,2\n")
    opener = tmp_path / "opener"
    opener.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o755)

    port = harness.unused_port()
    command = [tmp_path / "env/bin/regression-lab", "mine.csv", "--y", "c", "--port", str(port)]
    with harness.serving(command, port, folder=tmp_path, environment={"BROWSER": str(opener)}) as server:
        page = visit("/", server.url)
        expect(page.get_by_test_id("equation")).to_have_text(re.compile("predicted c = .* × a"))
        assert (tmp_path / "opened").read_text() == f"{server.url}/\n"
        assert listening(server) == {"127.0.0.1"}
        go_to(page, "Data")
        expect(page.get_by_text("100MB per file")).to_be_visible()
        do_the_main_job(page)
        for title in ("Error surfaces", "R²"):
            go_to(page, title)
            expect_rows(page, 4)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on 127.0.0.2")
def test_sharing_on_a_chosen_address_lowers_the_upload_limit(visit):
    port = harness.unused_port()
    command = [*harness.LAUNCHER, "--host", "127.0.0.2", "--port", str(port)]
    with harness.serving(command, port, host="127.0.0.2") as server:
        page = visit("/data", server.url)
        expect(page.get_by_text("10MB per file")).to_be_visible()
        # Browsers trust every loopback address, and no other one on plain HTTP.
        page.evaluate("Object.defineProperty(window, 'isSecureContext', { value: false })")
        open_menu(page, "Take home")
        download(page, page.get_by_role("button", name="Lab file"))
        expect(page.get_by_text("choose Keep")).to_be_visible()
        assert listening(server) == {"127.0.0.2"}


def documented_proxy(folder, upstream, prefix="/lab", tls=""):
    location = re.search(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
    location = location.replace("/lab/", f"{prefix}/").replace("http://127.0.0.1:8501", upstream)
    port = harness.unused_port()
    folders = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port} {tls}; {location} }} }}"
    )
    return harness.serving(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"], port)


@needs_nginx
@pytest.mark.parametrize("strips_its_prefix", [False, True])
def test_the_documented_reverse_proxy(visit, tmp_path, strips_its_prefix):
    prefix = "/user/ada/proxy/8501" if strips_its_prefix else "/lab"
    with harness.lab(STREAMLIT_SERVER_BASE_URL_PATH="" if strips_its_prefix else "lab") as app:
        upstream = f"{app.url}/" if strips_its_prefix else app.url
        with documented_proxy(tmp_path, upstream, prefix) as proxy:
            teacher = visit(f"{prefix}/data", proxy.url)
            upload(teacher, "u,w\n1,2\n2,5\n3,6\n")
            go_to(teacher, "Fit by hand")
            drag(teacher, "handle-right", (0, -100))
            teacher.reload()
            harness.wait_until_drawn(teacher)
            go_to(teacher, "Class")
            press(teacher, "Start a round on this data")
            link = teacher.get_by_test_id("room-link").inner_text()
            expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
            expect(teacher.get_by_text("Let phones on this network join")).to_have_count(0)
            assert link.startswith(f"{proxy.url}{prefix}/class?join=")
            student = visit(link.removeprefix(proxy.url), proxy.url)
            press(student, "Lock in my guess")
            expect(teacher.get_by_text("1 of 1 locked in")).to_be_visible()


@needs_nginx
@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_an_upload_in_another_sites_frame_needs_the_documented_settings(browser, server, tmp_path):
    def upload_in_frame(address):
        page.route(
            "http://localhost/", lambda route: route.fulfill(content_type="text/html", body=frame(address))
        )
        page.goto("http://localhost/")
        with page.expect_response(lambda reply: "upload_file" in reply.url) as reply:
            table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"u,w\n1,2\n2,5\n3,6\n"}
            page.frame_locator("iframe").locator("input[type=file]").set_input_files(table)
        return reply.value.status

    def frame(address):
        return f'<iframe src="{address}/data?embed=true" width="1240" height="680"></iframe>'

    settings = dict(re.findall(r"^(STREAMLIT_SERVER_XSRF\w+)=(\w+)$", HOSTING, re.MULTILINE))
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = f"ssl; ssl_certificate {tmp_path}/cert.pem; ssl_certificate_key {tmp_path}/key.pem"
    with (
        harness.lab(STREAMLIT_SERVER_BASE_URL_PATH="lab", **settings) as app,
        documented_proxy(tmp_path, app.url, tls=tls) as proxy,
        browser.new_page(ignore_https_errors=True, permissions=["local-network-access"]) as page,
    ):
        page.set_default_timeout(60_000)
        assert upload_in_frame(server.url) == 403
        assert upload_in_frame(f"{proxy.url.replace('http', 'https')}/lab") == 204
        expect_rows(page.frames[1], 3)
        page.frames[1].get_by_role("link", name="Fit by hand", exact=True).click()
        expect(page.frames[1].get_by_test_id("equation")).to_contain_text("predicted w")


# The command asks for every address, and gets loopback. A look-up ends the server before it is made.
ON_LOOPBACK = """
import os
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_server as server
bind = server._bind_server_socket
server._bind_server_socket = lambda _, __, *rest: bind("127.0.0.1", "127.0.0.1", *rest)
net_util.get_internal_ip = net_util.get_external_ip = lambda: os._exit(1)
cli.main(prog_name="streamlit")
"""


def test_renders_command_starts_without_looking_up_an_address():
    port, command = harness.unused_port(), re.search(r"Start command \| `streamlit (.*)`", HOSTING)[1]
    command = command.replace("$PORT", str(port)).replace("$RENDER_EXTERNAL_HOSTNAME", "lab.test")
    with harness.serving([sys.executable, "-c", ON_LOOPBACK, *shlex.split(command)], port) as server:
        assert fetch(server, "/class", Host="lab.test", Accept="text/html")[0].status == 200
        # The machine's own name is not among those allowed, as in any recipe that replaces the list.
        assert fetch(server, "/class", Host="localhost")[0].status == 403
        for probe in ("/_stcore/health", "/healthz", "/script-health-check"):
            assert fetch(server, probe, Host="localhost")[1] == b"ok"


@posix_only
def test_the_readmes_line_for_a_computer_with_no_python(tmp_path):
    """It installs what is committed."""
    written = re.search(r"^uvx (--from git\+URL \S+)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)[
        1
    ]
    uvx, arguments = (
        [sys.executable, "-m", "uv", "tool", "run"],
        written.replace("URL", ROOT.as_uri()).split(),
    )
    # The guard on test servers would stop the installing, so that comes first.
    subprocess.run([*uvx, *arguments, "--help"], cwd=tmp_path, check=True, capture_output=True)
    port = harness.unused_port()
    command = [*uvx, "--offline", *arguments, "--no-browser", "--port", str(port)]
    with (
        harness.serving(command, port, folder=tmp_path) as server,
        visiting(server.url, "/r-squared") as visitor,
    ):
        assert "10 of 10 rows used" in visitor.text


def fetch(server, path, **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(server.url).netloc)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): headers[name] for name in headers})
        response = connection.getresponse()
        return response, response.read()


def test_a_host_name_that_is_not_allowed_gets_a_page_that_names_the_setting(server):
    response, body = fetch(server, "/data", Host="stats.test:8501", Accept="text/html")
    assert response.status == 403
    assert "STREAMLIT_SERVER_ALLOWED_HOSTS=stats.test\n" in body.decode()
    assert response.headers["Content-Type"].startswith("text/plain")
    assert fetch(server, "/_stcore/health", Host="stats.test")[0].status == 200
    with harness.lab(STREAMLIT_SERVER_ALLOWED_HOSTS="stats.test") as named:
        assert fetch(named, "/data", Host="stats.test:8501", Accept="text/html")[0].status == 200


def test_the_first_page_starts_our_scripts_and_all_its_scripts_are_compressed(server):
    page = fetch(server, "/r-squared?v=1", Accept="text/html")[1].decode()
    paths = re.findall(r'"\.(/[^"]+\.(?:js|css))"', page)
    names = {path.rpartition("/")[2].partition(".")[0] for path in paths}
    assert names >= {"index", "lab", "main", "plotly"}
    for path in paths:
        response, body = fetch(server, path, Accept_Encoding="gzip, deflate")
        assert gzip.decompress(body) == fetch(server, path)[1]
        assert "immutable" in response.headers["Cache-Control"]
    assert fetch(server, "/static/js/absent.js")[0].status == 404


def test_a_mistyped_address_still_gets_the_styles(visit):
    sizes = [
        visit(path).locator(".lab-title").evaluate("(title) => getComputedStyle(title).fontSize")
        for path in ("/", "/Fit_by_hand")
    ]
    assert sizes[0] == sizes[1]
