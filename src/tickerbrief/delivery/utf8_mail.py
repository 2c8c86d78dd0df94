"""Mail with a password that is not ASCII. Apprise logs in through smtplib, which cannot send one."""

import smtplib
import ssl
from base64 import b64encode
from typing import Any

from apprise.plugins.email import NotifyEmail


class Utf8Mail(NotifyEmail):  # type: ignore[no-untyped-call]
    def send(self, body: str, title: str = "", *_: Any, body_format: Any = None, **__: Any) -> bool:
        messages = self.prepare_emails(
            subject=title,
            body=body,
            notify_format=self.resolve_format(body_format),
            from_addr=self.from_addr,
            to=self.targets,
            cc=self.cc,
            bcc=self.bcc,
            reply_to=self.reply_to,
            smtp_host=self.smtp_host,
            headers=dict(self.headers),
            names=self.names,
            pgp=self.pgp,
            pgp_mode=self.pgp_mode,
            tzinfo=self.tzinfo,
        )
        try:
            with self._connect() as server:
                self._log_in(server)
                refused = [server.sendmail(str(self.from_addr[1]), each.to_addrs, each.body) for each in messages]
        except (smtplib.SMTPAuthenticationError, ConnectionRefusedError):
            self.logger.warning("Connection error while submitting email")  # Apprise's words, which `Target` knows
            return False
        except OSError:
            return False
        return bool(refused) and not any(refused)

    def _connect(self) -> smtplib.SMTP:
        host, port, timeout = self.smtp_host, self.port or 0, self.socket_connect_timeout
        if self.secure_mode == "ssl":
            return smtplib.SMTP_SSL(host, port, timeout=timeout, context=self._tls())
        return smtplib.SMTP(host, port, timeout=timeout)

    def _log_in(self, server: smtplib.SMTP) -> None:
        if self.secure_mode == "starttls":
            server.starttls(context=self._tls())
        server.ehlo()
        if "PLAIN" in server.esmtp_features.get("auth", "").upper().split():
            lines = ["AUTH PLAIN " + _base64(f"\0{self.user}\0{self.password}")]
        else:
            lines = ["AUTH LOGIN", _base64(self.user), _base64(self.password)]
        for line in lines:
            code, reply = server.docmd(line)
            if code not in (235, 334):  # accepted; go on
                raise smtplib.SMTPAuthenticationError(code, reply)

    def _tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if not self.verify_certificate:  # the URL has verify=no
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context


def _base64(text: object) -> str:
    return b64encode(str(text).encode()).decode()
