from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.errors import InputError, located
from tickerbrief.text.notation import Notation
from tickerbrief.workspace.importers import broker_file
from tickerbrief.workspace.importers.layouts import load_layouts
from tickerbrief.workspace.importers.rows import Money
from tickerbrief.workspace.importers.sheets import read_sheet
from tickerbrief.workspace.importers.symbol_list import read_securities
from tickerbrief.workspace.watchlists import read_watchlist

POSITIONS = """\
"Holdings as of 4:05 PM ET, 02/03/2026"

"Symbol","Description","Qty (Quantity)","Price","Price Change %","Market Value","Cost Basis","Type"
Stocks,,,,,,,
"ACME","ACME ROBOTICS","1,200","$40.50","1%","$48,600.00","$30,000.00","Cash"
"BOLT/B","BOLT MOTORS","(3)","$10.00","--","($30.00)","N/A","Margin"
"ACME 03/20/2026 45.00 C","CALL ACME","1","$2.00","--","$200.00","$150.00","Margin"
"123456AB7","TREASURY NOTE","5,000","$99.10","--","$4,955.00","$4,900.00","Cash"
"ZZZXX","SETTLEMENT FUND","20.5","$1.00","--","$20.50","--","Cash"
"Cash & Equivalents","--","--","--","--","$100.00","--",""
"Account Total","--","--","--","--","$53,845.50","--",""

Trade Date,Transaction Type,Symbol,Shares,Share Price
01/15/2026,Buy,COGS,5,12.5
"""
TRADES = """\
Date,Symbol,Action,Quantity,Price,Fee
2025-03-04,ACME,Buy,1200,1190.25,1.5
2025-04-17,ACME,Sell,200,20,0
"""
LAYOUTS = load_layouts([BUNDLED / "knowledge"])


def symbols_in(path):
    return tuple(dict.fromkeys(one.symbol for one in read_securities(path, LAYOUTS).lines if one.symbol))


def read_broker_file(path):
    with located(path):
        return broker_file.read_broker_file(read_sheet(path), LAYOUTS)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="export.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeffMy favourites\r\n\r\nacme  # robots, mostly\r\n$BOLT.B\r\nCOGS.L\r\nACME\r\n"),
        ("a.txt", "ACME BOLT.B COGS.L"),
        ("a.txt", "1. ACME Acme Robotics\n2. BOLT B\n- COGS.L"),
        ("a.txt", "###BIG ONES,NASDAQ:ACME,NYSE:BOLT.B,###Other,BINANCE:BTCUSDT,LSE:COGS"),
        ("a.csv", "ACME,Acme Robotics,10\nBOLT.B,Boltworks,2.5\nCOGS.L,Cogs,7\n"),
        ("a.csv", "1,ACME,ACME INC,USD\n2,BOLT B,BOLT CO,USD\n3,COGS.L,COGS PLC,GBP\n"),
        ("a.txt", "MY TECH STOCKS\nACME ACME ROBOTICS INC\nBOLT.B Bolt\ncogs.l ACME"),
        ("a.txt", '["ACME", "BOLT.B", "COGS.L"]'),
        ("a.csv", "Ticker\nACME\nBOLT.B\nCOGS.L\n"),
        (
            "a.csv",
            "sep=;\nName;TICKER;Exchange;Type\nAcme, Inc.;ACME;NYSE;Stock\n;;\nB;BOLT B;;Stock\nC;COGS;LSE;Stock",
        ),
        ("a.csv", "Code\tType\nACME\tStock\nBOLT.B\tStock\nBTC\tCrypto\nCOGS.L\tETF\n"),
        ("a.csv", "Symbol,Quantity\nACME,1\nBOLT.B,1\n\nCurrency,Amount\nNOK,5\n\nSymbol,Quantity\nCOGS.L,what\n"),
        ("a.csv", "Joint\nSymbol,Quantity\nACME,1\nBOLT.B,\n,\nIRA,\nSymbol,Quantity\nCOGS.L,2\n"),
        ("a.yaml", "interval: 5\nwatchlist: [ACME, XYZ-USD]\ngroups:\n- lots: [{symbol: BOLT.B}, {symbol: COGS.L}]"),
        ("a.json", '{"activities": [{"symbol": "ACME", "c": "\\ud83d\\ude42"}], "symbols": ["BOLT.B", "COGS.L"]}'),
    ],
)
def test_it_finds_the_symbols_in_any_layout(saved, name, text):
    assert symbols_in(saved(text, name)) == ("ACME", "BOLT-B", "COGS.L")


def test_real_symbols_that_look_like_something_else_are_kept(saved):
    text = "Symbol,Name\nCASH,Pathward Financial\nNA,Nano Labs\nEPIC,Epic\nON,\nCALL,x\nTOT.TO,Total\nUSD,US dollars"
    assert symbols_in(saved(text)) == ("CASH", "NA", "EPIC", "ON", "CALL", "TOT.TO")
    assert symbols_in(saved("Symbol,Type\nCOST,Stock\nTIME,ETF")) == ("COST", "TIME")
    assert symbols_in(saved("COST,TIME,CASH")) == ("COST", "TIME", "CASH")


