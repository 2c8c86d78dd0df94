import pytest

from tests.headlines import headline, stories
from tickerbrief.news.events import EVENT_NAMES


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Acme names Dana Voss to succeed Ruiz", "ceo_change"),
        ("Acme names Dana Voss to succeed Ruiz as CFO", "executive"),
        ("Bolt agrees to buy Acme for $4 billion", "takeover"),
        ("Acme buys a sensor maker", "acquisition"),
        ("Acme cuts full-year forecast", "guidance"),
        ("Broker cuts Acme price target", "analyst"),
        ("FTC sues Acme over repair rules", "regulator"),
        ("Acme files for Chapter 11", "distress"),
        ("Acme second-quarter profit tops estimates", "results"),
        ("Jury finds Acme liable in patent case", "lawsuit"),
        ("Acme to cut 900 jobs", "layoffs"),
        ("Acme recalls welding arms", "recall"),
        ("Acme raises its quarterly dividend", "dividend"),
        ("Acme unveils a warehouse robot", "product"),
        ("Pension fund trims its Acme stake", "stake"),
        ("Acme shares slide", "move"),
        ("Acme moves its head office to Leeds", "other"),
        ("Bolt posts record profit. Acme stock is falling.", "move"),
        ("Acme falls after Bolt earnings", "move"),
        ("Acme Q3 deliveries miss estimates", "sales"),
        ("Acme earnings are key for the sector", "opinion"),
        ("Acme's lawsuits reframe its growth story", "opinion"),
        ("Acme push may speed up robot adoption", "opinion"),
        ("Acme recalls welding arms ahead of Q3 earnings", "recall"),
        ("Acme unveils a cheaper mop, upgraded Acme welder", "product"),
        ("Acme profit rises", "results"),
        ("Acme buys a sensor maker as service revenue tops 30%", "acquisition"),
        ("Acme approves a higher dividend and bumps its payout", "dividend"),
        ("Acme stock posts another weekly loss", "other"),
        ("Acme awards work on phase 2 construction in Leeds", "other"),
        ("Acme buys short-dated bonds", "other"),
        ("Cog acquires the assets of a large Acme reseller", "other"),
        ("Bolt hit with fraud lawsuit amid Acme parts scandal", "other"),
        ("Tech stocks today: Acme shows a mop, Bolt sues Cog", "other"),
        ("Why is Acme facing so many lawsuits?", "opinion"),
        ("Acme trial data sharpens its surgery story", "opinion"),
        ("Acme stock looks cheap on earnings", "opinion"),
        ("3 reasons to buy Acme", "opinion"),
        ("What to expect from Acme's Q4 earnings", "opinion"),
    ],
)
def test_each_story_is_tagged_with_its_kind_of_event(title, kind):
    [story] = stories(title)
    assert (story.kind, story.kind in EVENT_NAMES) == (kind, True)


@pytest.mark.parametrize(
    "pair",
    [
        ("Acme to pay $40M to settle welder wage case", "Acme agrees to $40 million settlement over pay"),
        ("Acme buys Sprocketeer", "Acme scoops up Sprocketeer in a bet on sensors"),
        ("Acme tops Q3 estimates", "Acme posts higher quarterly profit"),
        ("Acme CEO Ruiz to step down", "Acme names Dana Voss chief executive"),
        ("Acme faces tax trial in Italy", "Italian prosecutors seek trial for Acme over tax"),
        ("Acme to lay off 900", "Acme announces job cuts"),
        ("Acme misses Q3 estimates", "Acme stock plunges"),
        ("Acme downgraded by Northgate on weak orders", "Acme stock falls on a rare downgrade"),
        ("Acme to sponsor the Paralympics", "Why Acme is paying up for the Paralympics"),
        ("Acme's $2T forecast", "Acme sees $2 trillion market"),
        ("Acme opens a stand-alone shop", "Acme tries going standalone"),
        ("Acme wins over the RSB", "Acme persuades Rail Safety Board"),
        ("Acme to remodel stores, open new ones", "Acme will modernize its stores and open more"),
        ("Acme shares jump as Northgate lifts price target", "Northgate raises Acme price target"),
    ],
)
def test_two_wordings_of_one_event_fold(pair):
    [story] = stories(*pair)
    assert (story.sources, {story.title, *story.also}) == (2, set(pair))


