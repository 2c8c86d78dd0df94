"""A loopback mail server: put `mail.url` under [notify] and read `mail.messages`."""

import email
import email.policy
import socket
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest


@dataclass
class FakeMail:
    port: int = 0
    down: bool = False
    messages: list = field(default_factory=list)  # of email.message.EmailMessage
    password: str | None = None  # if set, mail is taken only after a login with it
    logins: list = field(default_factory=list)  # each user and password that was tried

    @property
    def url(self):
        return f"mailto://127.0.0.1:{self.port}?from=brief@example.com&to=reader@example.com&mode=insecure"

    def html(self, index=-1):
        return self.messages[index].get_body(("html",)).get_content()

    def authenticate(self, server, session, envelope, mechanism, given):
        from aiosmtpd.smtp import AuthResult

        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=given.password.decode() == self.password, handled=False)

    async def handle_DATA(self, server, session, envelope):
        if self.password and not session.authenticated:
            return "530 Log in first"
        if self.down:
            return "421 Not now"
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def running(**options):
    from aiosmtpd.controller import Controller

    with socket.create_server(("127.0.0.1", 0)) as free:  # aiosmtpd cannot pick a port itself
        fake = FakeMail(free.getsockname()[1])
    controller = Controller(
        fake,
        hostname="127.0.0.1",
        port=fake.port,
        server_hostname="localhost",
        authenticator=fake.authenticate,
        auth_require_tls=False,
        **options,
    )
    controller.start()
    try:
        yield fake
    finally:
        controller.stop()


@pytest.fixture
def mail():
    with running() as fake:
        yield fake
