"""The server, without a browser: whom it lets in, and what it keeps when it is killed."""

import html
import http.client
import json
import multiprocessing
import random
import re
import socket
import sys
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import urlencode, urlsplit

import pytest
from helpers.commands import firstblow
from helpers.scenes import man, scene
from helpers.serving import Server, run_command
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from firstblow.reading.procedures import load_procedure
from firstblow.table.fight.live import LiveFight
from firstblow.table.storage.database import Store

KILLS = 12
UVICORN = ("uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.wsproto_impl", "uvicorn.loops.auto")


def get(port, path="/", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(
            "GET", path, headers={key.replace("_", "-"): value for key, value in headers.items()}
        )
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def open_socket(port, origin, headers=None, **query):
    query = urlencode({"EIO": 4, "transport": "websocket", **query})
    address = f"ws://127.0.0.1:{port}/_nicegui_ws/socket.io/?{query}"
    return connect(address, origin=origin, proxy=None, additional_headers=headers)


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lan"), "duel", "--lan") as running:
        yield running


def test_it_listens_on_loopback_unless_told_otherwise():
    from firstblow.web.server import listen

    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "iframe"},
    ],
)
def test_another_website_is_refused(lan, headers):
    players = urlsplit(lan.players).path
    assert (get(lan.port, players).status, get(lan.port, players, **headers).status) == (200, 403)


def test_the_socket_opens_only_for_the_trackers_own_pages(lan):
    with open_socket(lan.port, lan.url) as own:
        assert own.recv().startswith("0{")
    with pytest.raises(InvalidStatus, match="403"), open_socket(lan.port, "http://elsewhere.example"):
        pass


def test_on_a_network_the_referees_pages_need_the_secret_link(lan):
    link = lan.link.removeprefix(lan.url)
    for path in ("/", "/fight/1", "/fight/1?key=guess", "/fight/1?key=%C3%A9"):
        assert get(lan.port, path).status == 403
    admitted = get(lan.port, link)
    assert admitted.headers["Location"] == f"{lan.url}/fight/1"
    page = get(lan.port, "/fight/1", Cookie=admitted.headers["Set-Cookie"].partition(";")[0])
    assert (page.status, page.headers["Content-Security-Policy"]) == (200, "frame-ancestors 'none'")


def test_the_players_link_gives_nothing_more(lan):
    players = urlsplit(lan.players).path
    assert lan.link.partition("key=")[2] not in get(lan.port, players).text
    assert get(lan.port, "/players/guess").status == 404
    assert get(lan.port, "/players/../fight/1").status == 404
    assert get(lan.port, f"/?key={players.rpartition('/')[2]}").status == 403


