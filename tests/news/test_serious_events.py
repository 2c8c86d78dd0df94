import pytest

from tests.headlines import filing, headline, listing, stories
from tickerbrief.analysis.filings import describe, form4_line
from tickerbrief.news.events import serious_events


def events(*items, filings=(), **options):
    found = serious_events(stories(*items, **options), describe(filings, ()))
    return [(story and story.kind, filed and filed.items) for story, filed in found]


def twice(title):
    return headline(title, "Harbour Wire"), headline(title, "Daily Ledger")


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Acme CEO Ruiz to step down in May", "ceo_change"),
        ("Acme names Dana Voss CEO", "ceo_change"),
        ("Acme appoints former Bolt executive Dana Voss as chief executive", "ceo_change"),
        ("Dana Voss to become the next CEO of Acme", "ceo_change"),
        ("Ruiz resigns as Acme chief executive", "ceo_change"),
        ("Acme ousts CEO after board review", "ceo_change"),
        ("Acme says CEO Ruiz will retire", "ceo_change"),
        ("Acme shares fall as CEO abruptly resigns", "ceo_change"),
        ("Bolt to acquire Acme in $900 million deal", "takeover"),
        ("Bolt to buy Acme for $4 billion in cash and stock deal", "takeover"),
        ("Acme agrees to be acquired by Bolt", "takeover"),
        ("Acme to go private in $3 billion buyout", "takeover"),
        ("Acme rejects takeover bid from Bolt", "takeover"),
        ("Acme and Bolt agree to merge", "takeover"),
        ("Acme buys Bolt for $11 billion", "takeover"),
        ("Bolt buys Acme for $900 million", "takeover"),
        ("Acme agrees to $5 billion sale to Bolt", "takeover"),
        ("Bolt clinches $20 billion Acme takeover", "takeover"),
        ("US imposes new export curbs on Acme robots", "regulator"),
        ("Ruiz out as Acme CEO", "ceo_change"),
        ("Acme CFO Dana Voss promoted to CEO", "ceo_change"),
        ("Acme cuts outlook, says it may close plants", "guidance"),
        ("Acme cuts full-year guidance", "guidance"),
        ("Acme beats estimates, raises annual forecast", "guidance"),
        ("Acme withdraws 2026 outlook on tariff risks", "guidance"),
        ("Acme issues profit warning", "guidance"),
        ("SEC charges Acme with misleading investors", "regulator"),
        ("EU fines Acme over repair rules", "regulator"),
        ("Acme fined $90 million by UK watchdog", "regulator"),
        ("Justice Department opens antitrust probe into Acme", "regulator"),
    ],
)
def test_a_serious_event_needs_two_publishers(title, kind):
    assert events(*twice(title)) == [(kind, None)]
    assert events(headline(title, "Harbour Wire"), headline(f"Update: {title}", "Harbour Wire")) == []


@pytest.mark.parametrize(
    "title",
    [
        "Acme CEO says demand is strong",
        "Acme CEO sells shares",
        "Acme CEO may step down",
        "Acme CEO says he will not step down",
        "Activist urges Acme to replace CEO",
        "Bolt CEO steps down after losing Acme contract",
        "Bolt names Acme executive as CEO",
        "Acme names Bolt CEO to its board",
        "Acme names new CEO of its drone unit",
        "Acme India CEO resigns",
        "Acme CFO resigns",
        "Acme's new CEO unveils a turnaround plan",
        "Acme CEO leaves door open to price rises",
        "Acme CEO fires back at critics",
        "Acme in talks to acquire Bolt",
        "Bolt weighs bid for Acme, sources say",
        "Acme to acquire 10% stake in Bolt",
        "Bolt buys $2 billion stake in Acme",
        "Acme to buy $5 billion of chips from Bolt",
        "Acme to buy 300 trucks from Bolt",
        "Acme to buy back $5 billion of stock",
        "Acme to acquire Sprocketeer for $40 million",
        "Acme completes $3 billion acquisition of Bolt",
        "Acme offers buyouts to staff",
        "Time to buy Acme",
        "Broker cuts Acme forecast",
        "Analyst raises Acme price target on strong outlook",
        "Acme supplier cuts guidance",
        "Acme falls after Bolt cuts guidance",
        "Acme reaffirms guidance",
        "FTC drops probe into Acme",
        "FDA approves Acme's robot",
        "Senators urge FTC to investigate Acme",
        "Law firm announces investigation of Acme on behalf of shareholders",
        "Stocks today: Acme to acquire Bolt",
        "Acme hires former Bolt CEO as adviser",
        "Acme CEO leaves for Norland with trade delegation",
        "Acme picks Leeds for new plant, CEO Ruiz says",
        "Acme chief scientist quits",
        "Acme CEO retires old robot line",
        "Acme CEO calls export controls a failure",
        "Judge blocks FTC probe of Acme",
        "Acme to buy Sprocketeer",
        "Acme buys $2 billion of bitcoin",
        "Acme bids for $2 billion rail contract",
        "Acme opposes Bolt-Cog merger",
        "Acme cuts prices as outlook darkens",
        "Acme raises forecast for global robot demand",
        "Acme outlook cut to negative by Northgate",
        "EU orders 200 robots from Acme",
        "Acme fined $50,000 over parking",
        "Acme stock jumps on DOJ's Bolt probe",
    ],
)
def test_rumours_small_deals_and_other_peoples_events_are_not_serious(title):
    assert events(*twice(title)) == []


