"""Claims as analysts' notes make them. ACME is the listing of test_claims.py; its fiscal year ends in September.

BOLT closed at $55: +10% on the day and +25% this year. The index is −1% on the day and +4% this year.
"""

import random
from datetime import date, timedelta

import pytest

from tests.histories import FETCHED
from tests.verify.listing import listing
from tickerbrief.domain.financials import Financials, Period
from tickerbrief.verify.claims.checking import Background, check_text
from tickerbrief.verify.claims.fiscal_periods import named_periods, periods_meant
from tickerbrief.verify.claims.mentions import mentions_in

ACME = listing()
BOLT = listing("BOLT", closes=[44] * 298 + [50, 55])
FUND = listing("FUND", closes=[99] * 298 + [104, 102.96])
QUARTERS = (
    Period(date(2024, 10, 1), date(2024, 12, 31), 800e6, 80e6, 0.98),
    Period(date(2025, 7, 1), date(2025, 9, 30), 750e6, 70e6, None, derived=True),
    Period(date(2025, 10, 1), date(2025, 12, 31), 920e6, 112e6, 1.37),
)
YEARS = (
    Period(date(2023, 10, 1), date(2024, 9, 30), 2.5e9, 240e6, 2.93),
    Period(date(2024, 10, 1), date(2025, 9, 30), 3.1e9, 300e6, 3.66),
)
BACKGROUND = Background({"S&P 500": FUND}, {"ACME": Financials("USD", QUARTERS, YEARS, FETCHED)}, frozenset({"zorb"}))


def verdicts(text):
    return [sentence.verdict for sentence in check_text(text, ACME, [BOLT], BACKGROUND)]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Revenue for the December quarter was {}.", "$920 million", "$800 million"),
        ("Revenue was $3.1 billion in {}.", "fiscal 2025", "fiscal 2024"),
        ("Q1 FY26 sales {} 15% from a year earlier.", "rose", "fell"),
        ("In the latest quarter, {} was $112 million.", "net income", "revenue"),
        ("Q1 profit was $112 million, or $1.37 a share, against $80 million, or {}, a year ago.", "$0.98", "$1.37"),
        ("Revenue and net income in fiscal 2025 were {}.", "$3.1 billion and $300 million", "$300 million and $3.1B"),
        ("Last quarter was good. EPS rose to $1.37 from {} in the year-ago period.", "$0.98", "$1.18"),
        ("Quarterly revenue was $920 million. That was up {} from a year ago.", "15%", "25%"),
        ("Revenue {} in fiscal 2025.", "increased", "decreased"),
        ("Revenue growth was {} in the December quarter.", "15%", "5%"),
        ("Q1 sales were $920 million. Its profit margin is {}.", "12.3%", "21.3%"),
        ("Revenue was {}.", "$3.1 billion", "$4.4 billion"),
        ("On January 29, Acme reported Q1 EPS of {}.", "$1.37", "$1.73"),
        ("Sales in the December 2025 quarter were 15% {} the prior year.", "above", "below"),
        ("Acme fell {} than the S&P 500 today.", "more", "less"),
        ("Acme has lost 16.7% and Bolt has gained {} this year.", "25%", "35%"),
        ("Bolt has beaten the S&P 500 this year, {} versus 4%.", "25%", "35%"),
        ("Acme is down 16.7% this year. That is behind the S&P 500, which gained {}.", "4%", "8%"),
        ("**Fiscal 2025**\n\n- EPS: $3.66 (FY2024: {})", "$2.93", "$3.33"),
        ("FY25 sales were $3.1 billion. Net income was {}, 25% more than in fiscal 2024.", "$300M", "$400M"),
        ("Acme is down 16.7% this year and closed at $100 today. Bolt rose {} in the same period.", "25%", "10%"),
        ("It is above its 200-day average, which stands at {}.", "$94.88", "$84.88"),
        ("Acme fell 2% today, enough to {} Bolt.", "trail", "beat"),
        ("Rival Bolt closed at {}.", "$55", "$100"),
        ("Acme and Bolt closed at {}, respectively.", "$100 and $55", "$55 and $100"),
        ("Acme is down 16.7% this year, while Bolt has gained {}.", "25%", "35%"),
        ("Acme has {} Bolt this year.", "underperformed", "outperformed"),
        ("Acme is down 16.7% this year. Bolt has fared {}.", "better", "worse"),
        ("Acme trails Bolt this year, which is up {}.", "25%", "35%"),
        ("Acme fell 2% today, compared with a {} drop for the S&P 500.", "1%", "3%"),
        ("This year it has lagged the market, losing 16.7% while the S&P 500 gained {}.", "4%", "8%"),
        ("Acme has lagged the S&P 500 by {} percentage points this year.", "20.7", "12.7"),
        ("While the S&P 500 fell 1% today, the stock fell {}.", "2%", "1%"),
        ("The S&P 500 fell 1% today. The stock closed at {}.", "$100", "$102.96"),
        ("We think the market is wrong. If it falls, we will buy. The RSI is {}.", "30", "60"),
        ("Zorb remains a weak spot. The stock closed at {}.", "$100", "$120"),
        ("Its 52-week high of $125 was set in {}.", "January", "July"),
        ("Watch the 50-day average, now at {}.", "$115.02", "$105.02"),
        ("- YTD return: -16.7% (S&P 500: {})", "+4%", "+6%"),
        ("1. **RSI:**\n   - Current value: {}", "30.4", "50.4"),
        ("#### 4. **Bollinger Bands**\n- **Bollinger Middle Value**: {}", "105.81", "98.49"),
        ("- Bollinger Bands: middle {}", "105.81", "98.49"),
        ("Indicator | Value | Note\n---|---|---\n50 SMA | {} | Sell on a close below $90", "115.02", "105.02"),
        ("| | Acme | Bolt |\n|-|-|-|\n| Price | $100 | {} |", "$55", "$100"),
        ("| Year | Revenue ($bn) | EPS |\n|-|-|-|\n| FY2025 | 3.1 | {} |", "3.66", "2.93"),
        ("## Q1 FY2026\n\n- Net income: {}", "$112 million", "$80 million"),
    ],
)
def test_it_tells_a_right_claim_from_a_wrong_one(text, right, wrong):
    assert [verdicts(text.format(words))[-1] for words in (right, wrong)] == ["verified", "contradicted"]


