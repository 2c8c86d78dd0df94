"""ACME closed at $100.00 on Thursday 2026-02-26: −2.00% on the day, +4.17% in five days, −20% in a month, −16.67% this
year and +66.67% in a year. Its averages are 115.02 (50-day) and 94.88 (200-day), its range 60.19 to 125, its RSI 30.4.
"""

import pytest

from tests.verify.listing import listing
from tickerbrief.verify.claims.checking import LONGEST_SENTENCE, check_text, worst

ACME = listing()


def verdicts(text, subject=ACME, others=()):
    return [sentence.verdict for sentence in check_text(text, subject, others)]


def verdict(text, subject=ACME, others=()):
    return worst(verdicts(text, subject, others))


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Acme closed at {} on Thursday.", "$100.00", "$100.10"),
        ("Acme closed at {}.", "100 dollars", "€100"),
        ("Acme closed at {}.", "100,00 USD", "100,00 GBP"),
        ("Acme closed at {} on February 26, 2026.", "$100", "$102.04"),
        ("The anvil maker {} 2% on the day.", "slid", "added"),
        ("Acme is up 4.2% {}.", "over five sessions", "this year"),
        ("Acme has lost {} of its value in a month.", "a fifth", "half"),
        ("The stock is up by {} in a year.", "two-thirds", "a quarter"),
        ("Shares eased {} on the session.", "200 basis points", "20 basis points"),
        ("The stock fell {} to $100 today.", "$2.04", "$4.02"),
        ("It is down 20% in a month and {} this year.", "16.7%", "66.7%"),
        ("It slipped 2% to $100, taking its year-to-date loss to {}.", "16.7%", "26.7%"),
        ("**YTD:** {}", "−16.7%", "+16.7%"),
        ("Close: 100.00 ({})", "-2.0%", "+2.0%"),
        ("Acme is an {} company.", "$8.2 billion", "$8.2 trillion"),
        ("Its market cap is roughly {} dollars.", "eight billion", "eight million"),
        ("The dividend yield is {}.", "1.4%", "0.014%"),
        ("The stock is valued at about {} times earnings.", "twenty-five", "twelve"),
        ("Acme keeps about {} cents of each dollar of sales as profit.", "12", "21"),
        ("Volume was {} shares.", "4,200,000", "4,200"),
        ("Volume was {} its average.", "more than twice", "far below"),
        ("The 50-day and 200-day averages are {}.", "$115.02 and $94.88", "$94.88 and $115.02"),
        ("The 52-week range is {}.", "$60.19–$125.00", "$70.19–$125.00"),
        ("Over the past year it has traded between $60.19 and {}.", "$125", "$152"),
        ("Acme, which makes the Anvil 3000, closed at {}.", "$100", "$120"),
        ("The Fortune 500 retailer has a P/E of {}.", "24.6", "42.6"),
        ("The stock is 20% {} its $125 52-week high.", "below", "above"),
        ("The stock is {} its 200-day average.", "above", "below"),
        ("The stock did not close above its {} average.", "50-day", "200-day"),
        ("Acme ($100) has lost its {}.", "50-day average ($115.02)", "200-day average ($94.88)"),
        ("The 200-day average is $94.88, {} the current price ($100).", "below", "comfortably above"),
        ("The shares are nearer their {}.", "52-week high than their low", "52-week low than their high"),
        ("The shares are {} their 52-week low.", "far from", "near"),
        ("With an RSI of 30, the stock is {}.", "nearly oversold", "overbought"),
        ("Acme {} in a month, losing 20%.", "plunged", "barely moved"),
        ("Acme {} on Thursday.", "did not rise", "did not fall"),
        ("The stock is {} than it was a year ago.", "higher", "lower"),
        ("Its P/E is {}, which suggests that buyers recall last year.", "24.6", "31"),
        ("The market currently values Acme at {}.", "$8.2 billion", "$12 billion"),
        ("Buyers pay {} for each dollar of earnings.", "$24.60", "$42.60"),
        ("Shareholders are paid {} a year in dividends.", "1.4%", "4.1%"),
        ("Of each dollar in revenue, roughly {} cents reaches the bottom line.", "12", "21"),
        ("Profit margins run at {}, which speaks to the economics of the business.", "12.3%", "21.3%"),
        ("Acme is hardly a bargain at {} times earnings.", "24.6", "42.6"),
        ("Its P/E of {} suggests high expectations for future growth.", "24.6", "42.6"),
        ("Acme's price of $100 {} the 200-day average of $94.88.", "comfortably clears", "trails"),
        ("The stock is worth about {} dollars.", "eight billion", "six hundred billion"),
        ("RSI-14 is {}.", "30", "50"),
        ("The shares peaked at {} during the past 52 weeks.", "$125", "$152"),
        ("The shares have ranged between $60.19 and {} over the last 52 weeks.", "$125", "$152"),
        ("From its 52-week low, the stock has risen {}.", "66%", "26%"),
        ("Any bounce would meet the 50-day average at {}.", "$115.02", "$105.02"),
        ("Dip buyers will have an eye on the 200-day average at {}.", "$94.88", "$84.88"),
        ("The stock is holding its {} average.", "200-day", "50-day"),
        (
            "With the 50-day at $115.02 and the 200-day at $94.88, the shorter one is {} the longer one.",
            "above",
            "below",
        ),
        ("The stock is 66.7% {} where it was a year ago.", "above", "below"),
        ("Thursday's close of $100 leaves the shares {} 16.7% for 2026.", "down", "up"),
        ("Acme took a {} hit on Thursday.", "2%", "5%"),
        ("Anvil 3 excitement could not stop a {} slide on Thursday.", "2%", "5%"),
        ("Anvil 3 and Skate 2 underpin a net margin of {}.", "12.3%", "21.3%"),
        ("Anvil 3 maker Acme fell {} on Thursday.", "2%", "5%"),
        ("Acme, one of the Magnificent 7, is down {} this year.", "16.7%", "26.7%"),
        ("Whatever the sector does, the stock closed at {}.", "$100", "$120"),
    ],
)
def test_it_tells_a_right_claim_from_a_wrong_one(sentence, right, wrong):
    assert (verdict(sentence.format(right)), verdict(sentence.format(wrong))) == ("verified", "contradicted")


