"""The questions that `init`, `watchlist add` and `notify add` ask on a terminal."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from tickerbrief.cli.perform import perform, remark
from tickerbrief.domain.errors import InputError

if TYPE_CHECKING:
    from tickerbrief.services.name_lookup import Match


def on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def add_and_choose(context: typer.Context, name: str, typed: Sequence[str]) -> bool:
    """Add the symbols, and ask which listing each name means. Return whether the list now has any of them."""
    from dataclasses import replace

    from tickerbrief.operations.watchlists import ADD, ADD_CHOSEN, added_document

    asking = replace(ADD, document=lambda added: added_document(replace(added, left_out=())), exit_status=lambda _: 0)
    added = perform(context, asking, name, typed)
    if chosen := [symbol for match in added.left_out if (symbol := _choose(match))]:
        perform(context, ADD_CHOSEN, name, chosen)
    return bool(added.symbols or added.already_there or chosen)


def ask_for_tickers(context: typer.Context, name: str) -> bool:
    """Fill a list from names, symbols or files until the reader has no more. Return whether it has any ticker."""
    from tickerbrief.operations.watchlists import IMPORT

    typer.echo("Which stocks and ETFs? Give names or symbols with commas between, or the path of a broker's file.")
    has_any = False
    while text := _ask("More, or Enter to go on" if has_any else "Tickers, or Enter for a starter list"):
        file = Path(text.strip("'\"").replace("\\ ", " "))  # as a terminal writes a file that is dropped on it
        try:
            if _is_file(file):
                perform(context, IMPORT, file.expanduser(), name)
                has_any = True
            else:
                has_any |= add_and_choose(context, name, [text])
        except InputError as error:
            remark(str(error))
    return has_any


def ask_for_time(context: typer.Context, name: str) -> None:
    from tzlocal import get_localzone_name

    from tickerbrief.operations.list_settings import SET_TIME

    def ask() -> None:
        time = _ask("At what time on weekdays?", "07:30")
        perform(context, SET_TIME, name, time, _ask("In which time zone?", get_localzone_name() or "America/New_York"))

    _until_accepted(ask)


def ask_for_target(context: typer.Context, label: str = "") -> None:
    """Add email or push, unless the reader wants none, and send it a test. One that fails can be entered again."""
    from tickerbrief.delivery.target_urls import new_ntfy_url
    from tickerbrief.operations.maintenance import NOTIFY_TEST
    from tickerbrief.operations.targets import ADD_EMAIL, ADD_TARGET, REMOVE_TARGET

    def ask() -> None:
        kind = _ask("Send digests by email, push or none?", "none").lower()
        if kind == "none":
            return
        if kind == "email":
            address, password = _ask("Your address"), _ask("Its app password (not shown)", hidden=True)
            server = _ask("Its mail server, or Enter for Gmail, Yahoo, Fastmail, GMX or Zoho")
            added = perform(context, ADD_EMAIL, label or "email", address, password, server)
        elif kind == "push":
            if not (url := _ask("An Apprise URL (not shown), or Enter for a new ntfy topic", hidden=True)):
                url = new_ntfy_url()
                _ask(f"In the ntfy app, subscribe to {url.rpartition('/')[2]} and then press Enter")
            added = perform(context, ADD_TARGET, label or "phone", url, any_url=True)
        else:
            raise InputError("Type email, push or none.")
        try:
            perform(context, NOTIFY_TEST, [added.label])
        except typer.Exit:  # it was not sent
            if typer.confirm("Enter it again?", default=True):
                perform(context, REMOVE_TARGET, added.label)
                ask()

    _until_accepted(ask)


def ask_for_filings(context: typer.Context) -> None:
    from tickerbrief.operations.setup import SET_FILINGS

    def ask() -> None:
        if contact := _ask("For SEC filings, your name and email, which only the SEC is sent; or Enter for none"):
            perform(context, SET_FILINGS, contact)

    _until_accepted(ask)


def _choose(match: "Match") -> str:
    from tickerbrief.operations.watchlists import why_left_out
    from tickerbrief.text.escaping import terminal_text

    if not match.offers:
        remark(why_left_out(match))
        return ""
    typer.echo(terminal_text(f"{match.typed} is not a symbol. Which listing is meant?"))
    for number, offer in enumerate(match.offers, 1):
        typer.echo(terminal_text(f"  {number}  {offer.symbol:<10} {offer.name}"))
    choices = {"0": ""} | {str(number): offer.symbol for number, offer in enumerate(match.offers, 1)}
    while (answer := _ask("Its number, or 0 for none", "1")) not in choices:
        remark(f"Type a number from 0 to {len(match.offers)}.")
    return choices[answer]


def _ask(question: str, default: str = "", *, hidden: bool = False) -> str:
    return str(typer.prompt(question, default=default, show_default=bool(default), hide_input=hidden)).strip()


def _until_accepted(ask: Callable[[], None]) -> None:
    while True:
        try:
            return ask()
        except InputError as error:
            remark(f"{error.cause} {error.hint}".strip())


def _is_file(path: Path) -> bool:
    with suppress(OSError, RuntimeError):  # a long line of symbols is too long for a file's name
        return path.expanduser().is_file()
    return False