@given(
    st.lists(st.sampled_from(["F", "V", "T", "ON", "ACME", "BOLT-B", "7203.T", "0700.HK", "O1E.F"]), min_size=1),
    st.sampled_from([", ", ";", "\t", "\n", "\r\n"]),
    st.sampled_from([str.upper, str.lower]),
)
def test_a_plain_list_loses_no_symbol(tmp_path_factory, symbols, separator, case):
    path = tmp_path_factory.getbasetemp() / "plain.txt"
    path.write_bytes(case(separator.join(symbols)).encode())
    assert (symbols_in(path), read_securities(path, LAYOUTS).skipped) == (tuple(dict.fromkeys(symbols)), ())


@pytest.mark.parametrize(
    ("row", "symbols"),
    [
        ("BA,NYSE,USD", ("BA",)),
        ("BA,SMART,USD", ("BA",)),
        ("BA,XLON,GBP", ("BA.L",)),
        ("BA.,London Stock Exchange,GBP", ("BA.L",)),
        ("RY,TSE,CAD", ("RY.TO",)),
        ("7203,TSE,JPY", ("7203.T",)),
        ("MC,Euronext Paris,EUR", ("MC.PA",)),
        ("SAP.DE,FRA,EUR", ("SAP.DE",)),
        ("MC,EURONEXT,EUR", ()),
        ("VFIAX,NASDAQ,USD", ()),
    ],
)
def test_a_foreign_listing_is_not_taken_for_its_american_namesake(saved, row, symbols):
    assert symbols_in(saved(f"Symbol,Exchange,Currency\n{row}")) == symbols


def test_import_writes_a_list_and_says_what_it_skipped(cli, home, saved, yahoo):
    outcome = cli("watchlist", "import", saved(POSITIONS), "--name", "broker")
    assert read_watchlist(home / "watchlists" / "broker.yaml").symbols == ("ACME", "BOLT-B", "COGS")
    assert outcome.out.splitlines()[1:] == [
        "Skipped 6:",
        "  line 4: Stocks (a heading)",
        "  line 7: ACME 03/20/2026 45.00 C (an option)",
        "  line 8: 123456AB7 (a bond, or another CUSIP with no symbol)",
        "  line 9: ZZZXX (cash, or a money-market fund)",
        "  line 10: Cash & Equivalents (cash, or a money-market fund)",
        "  line 11: Account Total (a total)",
    ]


def test_importing_into_a_list_adds_to_it_and_loses_nothing(cli, home, saved):
    path = home / "watchlists" / "core.yaml"
    path.write_text("# mine\n- symbol: ACME\n  note: Kept.\n")
    cli("watchlist", "import", saved("acme, cogs"), "--name", "core")
    assert path.read_text() == "# mine\n- symbol: ACME\n  note: Kept.\n- COGS\n"


UNUSABLE = {
    "no stock or ETF": "",
    "no column of symbols": "Date,Quantity\n2026-01-05,5\n",
    "line 2: A quote opens here": 'Symbol,Name\nACME,"Acme\nBOLT,Bolt\n',
    "10,000 tickers": ",".join(f"T{number}" for number in range(10_001)),
    "50,000 rows": "A\n" * 50_001,
}


@pytest.mark.parametrize("said", UNUSABLE)
def test_an_unusable_file_is_named_and_writes_nothing(cli, home, saved, said):
    outcome = cli("watchlist", "import", saved(UNUSABLE[said]), "--name", "x")
    assert (outcome.status, list((home / "watchlists").iterdir())) == (2, [])
    assert said in outcome.err
    assert "export.csv" in outcome.err


def test_positions_keep_cost_apart_from_price_and_outrank_trades(saved):
    statement = read_broker_file(saved(POSITIONS))
    assert (statement.kind, statement.as_of) == ("positions", date(2026, 2, 3))
    assert [(row.line, row.action, row.quantity, row.price, row.amount, row.last_price) for row in statement.rows] == [
        (5, "position", 1200, None, Money(30000, "$"), Money(Decimal("40.5"), "$")),
        (6, "position", -3, None, None, Money(10, "$")),
        (9, "balance", None, None, Money(Decimal("20.5"), "$"), None),
        (10, "balance", None, None, Money(100, "$"), None),
    ]
    assert (statement.skipped[-1].text, statement.skipped[-1].line) == ("COGS", 14)