def test_a_brands_chief_is_not_the_companys_but_a_known_leader_is():
    aliases = ["RoboMop", "Lena Ruiz"]
    assert events(*twice("RoboMop CEO steps down"), aliases=aliases) == []
    assert events(*twice("Lena Ruiz to step down"), aliases=aliases) == [("ceo_change", None)]


def test_a_holdings_event_is_not_the_funds():
    fund = listing("VOO", "Vanguard S&P 500 ETF", "etf")
    assert events(*twice("S&P 500 slips as Acme CEO steps down"), of=fund) == []


def test_an_event_that_broke_before_the_window_is_not_raised_by_a_rehash():
    broke = headline("Acme CEO Ruiz to step down", hours_ago=8 * 24)
    assert events(*twice("Acme names Dana Voss CEO"), broke) == []


def test_a_purchase_of_no_stated_size_is_serious_once_an_8k_or_another_title_shows_its_size():
    title = "Acme to acquire Sprocketeer"
    assert events(title, filings=[filing(items="1.01")]) == [("takeover", ("1.01",))]
    assert events(title, "Acme buys Sprocketeer for $6 billion") == [("takeover", None)]


def test_one_publisher_and_its_8k_are_one_event():
    assert events("Acme names Dana Voss CEO", filings=[filing(items="5.02 9.01")]) == [("ceo_change", ("5.02", "9.01"))]


@pytest.mark.parametrize(
    ("title", "filed"),
    [
        ("Acme names Dana Voss CEO", filing(items="2.02")),
        ("Acme names Dana Voss CEO", filing(items="5.02", days_ago=20)),
        ("Acme CEO may step down", filing(items="5.02")),
        ("Acme hires welders", filing(items="5.02")),
    ],
)
def test_an_8k_backs_only_a_firm_story_of_its_own_kind_and_week(title, filed):
    assert events(title, filings=[filed]) == []


def test_a_serious_8k_is_an_event_alone_or_with_its_story():
    assert events(filings=[filing(items="4.02")]) == [(None, ("4.02",))]
    assert events("Acme files for bankruptcy", filings=[filing(items="1.03")]) == [("distress", ("1.03",))]


def test_filings_are_put_in_plain_words_most_serious_first():
    forms = [
        filing("4"),
        filing("SCHEDULE 13G/A"),
        filing("10-Q"),
        filing("144"),
        filing(items="9.01 2.02 4.02", days_ago=3),
    ]
    assert [(each.weight, each.text) for each in describe(forms, ())] == [
        ("serious", "8-K: past accounts can no longer be relied on; results"),
        ("notable", "10-Q: quarterly report"),
        ("routine", "13G (amended): large passive stake"),
        ("routine", "Form 4: insider transaction"),
    ]


@pytest.mark.parametrize("form", ["8-K", "8-K/A", "10-K", "20-F", "6-K", "DEF 14A", "SC 13D", "SC 13G/A", "13F-HR/A"])
def test_each_form_that_matters_is_described(form):
    assert ": " in describe([filing(form)], ())[0].text


def test_a_filing_is_new_by_its_accession_number_not_its_date():
    late, seen = filing(days_ago=3, accession="late"), filing(accession="seen")
    assert {each.accession: each.new for each in describe([late, seen], {"seen"})} == {"late": True, "seen": False}


def test_new_form_4s_are_one_line_linked_to_the_latest():
    forms = [filing("4", days_ago=2), filing("4/A", days_ago=1), filing("4", accession="seen"), filing("10-K")]
    line = form4_line(describe(forms, {"seen"}))
    assert (line.text, line.url) == ("2 insider transaction reports (Form 4)", forms[1].url)
    assert form4_line(describe(forms[2:], {"seen"})) is None