@pytest.mark.parametrize(
    "pair",
    [
        ("Acme beats Q3 estimates", "Acme misses Q3 estimates"),
        ("Acme raises full-year guidance", "Acme cuts full-year guidance"),
        ("Northgate upgrades Acme to buy on welding demand", "Northgate downgrades Acme to sell on welding demand"),
        ("FDA approves Acme's Surgimate robot", "FDA rejects Acme's Surgimate robot"),
        ("Acme wins Sprocketeer patent case", "Acme loses Sprocketeer patent case"),
        ("Acme stock rises after earnings", "Acme stock falls after earnings"),
        ("Acme's Norway sales jump in January", "Acme's Norway sales fall in January"),
        ("Acme to acquire Sprocketeer for $2 billion", "Acme abandons $2 billion Sprocketeer takeover"),
        ("Acme CEO Ruiz to step down", "Acme denies CEO Ruiz will step down"),
        ("Acme sales rise in China", "Acme sales rise in Germany"),
        ("Acme unveils an AI welder", "Acme unveils an AI mop"),
        ("Acme sued by welders over pay", "Acme sued by Bolt over patents"),
        ("Northgate downgrades Acme", "Acme downgraded at Eastbrook"),
        ("Northgate raises Acme price target", "Eastbrook raises Acme price target"),
        ("Acme gains as Northgate raises price target to $90", "Eastbrook raises Acme price target to $90"),
        ("Northgate Capital raises share stake in Acme", "Eastbrook Capital raises share stake in Acme"),
        ("Acme faces a potential setback despite mop demand", "Acme sees potential in welders despite doubts"),
        ("Acme drug trial succeeds in asthma", "Acme drug trial begins in gout"),
    ],
)
def test_opposites_and_different_events_stay_apart(pair):
    assert len(stories(*pair)) == 2


def test_a_neutral_headline_does_not_bridge_opposites():
    found = stories("Acme reports Q3 results", "Acme beats Q3 estimates", "Acme misses Q3 estimates")
    assert len(found) == 2


def test_sources_count_publishers_and_not_headlines():
    [story] = stories(
        headline("Acme tops Q3 estimates", "Harbour Wire"),
        headline("Acme Q3 profit beats forecasts", "Harbour Wire Video"),
        headline("Acme tops Q3 estimates", "Daily Ledger"),
    )
    assert story.sources == 2


def test_events_rank_above_chatter_and_opinion_however_fresh():
    found = stories(
        headline("Is Acme stock a buy?", hours_ago=0),
        headline("Broker lifts Acme price target", hours_ago=1),
        headline("Acme unveils a warehouse robot", hours_ago=20),
        headline("Acme misses Q3 estimates", hours_ago=30),
    )
    assert [story.kind for story in found] == ["results", "product", "analyst", "opinion"]


def test_a_plain_report_stands_for_its_event_before_a_transcript_or_a_quote():
    plain = "Acme profit beats estimates on robot demand"
    [story] = stories("Acme Q3 earnings call transcript", "Acme CFO on Q3 earnings beat: we are pleased", plain)
    assert story.title == plain


@pytest.mark.parametrize(
    "title",
    [
        "Earnings live: Acme stock falls after Q3 earnings, Bolt wavers",
        "Wall Street Lunch: Acme misses Q3 estimates",
        "Acme misses Q3 estimates; bonds rally; Bolt soars",
        "Acme misses Q3 estimates. Investors are poorer for it.",
    ],
)
def test_a_live_page_or_a_round_up_does_not_stand_for_an_event_with_a_plain_report(title):
    plain = headline("Acme misses Q3 estimates", hours_ago=9)
    assert [story.title for story in stories(title, plain)] == [plain.title]


@pytest.mark.parametrize(
    ("change", "first"), [(-4.0, "Acme stock falls on tariffs"), (4.0, "Acme shares jump on orders")]
)
def test_the_story_that_goes_the_way_of_the_price_comes_first(change, first):
    assert stories("Acme stock falls on tariffs", "Acme shares jump on orders", change=change)[0].title == first


def test_a_story_is_old_once_any_wording_of_it_was_told_and_then_comes_last():
    found = stories("Acme posts higher quarterly profit", "Acme hires welders", told=["Acme tops Q3 estimates"])
    assert [(story.kind, story.new) for story in found] == [("other", True), ("results", False)]


@pytest.mark.parametrize(
    ("told", "event"),
    [
        ("Acme CEO may step down", "Acme CEO Ruiz steps down"),
        ("Will Acme beat Q3 estimates again?", "Acme beats Q3 estimates"),
        ("Acme Q3 earnings: the numbers that matter", "Acme beats Q3 estimates"),
        ("Acme raises full-year guidance", "Acme cuts full-year guidance"),
        ("Acme tops Q3 estimates", "Acme cuts full-year guidance"),
        ("Acme in talks to acquire Sprocketeer", "Acme agrees to acquire Sprocketeer"),
    ],
)
def test_a_rumour_a_preview_or_an_opposite_does_not_make_the_event_old(told, event):
    assert [story.new for story in stories(event, told=[told])] == [True]


def test_a_move_that_was_told_does_not_make_old_the_event_that_it_folds_with():
    move = "Acme slides on worries over Leeds"
    [story] = stories(move, "Acme recalls welders made in Leeds", told=[move])
    assert (story.kind, story.new) == ("recall", True)


def test_one_word_folds_a_day_s_titles_but_does_not_make_a_later_story_old():
    first, second = "Acme to sponsor the Paralympics", "Acme pulls Paralympics advert"
    assert len(stories(first, "Acme backs Paralympics")) == 1
    assert [story.new for story in stories(second, told=[first])] == [True]


@pytest.mark.parametrize("title", ["Acme", "Is Acme a buy?", "Acme CEO may step down", "Acme CEO steps down"])
def test_a_title_that_was_told_is_never_new(title):
    assert [story.new for story in stories(title, told=[title])] == [False]
