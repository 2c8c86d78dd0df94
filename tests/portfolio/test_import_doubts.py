import pytest

from tickerbrief.text.listing_names import could_be, is_same_name
from tickerbrief.workspace.watchlists import read_watchlist

TRADES = "Date,Action,Symbol,Quantity,Price"


@pytest.fixture
def listed(cli, home, file, abroad):
    """Imports a list, and gives its symbols and what was said."""

    def run(text, *more):
        outcome = cli("watchlist", "import", file(text), "--name", "x", *more)
        path = home / "watchlists" / "x.yaml"
        return " ".join(read_watchlist(path).symbols) if path.exists() else "", outcome.out + outcome.err

    return run


@pytest.mark.parametrize(
    ("row", "symbol"),
    [
        ("BOLT,Bolt Inc,,USD", "BOLT"),
        ("BOLT,Bolt,,EUR", "BOLT.DE"),
        ("BOLT,Bolt AG,,", "BOLT.DE"),
        ("BOLT,,DE0000000022,", "BOLT.DE"),
        ("BOLT,Bolt Inc,,CHF", "BOLT"),
        ("BOLT,Bolt Inc,IE0000000044,USD", "BOLT"),
        ("PUB,,,GBP", "PUB.L"),
        ("GONE,,,GBX", "GONE.L"),
        ("GONE,Gone SA,FR0000000055,EUR", "GONE.PA"),
        (",PUB PLC ORD 10P,GB0000000033,GBX", "PUB.L"),
        (",,FR0000000066,EUR", "COGS.PA"),
        ("ACME,Acmena Group,,EUR", ""),
        ("ACME,Zenith Arms plc,,", ""),
        ("ACME,,,GBP", ""),
        (",BOLT INC CLASS C,US0000000077,USD", ""),
        (",,FR0000000099,EUR", ""),
    ],
)
def test_a_row_gets_the_listing_that_fits_it_or_a_reason(listed, abroad, row, symbol):
    abroad.stock("COGS.PA", [9] * 5, exchange="PAR", currency="EUR", isin="FR0000000066")
    symbols, said = listed(f"Symbol,Name,ISIN,Currency\n{row}\n")
    assert (symbols, "no listing fits" in said) == (symbol, not symbol)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Quantity,Currency\nBolt AG,1,EUR\nAcme,2,USD\nCash,,USD\nTotal,3,\n",
        "Instrument,ISIN,Currency\nBolt AG,DE0000000022,EUR\nAcme,US0000000088,USD\n",
    ],
)
def test_names_stand_in_for_symbols(listed, text):
    assert listed(text)[0] == "BOLT.DE ACME"


@pytest.mark.parametrize(
    ("action", "amount", "kind"),
    [
        ("Dividend net of tax", "2", "dividend"),
        ("Dividend tax", "2", "fee"),
        ("Dividend", "-2", "fee"),
        ("Buy commission", "2", "fee"),
        ("Interest", "2", "interest"),
        ("Transfer", "-2", "withdraw"),
    ],
)
def test_a_payment_goes_the_way_that_its_words_and_sign_say(book, file, action, amount, kind):
    (entry,) = book("import", file(f"{TRADES},Amount\n2026-01-13,{action},BOLT,,,{amount}\n"))["entries"]
    assert (entry["kind"], entry["amount"]) == (kind, 2)


def test_no_listing_is_guessed_while_the_source_is_down(cli, file):
    text = "Symbol,Name,ISIN,Currency\nWRLD,World Fund,IE0000000044,USD\nBOLT,Bolt,US0000000011,USD\n"
    said = cli("watchlist", "import", file(text), "--name", "x").out
    assert ("1 ticker: BOLT" in said, "WRLD (its listing could not be looked up" in said) == (True, True)


def test_a_table_with_no_header_is_checked_too(listed):
    assert listed("BOLT,Bolt AG,100,350,EUR\nACME,Zenith Arms plc,5,9,GBP\n")[0] == "BOLT.DE"


@pytest.mark.parametrize(("price", "symbol"), [(20, "BOLT.DE"), (300, "BOLT.PA"), (3000, "")])
def test_the_price_tells_namesakes_in_one_currency_apart(listed, abroad, price, symbol):
    abroad.stock("BOLT.PA", [300] * 80, name="Boulons SA", exchange="PAR", currency="EUR")
    assert listed(f"{TRADES},Currency\n2026-01-13,Buy,BOLT,1,{price},EUR\n")[0] == symbol