@pytest.mark.parametrize(
    "text",
    [
        TRADES,
        "Trades\n\nDATE;TICKER;Side;Qty;Price;Commission\n"
        "04.03.2025;acme;B;1.200;1.190,25 €;1,50\n17.4.25;acme;S;200;20;0",
        'TradeDate,Symbol,Quantity,TradePrice,IBCommission\n20250304,ACME,"1,200",1190.25,-1.5\n20250417,ACME,-200,20,0',
        "date|symbol|shares|price|fee\n3/4/2025|ACME|1200|1190.25|1.5\n4/17/2025|ACME|(200)|20|0",
        "Run Date,Action,Symbol,Quantity,Price ($),Commission ($),Fees ($)\n"
        '"Mar 4, 2025",YOU BOUGHT SHORT TERM ETF,ACME,1200,1190.25,1,0.5\n17-Apr-25,YOU SOLD BEST BUY,ACME,-200,20,0,0',
    ],
)
def test_trades_read_the_same_however_they_are_written(saved, text):
    statement = read_broker_file(saved(text))
    assert statement.kind == "trades"
    assert [
        (row.security.symbol, row.quantity, row.price.value, row.date, row.action, sum(fee.value for fee in row.fees))
        for row in statement.rows
    ] == [
        ("ACME", 1200, Decimal("1190.25"), date(2025, 3, 4), "buy", Decimal("1.5")),
        ("ACME", 200, 20, date(2025, 4, 17), "sell", 0),
    ]


def test_cash_movements_are_read_and_other_actions_are_listed(saved):
    statement = read_broker_file(
        saved(
            "Action,Symbol,Quantity,Price,Amount\nDeposit,,,,500\nQualified Dividend,ACME,,,3.2\n"
            "Reinvestment,ACME,0.1,32,-3.2\nWithdrawal,,,,-40\nStock Split,ACME,9,,\nSell Short,ACME,1,30,30\n"
        )
    )
    assert [(row.action, str(row.quantity or row.amount.value)) for row in statement.rows] == [
        ("deposit", "500"),
        ("dividend", "3.2"),
        ("buy", "0.1"),
        ("withdraw", "40"),
    ]
    assert [row.line for row in statement.skipped] == [6, 7]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Symbol;Quantity\nACME;1.200\n", "line 2: '1.200' could be thousands or a decimal"),
        (
            "Symbol,Quantity,Price,Trade Date\nACME,1,9,03/04/2025\n",
            "line 2: In '03/04/2025' either number could be the month",
        ),
        ("Symbol,Quantity,Price,Trade Date\nACME,1,9,2025-02-30\n", "line 2: '2025-02-30' is not a date"),
        ("Symbol,Quantity\nACME,Infinity\n", "line 2: 'Infinity' is not a number"),
        ("Symbol,Quantity\nACME,1,200\n", "line 2: The row has more cells"),
        ("Action,Symbol,Amount\nDeposit,,1,200\nDividend,ACME,2", "line 2: The row has more cells"),
        ("Symbol\nACME\n", "no quantities"),
    ],
)
def test_a_doubtful_figure_is_never_guessed_and_does_not_stop_a_watchlist(saved, text, said):
    with pytest.raises(InputError, match=said):
        read_broker_file(saved(text))
    assert symbols_in(saved(text)) == ("ACME",)


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €", "EUR {}"]),
)
def test_an_amount_reads_back_in_any_notation(value, marks, form):
    assert Notation().number(form.format(f"{value:,}".translate(str.maketrans(",.", marks)))) == value


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.sampled_from(["%Y/%m/%d", "%d.%m.%y", "%d %B %Y", "%b-%d-%Y"]))
def test_a_date_reads_back_in_any_plain_spelling(day, form):
    assert Notation().day(day.strftime(form) + " 09:30") == day


@pytest.mark.recorded
@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("fidelity-positions-2026.csv", "AAPL"),
        ("fidelity-statement-2019.csv", "ROBO AAPL V"),
        ("ghostfolio-activities.csv", "MSFT"),
        ("ghostfolio-export.json", "MSFT"),
        ("ibkr-flex-trades.csv", "VTI"),
        ("merrill-holdings-2026.csv", "XYZ"),
        ("schwab-all-accounts-2020.csv", "FNDA SCHA"),
        ("schwab-positions-2019.csv", "BND VTI UVXY"),
        ("schwab-positions-2025-header.csv", "SCHB"),
        ("ticker.yaml", "NET TEAM ESTC ABNB ARKW"),
        ("vanguard-download-2019.csv", "VT VWO VOO VTI"),
        ("yahoo-portfolio-2021.csv", "O1E.F JNJ.F OCA SFOR.L CTXR ZOM"),
        ("yahoo-portfolio-watch-rows-2021.csv", "LHA.DE MELI AAPL NVDA AMZN ASML.AS"),
    ],
)
def test_real_exports_give_their_stocks_and_etfs(recordings, name, symbols):
    path = recordings / "data" / "watchlists" / name
    assert " ".join(symbols_in(path)) == symbols
    assert {row.security.symbol for row in read_broker_file(path).rows if row.security} <= set(symbols.split())