# Each holds only figures that are right of something, or none.
@pytest.mark.parametrize(
    "sentence",
    [
        "Bolt closed at $100.",
        "Its nearest rival has a P/E of 24.6.",
        "The S&P 500 fell 2% on Thursday.",
        "The anvil division has a profit margin of 12.3%.",
        "Its net interest margin is 12.3%.",
        "Revenue fell 2% on the day.",
        "Funds increased their stakes in Acme on Thursday.",
        "Acme closed at $100 on Monday.",
        "Last month, Acme fell 2%.",
        "Acme fell 2% in extended trading.",
        "The 100-day average is $115.02.",
        "RSI(7) is 30.",
        "Acme will close at $100.",
        "Our target is $100.",
        "Acme envisions a 12.3% profit margin.",
        "Acme closed at $100 and should keep flying.",
        "If Acme closes at $100, sell.",
        "It is not true that Acme fell 2% today.",
        "Acme avoided a 2% drop today.",
        "An RSI above 70 indicates overbought conditions.",
        "In euros, Acme closed at 100.",
        "Its market cap is over $8 million.",
        "Acme closed 12 stores.",
        "Acme closed at $100, and its chief resigned.",
        "Acme fell 2% today because it lost a contract.",
        "Acme is down 20% in a month and pays no dividend.",
        "The month's 20% fall was a doddle.",
        "The 52-week high of $125 was broken on Thursday.",
        "At $100, Acme outclasses its 50-day average of $115.02.",
        "The stock has rallied.",
        "Acme fell 2% today, and it was a bloodletting.",
        "The 52-week high of $125 is within reach.",
        "Acme gains 66.7% a year.",
        "Unlike Acme, the Korean giant has a P/E of 24.6.",
        "Its market cap is 8.2 billion shares.",
        "Acme closed at $100 and employs 900 people.",
        "Acme moved ٧٣ percent.",
        "The P/E is in the 24-25 area.",
        "Its beta is 1.2.",
        "Demand is down 16.7% this year.",
        "Revenue posted a 16.7% decline this year.",
        "From its 52-week low, revenue has risen 66%.",
        "Dollar General has a P/E of 24.6.",
        "The Nikkei 225 has an RSI of 30.",
        "Bolt lagged the market, and the stock fell 2%.",
        "Acme pays out 1.4% of its cash as dividends.",
        "The stock could reach its 52-week high of $125.",
        "A drop to $100 is the risk.",
        "Acme is above its 200-day average, a bearish sign.",
        "Acme is down 16.7% this year, a success.",
        "An RSI of 30 shows strength.",
        "Its daily return ranges from -9% to 15%.",
        "The stock sees both large gains and deep losses in a day.",
        "The stock is recovering from overbought conditions.",
        "Acme has had an awful twelve months, rising 66.7%.",
        "Acme closed at $100 " + "and so on " * (LONGEST_SENTENCE // 10),
    ],
)
def test_what_it_cannot_bind_is_neither_verified_nor_contradicted(sentence):
    assert verdict(sentence) == "unverifiable"


@pytest.mark.parametrize(
    "sentence",
    ["Acme makes anvils.", "KEY NEGATIVE NEWS:", "## 52-week range", "See https://example.com/a/7.5 for more."],
)
def test_prose_with_no_figure_or_comparison_makes_no_claim(sentence):
    assert verdict(sentence) == "no_claim"


@pytest.mark.parametrize(
    ("written", "expected"),
    [("115.02", "verified"), ("115.0", "verified"), ("115", "verified"), ("about 116", "verified"),
     ("114.50", "unverifiable"), ("111.00", "contradicted"), ("about 125", "contradicted")],
)  # fmt: skip
def test_a_figure_is_held_to_the_precision_written_and_a_near_miss_is_not_an_error(written, expected):
    assert verdict(f"The 50-day average is {written}.") == expected


def test_this_week_is_either_five_sessions_or_the_calendars():
    said = [verdict(f"Acme is up {change} this week.") for change in ("4.2%", "0.5%", "9%")]
    assert said == ["verified", "verified", "contradicted"]


def test_pence_and_pounds_are_one_currency():
    london = listing(currency="GBp")
    said = [verdict(f"Acme closed at {price}.", london) for price in ("100p", "£1.00", "£100", "$100")]
    assert said == ["verified", "verified", "contradicted", "contradicted"]


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("The 200-day average, a common gauge of the trend, is at {}.", "$94.88", "$84.88"),
        ("The 52-week high of $125 is {}.", "a long way off", "close at hand"),
        ("The 200-day average is $94.88, with the price {} it.", "above", "below"),
        ("Acme is above its 200-day average, a {} sign.", "positive", "negative"),
        ("It has been a bad month, with the shares down {}.", "20%", "2%"),
    ],
)
def test_a_likely_reading_can_be_right_but_is_never_proved_wrong(sentence, right, wrong):
    assert (verdict(sentence.format(right)), verdict(sentence.format(wrong))) == ("verified", "unverifiable")


