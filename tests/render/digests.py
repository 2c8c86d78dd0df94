"""Hand-built digests of fictional companies."""

from dataclasses import replace
from functools import cache

import numpy as np

from tests.histories import FETCHED, SESSION, snapshot_of, walk
from tickerbrief.analysis.catalogue import Inputs, facts_of
from tickerbrief.domain.digest import Audit, Digest, History, Holdings, Line, Move, Position, Signal, TickerReport
from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.market import Gap
from tickerbrief.domain.news import Filing, Story, Why
from tickerbrief.domain.scoreboard import Scoreboard
from tickerbrief.render.site import Background, publish

NOW = FETCHED.fetched_at
DAYS = np.busday_offset(SESSION, np.arange(-299, 1))


def snapshot(symbol, close=100.0, change=0.5):
    """A walk that ends at `close`, after a last step of `change` percent."""
    steps = walk(list(symbol.encode()), len(DAYS) - 1)
    made = snapshot_of([*(steps / steps[-1] * close / (1 + change / 100)), close], symbol)
    return replace(made, instrument=replace(made.instrument, name=f"{symbol.title()} Works"))


def ticker(symbol, close=100.0, change=0.5, **fields):
    measured = snapshot(symbol, close, change)
    history = History("yahoo", NOW, False, measured.bars.day(0), SESSION, len(DAYS), "USD")
    report = TickerReport(symbol, measured.name, "ok", SESSION, "USD", facts_of(Inputs(measured)), history=history)
    return replace(report, **fields)


def story(title, **fields):
    return replace(Story(title, "https://news.example/a", "Daily Ledger", NOW, True, "results"), **fields)


def why(title):
    return Why("company", title, "https://news.example/why", "Daily Ledger", NOW)


def signal(text, kind="unusual_move", **fields):
    return replace(Signal(kind, text, SESSION, f"{kind}:{text}"), **fields)


def mover(symbol, change=-7.8, **fields):
    usual = {"signals": (signal(f"Moved {abs(change)}%, 3.1 times a normal day."),), "headline": f"{change:+}%"}
    return ticker(symbol, 92.2, change, **usual | fields)


def digest(*tickers, **fields):
    attention = tuple(t.symbol for t in tickers if any(s.new and s.needs_a_look for s in t.signals))
    subject = f"{len(attention)} of {len(tickers)} need a look" if attention else "Nothing needs a look"
    trust = f"Thu 26 Feb: {len(tickers)} covered."
    made = Digest("run-1", "core", SESSION, attention, tickers, (), "Core", NOW, subject, trust, "SPY fell 0.6%.")
    return replace(made, **fields)


@cache
def busy():
    """A digest with something in every part."""
    acme = mover(
        "ACME",
        signals=(signal("Your rule close < 93.75 is met.", "rule"), signal("Fell 7.8%, 3.1 times a normal day.")),
        why=why("Acme cuts its forecast"),
        move=Move(SESSION, -7.8, -0.7, -1.1, -6.0, "own", "Mostly its own: the market explains 0.7 points."),
        stories=(
            story("Acme opens a plant", new=False),
            story("Acme cuts its forecast", sources=3, tone="negative"),
            story("Acme's finance chief leaves"),
        ),
        filings=(Filing("8-K", ("2.02",), "https://sec.example/1", "1", SESSION, True, "8-K: results"),),
        summary="Acme lowered its outlook.",
        stance=Stance("simulated", 0.31, 2.7, "Strong Sell", 0.5),
        news="checked",
        note="Bought for the anvils.",
        levels=(93.75,),
        held=True,
    )
    bolt = ticker("BOLT", 1250.5, 1.2, stance=Stance("simulated", 0.6, None, "Buy", 0.4), previous_stance="Hold")
    lost = TickerReport("LOST", "LOST", "unknown", reason="no such symbol")
    return digest(
        acme,
        bolt,
        ticker("COG", 9.5, -0.3),
        lost,
        gaps=(Gap("LOST", "yahoo", "no such symbol"),),
        upcoming=(Line("BOLT", "goes ex-dividend on Mon 2 Mar"),),
        holdings=Holdings(
            "USD", 43_517.0, "Your holdings fell 2.1%.", (Position("ACME", 472, 43_517.0, 100, -7.8, -7.8),)
        ),
        also_new=(Line("COG", "Cog wins a contract", "https://news.example/cog"),),
        notices=("No summaries: the model is off.",),
    )


def published(workspace, issued, events=(), preview=False, beside_issued=False, **options):
    priced = [t for t in issued.tickers if t.facts]
    usual = {
        "snapshots": {t.symbol: snapshot(t.symbol, t.facts["close"].value, t.facts["change_1d"].value) for t in priced},
        "audit": Audit(),
        "timeline": lambda symbols: {symbol: [e for e in events if e.symbol == symbol] for symbol in symbols},
        "scoreboard": Scoreboard(),
    }
    return publish(
        workspace.output, issued, Background(**usual | options), preview=preview, beside_issued=beside_issued
    )
