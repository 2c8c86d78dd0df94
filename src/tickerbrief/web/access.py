"""Who gets in. Every request passes `OwnerOnly`, so no route has to remember a check."""

from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tickerbrief.web.errors import refusal
from tickerbrief.web.rendering import render
from tickerbrief.web.tokens import WRONG_SECONDS, Credentials, WrongTokens, is_same
from tickerbrief.workspace.home import open_despite_settings

LOOPBACK = ("127.0.0.1", "localhost", "::1")
LARGEST_BODY = 2_000_000
LARGEST_UPLOAD = 20_000_000
_COOKIE_SECONDS = 365 * 24 * 3600
_HEADERS = {
    # Charts and bars carry style attributes. No script runs but those under /_scripts/.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with no-referrer, a browser would send forms with `Origin: null`
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class OwnerOnly:
    def __init__(self, app: ASGIApp, home: Path, credentials: Credentials, host: str) -> None:
        self._app, self._home, self._credentials = app, home, credentials
        self._hosts = {*LOOPBACK, host.lower()}
        self._wrong = WrongTokens()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            self._check_host(request)
            request = _with_size_limit(request)
            answer = await self._admit(request)
        except HTTPException as error:
            answer = refusal(request, error.status_code, error.detail, error.headers)
        await (answer or self._app)(scope, request.receive, send_with_headers)

    async def _admit(self, request: Request) -> Response | None:
        """Return None if the request may go on, or else a page about signing in. Raises HTTPException to refuse it."""
        path = request.scope["path"]
        if path == "/healthz":
            return None
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        has_bearer = scheme.lower() == "bearer"
        if has_bearer:
            self._check_token(request, bearer.strip())
        elif path != "/signin" and not self._has_cookie(request):
            if request.method == "GET" and not path.startswith("/api/"):
                return self._sign_in_page(request, path)
            raise _unauthorised("Sign in, or send the header Authorization: Bearer TOKEN.")
        if request.method not in ("GET", "HEAD"):
            self._check_origin(request, required=not has_bearer)
        return await self._sign_in(request) if path == "/signin" else None

    def _has_cookie(self, request: Request) -> bool:
        return is_same(request.cookies.get(self._credentials.cookie_name, ""), self._credentials.cookie)

    def _check_host(self, request: Request) -> None:
        """Refuse a name that is not ours, which is how another site would reach this one through DNS."""
        name = _address("//" + request.headers.get("host", ""))[0]
        own_address = (request.scope.get("server") or [""])[0]  # what --host 0.0.0.0 stands for on this connection
        if not name or not (name in self._hosts or name == own_address or name == _address(self._base_url())[0]):
            raise HTTPException(400, "This host name is not the app's. To use it, set base_url under [report].")

    def _check_origin(self, request: Request, *, required: bool) -> None:
        origin = request.headers.get("origin")
        if origin is None and not required:  # a program: no other site can make a browser send the token
            return
        sender = _address(origin or "")
        if not sender[0] or sender not in (_address("//" + request.headers["host"]), _address(self._base_url())):
            raise HTTPException(403, "A change must come from the app's own pages: the Origin header is not theirs.")

    def _check_token(self, request: Request, token: str) -> None:
        client = request.client.host if request.client else ""
        if self._wrong.too_many(client):  # the right token too, or guessing could go on
            raise HTTPException(429, "Too many wrong tokens. Wait a minute.", {"Retry-After": str(WRONG_SECONDS)})
        if not is_same(token, self._credentials.token):
            self._wrong.add(client)
            raise _unauthorised("That is not the token.")

    async def _sign_in(self, request: Request) -> Response:
        given = await request.form(max_files=0) if request.method == "POST" else request.query_params
        then = str(given.get("then", "/"))
        then = then if then.startswith("/") and then[1:2] not in ("/", "\\") and then.isprintable() else "/"
        if "token" not in given:
            return self._sign_in_page(request, then)
        try:
            self._check_token(request, str(given["token"]).strip())
        except HTTPException as error:
            return self._sign_in_page(request, then, error)
        base_url, response = self._base_url(), RedirectResponse(then, 303)
        behind_tls = base_url.lower().startswith("https:") and request.url.hostname == _address(base_url)[0]
        response.set_cookie(
            self._credentials.cookie_name,
            self._credentials.cookie,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="lax",  # a link in a push must open signed in
            secure=behind_tls or request.url.scheme == "https",
        )
        return response

    def _sign_in_page(self, request: Request, then: str, error: HTTPException | None = None) -> Response:
        text = render(self._home, "app/signin.html", title="Sign in", then=then, error=error and error.detail)
        error = error or _unauthorised("")
        return Response(text, error.status_code, error.headers, "text/html")

    def _base_url(self) -> str:
        with open_despite_settings(self._home) as workspace:
            return workspace.settings.report.base_url


def _unauthorised(cause: str) -> HTTPException:
    return HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def _address(url: str) -> tuple[str, int | None]:
    """Return a URL's host name and any unusual port. The name is empty if the URL cannot be read."""
    try:
        parts = urlsplit(url)
        return "" if "@" in parts.netloc else parts.hostname or "", None if parts.port in (80, 443) else parts.port
    except ValueError:
        return "", None


def _with_size_limit(request: Request) -> Request:
    """Return the request with a body that raises past its limit, whatever length was declared."""
    is_upload = request.headers.get("content-type", "").startswith("multipart/") and request.scope["path"] != "/signin"
    limit, received = LARGEST_UPLOAD if is_upload else LARGEST_BODY, 0
    too_large = HTTPException(413, f"That is over the limit of {limit // 1_000_000} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return Request(request.scope, receive)
