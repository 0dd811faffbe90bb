"""Keeps other websites, and on a network other people, away from the referee's pages."""

import inspect
import ipaddress
import secrets
import socket
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs, urlsplit

import nicegui
from nicegui import Client, core
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OPEN_TO_PLAYERS = (
    "/players/",
    "/static/",
    f"/_nicegui/{nicegui.__version__}/",
    "/_nicegui_ws/",
    "/favicon.ico",
)
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_A_YEAR = 365 * 24 * 3600


def _is_for_players(request: HTTPConnection) -> bool:
    """A socket names the page that it serves."""
    pages = filter(None, map(Client.instances.get, request.query_params.getlist("client_id")))
    theirs = all(page.page.path.startswith("/players/") for page in pages)
    return theirs and str(request.scope["path"]).startswith(_OPEN_TO_PLAYERS)


def tie_sockets_to_pages() -> None:
    """NiceGUI takes a message for any page from any socket. Now each speaks only for its own."""

    def tied(handler: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
        async def handle(socket_id: str, message: Any) -> Any:
            named = parse_qs((core.sio.get_environ(socket_id) or {}).get("QUERY_STRING", "")).get("client_id")
            result = handler(socket_id, message) if named == [message["client_id"]] else False
            return await result if inspect.isawaitable(result) else result

        return handle

    for name in ("handshake", "event", "javascript_response", "ack", "log"):
        core.sio.on(name, tied(core.sio.handlers["/"][name]))


class Guard:
    """`secret` is given only when the server listens beyond this computer."""

    def __init__(self, app: ASGIApp, secret: str | None) -> None:
        self.app, self.secret = app, secret
        own = socket.gethostname().lower()
        self.names = {"localhost", own, f"{own}.local"} if secret else {"localhost"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        reply = None if scope["type"] == "lifespan" else self._intercept(HTTPConnection(scope))
        if reply is None:
            await self.app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await reply(scope, receive, send_guarded)

    def _intercept(self, request: HTTPConnection) -> Response | None:
        headers = request.headers
        host = headers.get("host", "")
        if not self._is_ours(host):
            return PlainTextResponse("Open the address that firstblow serve printed.", 403)
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            foreign and headers.get("sec-fetch-dest") != "document"
        ):
            return PlainTextResponse("Another website may not use the tracker.", 403)
        if self.secret is None or _is_for_players(request):
            return None
        cookie = f"firstblow-{request.url.port}"
        if self._is_secret(request.query_params.get("key", "")):
            onward = RedirectResponse(request.url.remove_query_params("key"))
            onward.set_cookie(cookie, self.secret, max_age=_A_YEAR, httponly=True)
            return onward
        if self._is_secret(request.cookies.get(cookie, "")):
            return None
        return PlainTextResponse(
            "This page is the referee's. Use the link that firstblow serve printed.", 403
        )

    def _is_secret(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(), (self.secret or "").encode())

    def _is_ours(self, host: str) -> bool:
        """A stranger's name that resolves to this computer is not. A bare address cannot be a stranger's."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or ipaddress.ip_address(name).is_loopback or self.secret is not None
        except ValueError:
            return False