def test_a_sentence_takes_its_worst_claim():
    (sentence,) = check_text("Acme closed at $100, its P/E is 42, and it employs 900.", ACME)
    assert sentence.verdict == "contradicted"
    assert {(claim.text, claim.verdict) for claim in sentence.claims} >= {
        ("closed at $100", "verified"),
        ("900", "unverifiable"),
    }


def test_nothing_is_verified_against_a_stale_price():
    (sentence,) = check_text("Acme closed at $100.", listing(status="stale", reason="no bar since Monday"))
    assert (sentence.verdict, sentence.claims[0].note) == (
        "unverifiable",
        "ACME has no current price (no bar since Monday)",
    )


def test_a_claim_is_held_against_whoever_it_names():
    bolt = listing("BOLT", closes=[50, 50, 55])
    text = "Acme fell 2% today, while Bolt rose 10%. It closed at $55. Bolt closed at $100."
    assert verdicts(text, others=[bolt]) == ["verified", "verified", "contradicted"]


def test_another_company_stays_the_subject_until_the_paragraph_ends():
    text = "Zorblax is a rival. The stock closed at $100. Its P/E is 9.\n\nThe stock closed at $100."
    assert verdicts(text) == ["no_claim", "unverifiable", "unverifiable", "verified"]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("# Acme, 27 February 2026", "verified"),
        ("## Risk Factors", "verified"),
        ("# Acme, 3 February 2026", "unverifiable"),
        ("## Forecast", "unverifiable"),
        ("## Zorblax", "unverifiable"),
        ("**Peers:**", "unverifiable"),
    ],
)
def test_a_heading_governs_its_section(heading, expected):
    assert verdicts(f"{heading}\nThe stock closed at $100.\n\nMany factors matter.")[1] == expected


def test_a_cell_is_read_under_its_row_and_column():
    text = """| Kind | Indicator | Value |
|---|---|---|
| Momentum | RSI | 30.4 |
| Trend | 50-day SMA | 94.88 |
| Volume | OBV | 4.2M |

| Date | Close |
|---|---|
| 2026-02-26 | 100.00 |
| 02/20 | 99.50 |"""
    found = [said for said in verdicts(text) if said != "no_claim"]
    assert found == ["verified", "contradicted", "unverifiable", "verified", "unverifiable"]
