import csv
import io
import re
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.portfolio.broker_files import FILES
from tickerbrief.analysis.ledger import cash_moved
from tickerbrief.bundled import BUNDLED
from tickerbrief.portfolio.broker_rows import Context, trades_from
from tickerbrief.workspace.importers.broker_file import read_broker_file
from tickerbrief.workspace.importers.layouts import load_layouts
from tickerbrief.workspace.importers.rows import Money, Row, Security
from tickerbrief.workspace.importers.sheets import Sheet, read_sheet

LAYOUTS = load_layouts([BUNDLED / "knowledge"])
NUMBER = re.compile(r"-?\d+([.,]\d+)?")
OWN = """\
Corner Bank:
  account: corner
  header: [Booked, Kind, Paper]
  holds: trades
  dates: day-first
  columns: {date: Booked, action: Kind, symbol: Paper, amount: Sum}
  within: {Text: '(?P<quantity>\\d+) at (?P<price>[\\d.]+)'}
  actions: {buy: ^acquired}
"""


def cells_of(text):
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text.splitlines()[0] else ","))
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def saved_on_windows(text, path, separator, encoding):
    """As a European spreadsheet saves it: padded rows, decimal commas, no trailing zeros and no needless quotes."""
    rows = [
        [f"{float(cell.replace(',', '.')):.10g}".replace(".", ",") if NUMBER.fullmatch(cell) else cell for cell in row]
        for row in cells_of(text)
    ]
    with path.open("w", encoding=encoding, newline="") as saved:
        csv.writer(saved, delimiter=separator).writerows(rows)


def saved_as_workbook(text, path):
    def typed(cell):
        if re.fullmatch(r"\d{4}-\d\d-\d\d( [\d:]+)?", cell):
            return datetime.fromisoformat(cell)
        return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else cell or None

    workbook = Workbook()
    sheet = workbook.create_sheet("After an empty sheet")
    for row in cells_of(text):
        sheet.append([typed(cell) for cell in row])
    workbook.save(path)


def said_by(sheet):
    read = read_broker_file(sheet, LAYOUTS)
    rows = [(row.action, row.security, row.date, row.quantity, row.price, row.amount, row.fees) for row in read.rows]
    return rows, read.layouts, read.as_of


@pytest.mark.parametrize("layout", FILES)
def test_a_brokers_file_gives_its_shares_cost_and_cash(book, abroad, file, layout):
    text, expected = FILES[layout]
    result, shown = book("import", file(text)), book("show")
    held = {each["symbol"]: (each["quantity"], each["cost"]) for each in shown["positions"]}
    assert (result["account"], held, shown["cash"]) == expected
    assert (layout in result["layouts"], result["gaps"]) == (True, [])


def test_every_known_layout_has_a_file():
    read = {name for text, _ in FILES.values() for name in said_by(Sheet(text, ".csv"))[1]}
    assert read == {layout.name for layout in LAYOUTS.known if layout.holds != "names"}


@pytest.mark.parametrize("layout", FILES)
def test_a_file_says_the_same_after_a_spreadsheet_saved_it(tmp_path, layout):
    text, _ = FILES[layout]
    saved_on_windows(text, tmp_path / "a.csv", ";", "cp1252")
    saved_on_windows(text, tmp_path / "b.txt", "\t", "utf-16")
    saved_as_workbook(text, tmp_path / "c.xlsx")
    for name in ("a.csv", "b.txt", "c.xlsx"):
        assert said_by(read_sheet(tmp_path / name)) == said_by(Sheet(text, ".csv")), name


def test_a_workbooks_three_decimals_are_not_thousands(tmp_path):
    saved_as_workbook("Symbol,Quantity\nBOLT,1.234\n", tmp_path / "a.xlsx")
    assert read_broker_file(read_sheet(tmp_path / "a.xlsx"), LAYOUTS).rows[0].quantity == Decimal("1.234")


@pytest.mark.parametrize(("name", "said"), [("a.xlsx", "cannot be opened"), ("a.xls", "neither text nor")])
def test_a_file_that_is_no_table_is_refused(refused, tmp_path, name, said):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0\x00\x00\x01")
    assert said in refused("import", tmp_path / name)


def test_the_reader_can_add_a_layout(book, file, home):
    (home / "knowledge").mkdir()
    (home / "knowledge" / "layouts.yaml").write_text(OWN)
    (entry,) = book("import", file("Booked,Kind,Paper,Text,Sum\n03/02/2026,Acquired,BOLT,4 at 50.00,202\n"))["entries"]
    assert [entry[key] for key in ("day", "quantity", "price", "fee", "account")] == ["2026-02-03", 4, 50, 2, "corner"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("dates:", "days:", "at days: there is no such field"),
        ("^acquired", "(acquired", "not a regular expression"),
        ("amount: Sum", "sum: Sum", "at columns.sum"),
        ("  header: [Booked, Kind, Paper]\n", "", "has no header"),
    ],
)
def test_a_mistake_in_a_layout_is_named(refused, file, home, old, new, said):
    (home / "knowledge").mkdir()
    (home / "knowledge" / "layouts.yaml").write_text(OWN.replace(old, new))
    assert re.search(f"layouts.yaml, line 1: .*{said}", refused("import", file("Symbol,Quantity\nBOLT,1\n")))


@given(
    st.sampled_from(["buy", "sell"]),
    st.integers(10, 500),
    st.decimals(5, 900, places=2),
    st.decimals(0, 20, places=2),
    st.sampled_from([("USD", Decimal(1)), ("EUR", Decimal("0.8")), ("JPY", Decimal(150))]),
)
def test_a_trade_moves_the_cash_that_the_broker_states_and_keeps_its_fee(action, quantity, price, fee, account):
    (currency, rate), sign = account, 1 if action == "buy" else -1
    amount, fees = Money((quantity * price + sign * fee) * rate, currency), (Money(fee * rate, currency),)
    row = Row(2, action, Security("BOLT"), date(2026, 1, 5), Decimal(quantity), Money(price, "USD"), amount, fees)
    (entry,) = trades_from([row], Context({}, lambda symbol, day: None, "USD"), date(2026, 2, 2), None)
    assert (cash_moved(entry), entry.fee or 0) == ((currency, -sign * amount.value), fee)