def test_a_busy_port_gives_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = firstblow(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert ran.status == 2
    assert re.fullmatch(r"Error: port \d+ is in use\. .*--port\.\n", ran.err)


def client_of(page):
    return re.search(r"client_id.: .([\w-]+)", page)[1]


@contextmanager
def socket_of(port, client, headers=None):
    ids = {"client_id": client, "tab_id": "tab", "document_id": "page", "implicit_handshake": "true"}
    with open_socket(port, f"http://127.0.0.1:{port}", headers, **ids) as opened:
        opened.recv()
        opened.send("40")
        while not opened.recv().startswith("40"):
            pass
        yield opened


class Tab(ExitStack):
    """The fight's page as its script speaks to the server."""

    def __init__(self, port, **headers):
        super().__init__()
        page = get(port, "/fight/1", **headers).text
        elements = json.loads(html.unescape(re.search(r"String.raw`(.*)`", page)[1]))
        self.id, board = next(each for each in elements.items() if each[1]["tag"].endswith("board"))
        self.view = json.loads(board["props"]["json"])
        self.client = client_of(page)
        self.listener = board["events"][0]["listener_id"]
        self.socket = self.enter_context(socket_of(port, self.client, headers))

    def packet(self, name, **arguments):
        version = self.view["version"]
        message = json.dumps({"do": name, "with": arguments, "version": version, "number": version})
        event = {
            "id": int(self.id),
            "client_id": self.client,
            "listener_id": self.listener,
            "args": [message],
        }
        return "42" + json.dumps(["event", event])

    def send(self, name, **arguments):
        version = self.view["version"]
        self.socket.send(self.packet(name, **arguments))
        while self.view["version"] == version:
            packet = self.socket.recv(timeout=30)
            if packet.startswith('42["update"') and (board := json.loads(packet[2:])[1].get(self.id)):
                assert not board["props"].get("reply", {}).get("mistake")
                self.view = json.loads(board["props"]["json"])


def test_a_player_cannot_reach_the_referees_page_by_the_socket_even_if_he_learns_its_id(lan):
    cookie = get(lan.port, lan.link.removeprefix(lan.url)).headers["Set-Cookie"].partition(";")[0]
    with Tab(lan.port, Cookie=cookie) as referee:
        with pytest.raises(InvalidStatus, match="403"), socket_of(lan.port, referee.client):
            pass
        assert get(lan.port, f"/_nicegui/client/{referee.client}/upload/1").status == 403
        with socket_of(lan.port, client_of(get(lan.port, urlsplit(lan.players).path).text)) as player:
            player.send(referee.packet("end_fight"))
            claim = {"client_id": referee.client, "tab_id": "tab", "document_id": "page"}
            player.send("421" + json.dumps(["handshake", claim]))
            while not (reply := player.recv(timeout=30)).startswith("431"):
                pass
        referee.send("advance")
    assert (reply, referee.view["version"], referee.view["prompt"]["kind"]) == ("431[false]", 1, "declare")


def play_until_killed(tab, rng):
    with suppress(ConnectionClosed):
        while True:
            if tab.view["undoes"] and rng.random() < 0.1:
                tab.send("undo")
            else:
                tab.send(
                    "type_in", text=str(rng.randint(1, 6)) if tab.view["prompt"]["kind"] == "roll" else ""
                )


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL, and no fork to start quickly")
def test_killed_at_random_points_it_loses_no_step_that_it_showed(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.set_setting("live odds", "off")
        encounter = scene(man("Red", hp=9000, thac0=10), man("Blue", count=3, hp=9000))
        LiveFight.start(store, encounter, load_procedure("bx"), seed=1)
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["firstblow.web.server", "firstblow.cli", "pytest", *UVICORN])
    rng, shown = random.Random(1), None
    for _ in range(KILLS + 1):
        output, theirs = forks.Pipe(duplex=False)
        arguments = ["serve", "--no-browser", "--port", "0", "--data", str(tmp_path)]
        server = forks.Process(target=run_command, args=(arguments, theirs))
        server.start()
        theirs.close()
        try:
            with output, open(output.fileno(), closefd=False) as said:
                port = int(re.search(r":(\d+)/", said.readline())[1])
                with Tab(port) as tab:
                    # It may have saved the one step that it had no time to show.
                    assert shown in (None, tab.view) or tab.view["version"] == shown["version"] + 1
                    tab.send("type_in", text="red+0")
                    threading.Timer(rng.uniform(0, 0.06), server.kill).start()
                    play_until_killed(tab, rng)
                    shown = tab.view
        finally:
            server.kill()
            server.join()
    with closing(Store(tmp_path)) as store:
        assert store.rows("PRAGMA integrity_check")[0][0] == "ok"
    assert shown["version"] > KILLS + 1


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGTERM to catch")
def test_asked_to_stop_it_says_nothing(tmp_path):
    with Server(tmp_path, "duel", live_odds=True) as server, Tab(server.port) as tab:
        tab.send("type_in", text="")
        server.process.terminate()
        server.process.communicate(timeout=60)  # until its helpers have gone too
    assert server.errors.read_text() == ""


def test_over_a_damaged_database_every_page_says_so_and_none_fails(tmp_path):
    with Server(tmp_path, "duel") as server:
        players = urlsplit(server.players).path
        (tmp_path / "tracker.sqlite").write_bytes(b"my notes " * 999)
        for path in ("/", "/party", "/rooms", "/rooms/write", "/rules", "/compare", "/fight/1"):
            page = get(server.port, path)
            assert (path, page.status, "is damaged" in page.text) == (path, 200, True)
        assert [get(server.port, path).status for path in (players, "/rules/write")] == [200, 200]
        assert "Restore from a backup" in get(server.port, "/backup").text
