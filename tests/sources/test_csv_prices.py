from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.markets import last_closes, snapshot
from tickerbrief.domain.errors import InputError
from tickerbrief.sources.csv_folder import read_prices

CLEAN = "Date,Close\n2026-02-25,1234.5\n2026-02-26,1240\n"


def save(home, text, name="ACME.csv"):
    (home / "prices").mkdir(exist_ok=True)
    (home / "prices" / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return home / "prices" / name


def test_yahoo_comes_first_then_the_file_then_the_last_good_data(home, yahoo):
    yahoo.stock("ACME", [1200, 1230], last="2026-02-25", name="Acme Robotics")
    path = save(home, CLEAN, "acme.CSV")
    assert snapshot(home, "ACME", "2026-02-26").provenance.source == "yahoo"
    yahoo.fail("all", 503)
    found = snapshot(home, "ACME", "2026-02-27")
    assert (found.status, found.provenance.source, last_closes(found)) == ("ok", "csv", [1234.5, 1240])
    assert (found.name, found.reason.partition(" (")[0]) == ("Acme Robotics", "prices are from acme.CSV")
    path.write_text("Date,Close\n2026-02-20,1100\n")
    found = snapshot(home, "ACME")
    assert (found.status, found.provenance.source, last_closes(found)) == ("stale", "yahoo", [1200, 1230])


def test_a_symbol_that_yahoo_lacks_is_priced_from_its_file_and_checked_alike(home, yahoo):
    save(home, "Date,Close,Currency\n2026-02-24,600,GBp\n2026-02-25,610,GBp\n2026-02-26,6.1,GBp\n")
    found = snapshot(home, "ACME")
    assert (found.status, found.currency, last_closes(found)) == ("suspect", "GBp", [600, 610])


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        ("2026-02-25,12.3,0\n2026-02-26,12.4,0", "stale"),
        ("2026-02-26,12.4,0", "stale"),
        ("2026-02-25,615,0\n2026-02-26,620,0", "stale"),
        ("2026-02-25,615,0\n2026-02-26,620,2", "ok"),
    ],
)
def test_a_file_on_another_scale_is_used_only_if_a_split_explains_it(home, yahoo, rows, status):
    yahoo.stock("ACME", [1200, 1230], last="2026-02-25")
    snapshot(home, "ACME", "2026-02-26")
    save(home, f"Date,Close,Stock Splits\n{rows}\n")
    yahoo.fail("all", 503)
    assert snapshot(home, "ACME", "2026-02-27").status == status


def test_a_broken_file_is_named_in_the_reason(home, yahoo):
    save(home, CLEAN + "2026-02-27,lots\n")
    found = snapshot(home, "ACME")
    assert found.status == "unknown"
    assert "ACME.csv, line 4: 'lots' is not a number" in found.reason


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDATE , CLOSE\r\n\r\n2026-02-26 00:00:00-05:00, 1240\r\n,\r\n2026-02-25 00:00:00-05:00, 1234.5\r\n",
        "Acme prices\n\nDate;Open;Close\n25.02.2026;;1.234,50\n26.02.2026;null;1.240,00\n",
        'Date,Close/Last,Volume\n02/26/2026,"$1,240.00","1,000"\n02/25/2026,"$1,234.50",N/A\n',
        "close\tdate\n1234.5\t25/02/2026\n1240\t26/02/2026\n1240\t26/02/2026\n",
        'Date,Price,Adj Close\n"Feb 25, 2026",1234.5,1\n"Feb 26, 2026",1240,1\n',
        "Date,Open,Close\n,USD,USD\n2026-02-25,#N/A,1234.5\n2026-02-26,1,1240\nTotal,1,2474.5\n",
        "Date,Close\n25 Feb 2026,1234.5\n2026-02-26,1240\n",
        "Date,Close\n25/Feb/2026,USD 1234.5\n26/Feb/2026,USD 1240\n",
        "Date,Close\n2026-02-25,1234.5\n2026-02-26,1240\n2026-02-26,1240.00\n# Saved 2026-02-27\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(home, text):
    bars = read_prices(save(home, text)).bars
    assert (bars.days.tolist(), bars.close.tolist()) == ([date(2026, 2, 25), date(2026, 2, 26)], [1234.5, 1240])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Close\n03/02/2026,1\n04/02/2026,2\n", "day first or month first"),
        ("Date,Close\n13/02/2026,1\n02/14/2026,2\n", "line 3: Cannot read the date '02/14/2026'"),
        ("Date;Close\n2026-02-26;1,234\n", "decimals or thousands"),
        ("Date;Close\n2026-02-25;1,5\n2026-02-26;1.5\n", "mixes decimal"),
        (CLEAN + "2026-02-26,1\n", "line 4: 2026-02-26 is there twice"),
        (CLEAN + "2026-02-27,1,250.50\n", "line 4: It has more cells than headings"),
        (CLEAN + "46065,1\n", "line 4: Cannot read the date '46065'"),
        ("Day,Amount\n2026-02-26,1\n", "a Date and a Close heading"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        pytest.param("x" * 5_000_001, "larger than 5 MB", id="too large"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(home, text, cause):
    with pytest.raises(InputError, match=cause):
        read_prices(save(home, text))


def test_any_prices_survive_either_decimal_mark(home):
    @given(st.lists(st.integers(1, 10**9), min_size=1, max_size=9), st.booleans())
    def check(cents, german):
        marks = str.maketrans(",.", ".,") if german else {}
        rows = [f"2026-02-0{day};{f'{cent / 100:,.2f}'.translate(marks)}" for day, cent in enumerate(cents, 1)]
        bars = read_prices(save(home, "\n".join(["Date;Close", *rows]))).bars
        assert bars.close.tolist() == [cent / 100 for cent in cents]

    check()
