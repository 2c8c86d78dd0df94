from contextlib import suppress
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.symbols import SUFFIXES, read_symbol, split_symbols

roots = st.from_regex(r"[A-Z]{1,5}", fullmatch=True)
nearly_symbols = st.text("ABCLTUSHK07.-_/\\:$^= &", max_size=12)


@pytest.mark.parametrize(
    ("typed", "symbol"),
    {
        " aapl ": "AAPL", "$AAPL": "AAPL", "AAPL.US": "AAPL", "７２０３．Ｔ": "7203.T",
        "BRK.B": "BRK-B", "bf.b": "BF-B", "BRK/B": "BRK-B", "BRK B": "BRK-B", "NYSE:BRK.B": "BRK-B",
        "NYSE:MKC.V": "MKC-V",
        "RCI.B.TO": "RCI-B.TO", "LSE:BT.A": "BT-A.L", "OMXSTO:VOLV_B": "VOLV-B.ST", "TSX:REI.UN": "REI-UN.TO",
        "NASDAQ:AAPL": "AAPL", "AAPL:NASDAQ": "AAPL", "nasdaq: on": "ON", "LSE:VOD": "VOD.L", "LSE:VOD.L": "VOD.L",
        "LSE:BP.": "BP.L", "HKEX:700": "0700.HK", "00700.HK": "0700.HK", "TSE:7203": "7203.T", "TSE:RY": "RY.TO",
    }.items(),
)  # fmt: skip
def test_it_gives_yahoos_spelling(typed, symbol):
    assert read_symbol(typed) == symbol


@pytest.mark.parametrize(
    "symbol", ["VOD.L", "7203.T", "JNJ.F", "NGD.V", "005930.KS", "M&M.NS", "BAJAJ-AUTO.NS", "^GSPC", "EUR=X", "BTC-USD"]
)
def test_it_leaves_yahoos_spelling_alone(symbol):
    assert read_symbol(symbol) == symbol


@pytest.mark.parametrize(
    "typed", ["", "..", "../x", "a\\b", "Apple Inc", "<b>", "=1+1", "A" * 25, "Straße", "A\nB", "LSE:"]
)
def test_it_refuses_what_is_no_symbol(typed):
    with pytest.raises(InputError, match="is not a symbol"):
        read_symbol(typed)


def test_it_does_not_guess_an_exchange():
    with pytest.raises(InputError, match=r"ASML\.PA for Paris, ASML\.AS for Amsterdam"):
        read_symbol("EURONEXT:ASML")
    with pytest.raises(InputError, match="'BINANCE' is not a stock exchange"):
        read_symbol("BINANCE:BTCUSDT")


@given(st.text(max_size=30) | nearly_symbols)
def test_any_text_is_refused_or_gives_a_settled_symbol_that_is_one_file_name(text):
    with suppress(InputError):
        symbol = read_symbol(text)
        assert _read_again(symbol) == symbol
        assert PurePosixPath(symbol).name == PureWindowsPath(symbol).name == symbol
        assert not symbol.startswith(".")


def _read_again(symbol):
    try:
        return read_symbol(symbol)
    except InputError:
        return None


@given(roots, st.sampled_from(["{}", "${}", " {}\t", "NASDAQ:{}", "{}.US"]), st.sampled_from([str.lower, str.title]))
def test_case_and_decoration_make_no_difference(root, form, case):
    assert read_symbol(case(form.format(root))) == root


@given(roots, st.sampled_from(sorted(SUFFIXES)))
def test_an_exchange_prefix_becomes_its_suffix(root, exchange):
    assert read_symbol(f"{exchange}:{root}") == f"{root}.{SUFFIXES[exchange]}".rstrip(".")


@given(st.lists(roots, min_size=1), st.sampled_from([",", ", ", " ; ", " ", "\n", ",,"]))
def test_any_separator_gives_the_same_items(symbols, separator):
    assert split_symbols(separator.join(symbols)) == symbols
