import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.headlines import ACME, headline, listing, sifted, stories
from tickerbrief.domain.market import FundHolding
from tickerbrief.text.company_names import short_name

BANK = listing("HBK", "Harbourside Bank Corporation")
FUND = listing("VOO", "Vanguard S&P 500 ETF", "etf")


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("The Home Depot, Inc.", "Home Depot"),
        ("Amazon.com, Inc.", "Amazon"),
        ("Merck & Co., Inc.", "Merck"),
        ("Alibaba Group Holding Limited", "Alibaba"),
        ("Ørsted A/S", "Ørsted"),
        ("Leonardo S.p.a.", "Leonardo"),
        ("PT Waskita Karya (Persero) Tbk", "Waskita Karya"),
        ("TESCO PLC ORD 6 1/3P", "TESCO"),
        ("Eli Lilly and Company", "Eli Lilly"),
        ("", "X"),
    ],
)
def test_a_short_name_has_no_legal_form(name, short):
    assert short_name(listing("X", name)) == short


@pytest.mark.parametrize(
    ("symbol", "name", "title"),
    [
        ("XOM", "Exxon Mobil Corporation", "ExxonMobil opens a lab"),
        ("XOM", "Exxon Mobil Corporation", "Exxon’s lab opens"),
        ("PG", "The Procter & Gamble Company", "P&G opens a lab"),
        ("PG", "The Procter & Gamble Company", "Procter and Gamble opens a lab"),
        ("DIS", "The Walt Disney Company", "Disney opens a lab"),
        ("LLY", "Eli Lilly and Company", "Lilly opens a lab"),
        ("MCD", "McDonald's Corporation", "McDonalds opens a lab"),
        ("KO", "The Coca-Cola Company", "Coca Cola opens a lab"),
        ("ORSTED.CO", "Ørsted A/S", "Orsted opens a lab"),
        ("NESN.SW", "Nestlé S.A.", "Nestle opens a lab"),
        ("NKE", "NIKE, Inc.", "Broker Praises Nike Lab"),
        ("NIO", "NIO Inc.", "Nio opens a lab"),
        ("CL", "Colgate-Palmolive Company", "Colgate opens a lab"),
        ("SAN", "Banco Santander, S.A.", "Santander opens a branch"),
        ("MKS.L", "Marks and Spencer Group plc", "M&S opens a lab"),
        ("DHI", "D.R. Horton, Inc.", "DR Horton opens a lab"),
        ("YUM", "Yum! Brands, Inc.", "Yum Brands opens a lab"),
        ("EA", "Electronic Arts Inc.", "EA opens a lab"),
        ("AMD", "Advanced Micro Devices, Inc.", "AMD opens a lab"),
        ("T", "AT&T Inc.", "AT&amp;T opens a lab"),
        ("BRK-B", "Berkshire Hathaway Inc.", "Berkshire opens a lab"),
        ("PANW", "Palo Alto Networks, Inc.", "Palo Alto opens a lab"),
        ("ON", "ON Semiconductor Corporation", "Chipmaker (NASDAQ:ON) opens a lab"),
        ("NOW", "ServiceNow, Inc.", "$NOW opens a lab"),
        ("COST", "Costco Wholesale Corporation", "COST stock slips"),
        ("TGT", "Target Corporation", "Target Opens A Lab"),
        ("TGT", "Target Corporation", "Shoppers return to Target after a makeover"),
        ("V", "Visa Inc.", "Cafe Owners Sue Visa Over Fees"),
        ("BABA", "Alibaba Group Holding Limited", "BABA slips in New York"),
    ],
)
def test_names_are_derived_from_the_listing(symbol, name, title):
    assert stories(title, of=listing(symbol, name))


@pytest.mark.parametrize(
    ("symbol", "name", "title"),
    [
        ("BABA", "Alibaba Group Holding Limited", "Baba Rahim wins a poetry prize"),
        ("NOW", "ServiceNow, Inc.", "Refinance NOW, lenders urge"),
        ("ON", "ON Semiconductor Corporation", "Rate Cuts Are ON Again"),
        ("V", "Visa Inc.", "A V-shaped recovery is under way"),
        ("V", "Visa Inc.", "Student visa queues lengthen"),
        ("V", "Visa Inc.", "New Student Visa Queues Lengthen"),
        ("V", "Visa Inc.", "Visa rules tighten for students"),
        ("COST", "Costco Wholesale Corporation", "The Hidden COST Of Cheap Flights"),
        ("TGT", "Target Corporation", "Broker Lifts Bolt Price Target"),
        ("TGT", "Target Corporation", "Hackers Target Regional Lenders"),
        ("AAPL", "Apple Inc.", "Frost ruins the apple harvest"),
        ("AI", "C3.ai, Inc.", "Artificial Intelligence (AI) spending slows"),
        ("GM", "General Motors Company", "General strike shuts ports"),
        ("MS", "Morgan Stanley", "Morgan Reyes wins a marathon"),
        ("BAC", "Bank of America Corporation", "Bank of Norland holds rates"),
        ("META", "Meta Platforms, Inc.", "Metals rally in Asia"),
        ("SAP.DE", "SAP SE", "Tariffs Sap Demand"),
        ("PM", "Philip Morris International Inc.", "PM calls an election"),
        ("UEC", "Uranium Energy Corp.", "Uranium prices climb"),
        ("ROAD", "Construction Partners, Inc.", "Construction spending falls"),
        ("SPGI", "S&P Global Inc.", "Why the S&P 500 fell"),
    ],
)
def test_a_word_that_looks_like_the_name_or_ticker_is_not_the_company(symbol, name, title):
    assert not stories(title, of=listing(symbol, name))


