"""What `[report] public = true` keeps out of the report folder: holdings, notes, levels and the reader's words."""

from dataclasses import replace

from tickerbrief.domain.digest import Digest, Line, Signal, TickerReport

_IN_PLACE_OF = {
    "watch_for": "A tripwire was set off.",
    "rule": "A rule was met.",
    "rule_check": "A rule needs a look.",
}


def for_the_public(digest: Digest) -> Digest:
    listed = {"", digest.benchmark, *(ticker.symbol for ticker in digest.tickers)}
    private = {t.symbol: [signal for signal in t.signals if signal.private] for t in digest.tickers}

    def reworded(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(_line(line, private.get(line.symbol, [])) for line in lines if line.symbol in listed)

    return replace(
        digest,
        tickers=tuple(map(_ticker, digest.tickers)),
        gaps=tuple(gap for gap in digest.gaps if gap.symbol in listed and gap.source != "book"),
        holdings=None,
        review=reworded(digest.review),
        upcoming=reworded(digest.upcoming),
        also_new=reworded(digest.also_new),
    )


def _ticker(ticker: TickerReport) -> TickerReport:
    signals = dict.fromkeys(_signal(signal) if signal.private else signal for signal in ticker.signals)
    fund = ticker.fund and replace(ticker.fund, overlap="")  # it names stocks that the reader holds
    return replace(ticker, signals=tuple(signals), fund=fund, note="", levels=(), held=False)


def _signal(signal: Signal) -> Signal:
    return replace(signal, text=_IN_PLACE_OF[signal.kind], key=signal.kind, url="")


def _line(line: Line, private: list[Signal]) -> Line:
    for signal in private:
        line = replace(line, text=line.text.replace(signal.text, _IN_PLACE_OF[signal.kind]))
    return line
