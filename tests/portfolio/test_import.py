import pytest

POSITIONS = "Positions as of 2026-02-03\n\nSymbol,Quantity,Value,Cost Basis\nACME,6,6000,5000\nACME,4,4000,4000\n"
TRADES = "Date,Action,Symbol,Quantity,Price,Fee\n"


def test_positions_are_as_of_their_date_so_only_later_splits_apply(book, file, held):
    book("import", file(POSITIONS))
    assert held() == {"ACME": (100, 9000)}
    book("import", file(POSITIONS.replace("02-03", "02-10")))
    assert held() == {"ACME": (10, 9000)}


def test_positions_replace_what_came_before_and_keep_what_came_after(book, file, held):
    book("deposit 9999 --date 2026-01-05")
    book("buy BOLT 3 --price 50 --date 2026-01-05")
    book("buy ACME 1 --price 100 --date 2026-02-20")
    book("import", file(POSITIONS + "Cash & Cash Investments,--,700,--\n"))
    assert (held(), book("show")["cash"]) == ({"ACME": (101, 9100)}, 600)


def test_another_brokers_holdings_can_be_kept(book, file, held):
    book("buy BOLT 3 --price 50 --date 2026-01-05")
    book("import --keep-others", file(POSITIONS))
    assert held() == {"ACME": (100, 9000), "BOLT": (3, 150)}


def test_an_undated_file_imported_again_later_does_not_undo_a_trade(book, file, held, monkeypatch):
    book("import", file("Symbol,Quantity,Cost Basis\nBOLT,10,400\n"))
    book("sell BOLT 5 --price 50")
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-27T09:00:00-05:00")
    assert book("import", file("symbol;quantity;cost basis\r\nbolt;10,0;400,00\r\n"))["entries"] == []
    assert held() == {"BOLT": (5, 200)}


def test_a_position_with_no_cost_has_none_until_it_is_given(book, file, held):
    book("import", file("Symbol,Quantity\nBOLT,10\n"))
    assert held() == {"BOLT": (10, None)}
    assert "book correct 1 --amount" in book("show")["gaps"][0]["reason"]
    book("correct 1 --amount 420")
    assert held() == {"BOLT": (10, 420)}


def test_lots_in_pence_cost_pounds_and_what_cannot_be_held_is_listed(book, file, market):
    market.add("FUND", kind="MUTUALFUND")
    lots = "Symbol,Quantity,Purchase Price,Commission\nPUB.L,100,200,5\nPUB.L,100,300,\nBOLT,-5,50,\nFUND,1,9,\n"
    result = book("import", file(lots))
    assert [(entry["quantity"], entry["amount"], entry["currency"]) for entry in result["entries"]] == [
        (200, 505, "GBP")
    ]
    assert [each["line"] for each in result["skipped"]] == [4, 5]


def test_overlapping_trade_files_add_each_trade_once_and_twins_twice(book, file, held):
    january = "2026-01-05,Buy,BOLT,10,50,1\n" * 2
    book("import", file(TRADES + january))
    result = book("import", file(TRADES + "2026-02-05,Sell,BOLT,5,60,\n" + january))
    assert (len(result["entries"]), result["already_there"], held()) == (1, 2, {"BOLT": (15, 751.5)})


def test_an_import_neither_repeats_a_typed_trade_nor_undoes_a_correction(book, file, held):
    book("buy BOLT 10 --price 5 --date 2026-01-05")
    book("correct 1 --price 50")
    trades = file(TRADES + "2026-01-05,Buy,BOLT,10,50,\n2026-01-06,Buy,BOLT,99,50,\n")
    book("import", trades)
    book("correct 3 --quantity 9")
    assert book("import", trades)["entries"] == []
    assert held() == {"BOLT": (19, 950)}


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (TRADES + "2026-01-05,Buy,ACME,10,1000,\n", None),
        (TRADES + "2026-01-05,Buy,ACME,100,100,\n", "near $1,000.00 on Mon 5 Jan 2026"),
        (TRADES + "2026-01-05,Buy,PUB.L,100,25,\n", "not 25.00p; check entry 1"),
        ("Symbol,Quantity,Last Price\nACME,100,119\n", None),
        ("Symbol,Quantity,Last Price\nACME,10,1000\n", "near $120.00"),
    ],
)
def test_a_file_whose_prices_are_not_of_their_day_is_queried(book, file, text, doubt):
    assert [doubt in gap["reason"] for gap in book("import", file(text))["gaps"]] == ([True] if doubt else [])


def test_one_days_trades_may_be_listed_in_any_order(book, file, held):
    book("import", file(TRADES + "2026-01-05,Sell,BOLT,4,60,\n2026-01-05,Buy,BOLT,10,50,\n"))
    assert held() == {"BOLT": (6, 300)}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2026-01-06,Sell,BOLT,11,50,", "The sale of 11 BOLT"),
        ("2027-01-06,Buy,BOLT,1,50,", "2027-01-06 is in the future"),
        ("2026-01-06,Buy,BOLT,1,,", "The trade in BOLT has no price"),
        (",Buy,BOLT,1,50,", "The row has no date"),
    ],
)
def test_one_bad_row_refuses_the_whole_file_by_line(refused, file, row, message):
    assert f"broker.csv, line 3: {message}" in refused("import", file(f"{TRADES}2026-01-05,Buy,BOLT,10,50,\n{row}\n"))


def test_an_export_rebuilds_the_same_book_even_sorted_and_saved_with_semicolons(book, cli, file, tmp_path, monkeypatch):
    book("import", file(POSITIONS))
    for command in ("deposit 1000", "buy BOLT 1.5 --price 5", "correct 3 --price 50.25", "dividend BOLT 2", "void 5"):
        book(command)
    exported, log, cash = cli("book", "export").out, book("log"), book("show")["cash"]
    assert book("import", file(exported))["entries"] == []

    monkeypatch.setenv("TICKERBRIEF_HOME", str(tmp_path / "another"))
    header, *rows = exported.replace(",", ";").replace(".", ",").splitlines()
    book("import", file("\n".join(["My book", "", header.upper(), *reversed(rows)])))
    assert (book("log"), book("show")["cash"]) == (log, cash)


def test_an_export_holds_no_formula(book, cli, file):
    header = cli("book", "export").out
    book("import", file(header + "1,2026-01-05,deposit,,,,,5,USD,,=1+1\n"))
    assert cli("book", "export").out.endswith(",'=1+1,main,,,\n")