@pytest.mark.parametrize(
    "title",
    [
        "Forget Acme: this welder is the better bet",
        "Bolt takes on Acme with a cheaper arm",
        "Bolt is now worth more than Acme",
        "Acme-backed Sprocket raises new money",
        "Former Acme engineer founds a bakery",
        "Acme co-founder opens a bakery",
        "Acme, Bolt veteran leaves Cog",
        "An Acme And Bolt Peer Hits A High",
        "Acme supplier Cog warns on demand",
        "Stocks to watch: Acme, Bolt and Cog",
        "Bolt, Cog, Acme and Dynamo Shares Are Falling",
        "Dow futures slip as oil climbs; Acme rises",
        "Bolt stock falls after Acme earnings",
        "A look at Bolt (BOLT) after Acme deal",
        "Acme Health (ACMH) opens a clinic",
        "Acme Industries names a new chief",
    ],
)
def test_a_company_named_in_passing_is_off_topic(title):
    assert [dropped.reason for dropped in sifted(title).dropped] == ["off topic"]


@pytest.mark.parametrize(
    "title",
    [
        "Bolt signs a supply deal with Acme",
        "Bolt, Acme and Cog sued over patents",
        "Acme Buys Abacus (ABCS) For Its Sensors",
        "Tech stocks today: Bolt unveils a drone, Acme recalls its arms",
        "Is Acme a buy?",
        "Acme focused on services as orders slow",
    ],
)
def test_a_subject_or_a_party_is_on_topic(title):
    assert stories(title)


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Harbourside upgrades Bolt to overweight", False),
        ("Harbourside cuts its price target on Bolt", False),
        ("Oil could double, Harbourside says", False),
        ("Harbourside strategists see a weaker dollar", False),
        ("Harbourside says it will close ten branches", True),
        ("Broker raises price target on Harbourside", True),
        ("Harbourside profit beats estimates", True),
    ],
)
def test_a_bank_commenting_on_others_is_not_the_subject(title, kept):
    assert bool(stories(title, of=BANK)) is kept


def test_aliases_add_brands_and_rule_out_lookalikes():
    titles = ("RoboMop sells out in Norway", "Acme Foods recalls its pies")
    assert [story.title for story in stories(*titles, aliases=["robomop", "not Acme Foods"])] == [titles[0]]
    assert [story.title for story in stories(*titles)] == [titles[1]]


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Vanguard sued over retirement plan fees", False),
        ("Vanguard names a new CEO", False),
        ("Three S&P 500 stocks to buy for income", False),
        ("Vanguard S&P 500 ETF cuts its fee", True),
        ("VOO draws record inflows", True),
        ("S&P 500 closes at a record", True),
        ("Acme recalls its welding arms", True),
        ("Bolt recalls its drones", False),
    ],
)
def test_a_funds_news_is_its_index_and_large_holdings_not_its_issuer(title, kept):
    holdings = [FundHolding("ACME", ACME.name, 7.5), FundHolding("BOLT", "Bolt Inc.", 1.0)]
    assert bool(stories(title, of=FUND, holdings=holdings)) is kept


@pytest.mark.parametrize(
    ("name", "kept", "dropped"),
    [
        ("SPDR Gold Shares", "Gold falls for a third day", "State Street is fined"),
        ("Energy Select Sector SPDR Fund", "Energy stocks rise with oil", "Bolt sells an energy drink"),
        ("iShares Russell 2000 ETF", "Russell 2000 hits a high", "BlackRock buys a port"),
        ("Invesco QQQ Trust", "Nasdaq 100 enters a correction", "Invesco reports results"),
    ],
)
def test_what_a_fund_tracks_comes_from_its_name(name, kept, dropped):
    assert [story.title for story in stories(kept, dropped, of=listing("FUND", name, "etf"))] == [kept]


def test_the_daily_report_on_what_a_fund_tracks_is_a_price_move():
    [story] = stories("Gold edges higher as the dollar weakens", of=listing("FUND", "SPDR Gold Shares", "etf"))
    assert story.kind == "move"


def test_old_and_undated_headlines_are_dropped_and_counted():
    result = sifted(
        headline("Acme recalls its arms", hours_ago=4 * 365 * 24),
        headline("Acme opens a plant", hours_ago=None),
        headline("Acme wins a prize", hours_ago=-24 * 30),
        "Acme hires welders",
    )
    assert [dropped.reason for dropped in result.dropped] == ["old", "undated", "undated"]
    assert [story.title for story in result.stories] == ["Acme hires welders"]


WORDS = st.sampled_from(
    [
        "Acme",
        "ACME",
        "(ACME)",
        "@",
        "CEO",
        "beats",
        "misses",
        "buys",
        "Bolt,",
        "and",
        ";",
        "?",
        "$1bn",
        "not",
        "İ",
        "ß",
        "\\",
        "(",
        "[",
        "stock",
    ]
)


@given(st.lists(st.lists(WORDS | st.text(max_size=4), max_size=9).map(" ".join), max_size=6, unique=True))
def test_every_headline_is_kept_or_dropped_once_whatever_the_order(titles):
    result = sifted(*titles)
    kept = [title for story in result.stories for title in (story.title, *story.also)]
    assert sorted(kept + [dropped.title for dropped in result.dropped]) == sorted(titles)
    assert stories(*reversed(titles)) == result.stories


@given(st.text(max_size=12), st.text(max_size=6), st.sampled_from(["stock", "etf"]))
def test_any_name_or_alias_is_text_and_matches_no_stranger(name, alias, kind):
    assert not stories("Zzyzx qwv", of=listing("ACME", name, kind), aliases=[alias])