@pytest.mark.parametrize("figure", ["$920 million", "$500 million"])
@pytest.mark.parametrize(
    "text",
    [
        "Anvil revenue was {} in the latest quarter.",
        "Revenue from China was {} in the latest quarter.",
        "In anvils, its revenue was {} in the latest quarter.",
        "Underlying revenue was {} in the latest quarter.",
        "Cost of sales was {} in the latest quarter.",
        "In July, Acme reported Q1 revenue of {}.",
        "On January 30, 2025, Acme reported Q1 revenue of {}.",
        "Adjusted revenue was {} in the latest quarter.",
        "We expect revenue of {} in the December quarter.",
        "Revenue was {} in the first quarter of fiscal 2019.",
        "Bolt's revenue was {} in the latest quarter.",
    ],
)
def test_a_figure_that_is_not_the_reported_total_is_not_judged(text, figure):
    assert verdicts(text.format(figure)) == ["unverifiable"]


@pytest.mark.parametrize("price", ["$90", "$110"])
@pytest.mark.parametrize(
    "text",
    [
        "Sell on a close below {}.",
        "Wait for a close above {}.",
        "Provided the price is above {}, hold.",
        "Only a break below {} spoils the setup.",
        "A 10% decline takes the stock to {}.",
        "RSI above 70 means overbought.",
        "RSI values under 30 are generally viewed as oversold.",
        "Traders treat an RSI above 70 as overbought.",
        "Oversold is defined as an RSI under 30.",
    ],
)
def test_a_condition_an_instruction_or_a_definition_is_not_judged(text, price):
    assert verdicts(text.format(price)) == ["unverifiable"]


@pytest.mark.parametrize(
    "text",
    [
        "Acme fell 2% today, as did Bolt.",
        "Acme trails Bolt, up 25% this year.",
        "Revenue slowed to $920 million in the latest quarter.",
        "Acme is down 16.7% this year, while the S&P 500 fell 1%.",
    ],
)
def test_a_right_figure_does_not_vouch_for_what_is_said_with_it(text):
    assert verdicts(text) == ["unverifiable"]


def test_after_a_name_that_may_be_a_listing_only_a_matching_figure_is_judged():
    for claim, expected in {
        "closed at $100": "verified",
        "closed at $120": "unverifiable",
        "is above its 200-day average": "unverifiable",
    }.items():
        assert verdicts(f"Zorblax has new owners. The stock {claim}.")[-1] == expected


def test_an_index_has_no_level_though_its_fund_has_a_price():
    assert verdicts("The S&P 500 closed at 102.96.") == verdicts("The S&P 500 closed at 6,900.") == ["unverifiable"]


def test_a_fiscal_quarter_is_found_whichever_month_ends_the_year():
    rng = random.Random(1)
    for _ in range(100):
        month, quarter, drift = rng.randint(4, 12), rng.randint(1, 4), timedelta(rng.randint(-4, 4))
        firsts = (divmod(2024 * 12 + month + 3 * n, 12) for n in range(-4, 9))
        ends = [date(year, index + 1, 1) - timedelta(1) + drift for year, index in firsts]
        quarters = tuple(Period(end - timedelta(90), end) for end in ends)
        filed = Financials("USD", quarters, (Period(ends[4], ends[8]),), FETCHED)
        name = rng.choice(["q{} fy25", "fiscal q{} 2025", "q{} of fiscal 2025"]).format(quarter)
        ((_, named),) = named_periods(name)
        assert periods_meant(named, filed) == [quarters[4 + quarter]], (month, name)


def test_what_a_text_mentions():
    found = mentions_in("Zorb is new. Peer Bank of Zembla rose 2%, ahead of the S&P 500. Sales grew.", ACME.snapshot)
    assert found.names.index("Bank of Zembla") < found.names.index("Zorb")
    assert (found.indexes, found.accounts) == (("S&P 500",), True)
    assert not mentions_in("Acme closed at $100.", ACME.snapshot).accounts