def test_namesakes_that_nothing_tells_apart_are_left_to_the_reader(listed, abroad):
    abroad.stock("BOLT.PA", [300] * 80, name="Boulons SA", exchange="PAR", currency="EUR")
    assert "could be any of BOLT.DE, BOLT.PA" in listed("Symbol,Currency\nBOLT,EUR\n")[1]
    assert listed("Symbol,Currency\nBOLT,EUR\n", "--symbol", "bolt=BOLT.PA")[0] == "BOLT.PA"


@pytest.mark.parametrize(
    ("said", "listing", "same", "near"),
    [
        ("BOLT-ON COMPANY (THE", "The Bolt-On Company", True, True),
        ("ADVANCED ROBOT MAKE", "Advanced Robot Makers, Inc.", False, True),
        ("ADVANCED ROBOTICS MAKE", "Advanced Robotics Makers, Inc.", True, True),
        ("Bolt KGaA", "Bolt & Co., Inc.", False, False),
        ("Bolt", "Bolt Bottling Inc.", False, True),
        ("Catalan Group", "Catwalk Inc.", False, False),
    ],
)
def test_names_are_compared_without_what_brokers_add_or_cut(said, listing, same, near):
    assert (is_same_name(said, listing), could_be(said, listing)) == (same, near)


@pytest.mark.parametrize(
    ("text", "asks", "answer", "expected"),
    [
        ("Symbol,Shares,Cost\nBOLT,100,45.25\n", "per share or in all", "--cost each", (100, 4525)),
        ("Symbol,Shares,Cost\nBOLT,100,4525\n", "per share or in all", "--cost total", (100, 4525)),
        ("Symbol,Shares,Cost Basis\nBOLT,100,45.25\n", "per share or in all", "--cost each", (100, 4525)),
        ("Symbol,Date,Shares,Cost Basis\nACME,2026-01-05,100,2900\n", "has split since", "--date today", (100, 2900)),
        (f"{TRADES}\n02/10/2026,Buy,ACME,1,100\n", "Add --dates", "--dates month-first", (1, 100)),
        (f"{TRADES}\n05/01/2026,Buy,ACME,1,1000\n", "Add --dates", "--dates day-first", (10, 1000)),
        (f"{TRADES},Total\n2026-01-13,Buy,BOLT,10,50,400\n", "the amount is 400", "--currency EUR", (10, 500)),
        (
            "ID;Type;Time;Comment;Symbol;Amount\n1;Stock purchase;13.01.2026 16:00;OPEN BUY 2 @ 50.00;BOLT.US;-80\n",
            "which currency its amounts are in",
            "--currency EUR",
            (2, 100),
        ),
    ],
)
def test_what_could_mean_two_things_is_asked(book, refused, held, abroad, file, text, asks, answer, expected):
    assert asks in refused("import", file(text))
    book(f"import {answer}", file(text))
    assert list(held().values()) == [expected]


def test_a_flag_cannot_overrule_a_date_that_settles_the_order(refused, file):
    assert "cannot be day-first" in refused("import --dates day-first", file(f"{TRADES}\n01/13/2026,Buy,BOLT,1,50\n"))


def test_pounds_for_a_listing_in_pence_are_told_by_the_close(book, held, abroad, file):
    book("import", file(f"{TRADES}\n2026-01-13,Buy,PUB.L,100,2.5\n2026-01-14,Buy,PUB.L,100,250\n"))
    assert held() == {"PUB.L": (200, 1000)}


@pytest.mark.parametrize("row", ["BOLT,#N/A,", "BOLT,#REF!,", "BOLT,,", "BOLT,--,", "BLT,10,CHF"])
def test_a_row_that_cannot_be_read_never_closes_a_holding(book, refused, file, row):
    book("import", file("Symbol,Quantity\nACME,1\nBOLT,10\n"))
    assert "line 3" in refused("import", file(f"Symbol,Quantity,Currency\nACME,2,\n{row}\n"))


def test_a_trade_with_no_quantity_refuses_the_file(refused, file):
    text = "Date,Action,Symbol,Note,Amount\n2026-01-05,Deposit,,,900\n2026-01-13,Buy,BOLT,4 at 50,200\n"
    assert "line 3: The trade in BOLT has no quantity" in refused("import", file(text))


def test_a_dry_run_says_what_was_understood_and_records_nothing(book, cli, listed, file):
    text = f"{TRADES},Currency\n2026-01-13,Buy,BOLT,3,20,EUR\n2026-01-14,Merger,BOLT,3,,\n"
    shown = cli("book", "import", file(text), "--dry-run").out
    assert all(said in shown for said in ("1 entry would be", "Layout: general", "BOLT is BOLT.DE", "'Merger' is not"))
    assert book("log")["entries"] == []
    symbols, said = listed(text, "--dry-run")
    assert (symbols, "would add" in said) == ("", True)
    assert book("import --dry-run", file(text))["entries"] == book("import", file(text))["entries"]
