import pytest

from benchmarks.tripwires import OWN, score
from tests.headlines import ACME, filing, headline, listing, stories
from tickerbrief.analysis.filings import describe
from tickerbrief.models.entailment import Entailment
from tickerbrief.news.tripwires import Case, judge
from tickerbrief.workspace.home import open_workspace

CEO, SUCCESSION = "a change of CEO", "Acme names Dana Voss to succeed Ruiz"
LIMITS = "new export limits on its chips"
MODEL = "the entailment model (probability 1.00)"
LOOSELY = "Washington bars Acme exports to Norland"


@pytest.fixture
def hear(home):
    def run(phrase, *titles, filings=(), told=(), aliases=()):
        case = Case(ACME, [phrase], stories(*titles, told=told, aliases=aliases), describe(filings, ()), aliases)
        return judged(home, case).verdicts["ACME"]

    return run


def judged(home, *cases):
    with open_workspace(home) as workspace:
        return judge(workspace, Entailment(workspace), cases, workspace.deadline())


def hits(verdicts):
    return [(hit.title, hit.judged_by) for hit in verdicts.hits]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        (CEO, SUCCESSION),
        (CEO, "Ruiz to step down as Acme chief executive"),
        ("CEO leaving", SUCCESSION),
        ("the CEO steps down", SUCCESSION),
        ("New CEO", SUCCESSION),
        ("CEO or CFO change", "Acme CFO resigns"),
        ("management changes", "Acme CFO resigns"),
        (LIMITS, "US restricts Acme processor exports"),
        ("a dividend cut", "Acme slashes its dividend"),
        ("a guidance cut", "Acme lowers full-year forecast"),
        ("an earnings miss", "Acme misses Q3 estimates"),
        ("being acquired", "Bolt agrees to buy Acme for $4 billion"),
        ("a recall or a lawsuit", "Welders sue Acme"),
        ("layoffs", "Acme to cut 900 jobs"),
        ("FDA approval", "FDA approves Acme's surgical robot"),
        ("an antitrust investigation", "EU opens antitrust probe into Acme"),
        ("a data breach", "Acme hit by ransomware"),
        ("insider selling", "Acme insider sells shares"),
        ("an analyst downgrade", "Northgate downgrades Acme to sell"),
        ("bankruptcy", "Acme files for Chapter 11"),
        ("Surgimate", "Is Surgimate Acme's future?"),
        ("Tell me if the CEO leaves", SUCCESSION),
        ("CFO departure", "Acme finance chief resigns"),
        ("management shake-up", "Acme CFO resigns"),
        ("any news about Surgimate", "Acme shows Surgimate at a fair"),
        ("a dividend cut or suspension", "Acme suspends its dividend"),
        ("dividend increase", "Acme bumps its quarterly dividend"),
        ("lowered guidance", "Acme issues profit warning"),
        ("misses earnings", "Acme falls short of Q3 estimates"),
        ("takeover offer", "Acme rejects Bolt's $9 billion takeover offer"),
        ("SEC investigation", "SEC opens probe into Acme"),
        ("credit downgrade", "Moody's cuts Acme to junk"),
        ("dilution", "Acme announces $2 billion stock offering"),
        ("phase 3 failure", "Acme's implant fails late-stage trial"),
        ("a strike", "Acme welders go on strike"),
        ("short seller report", "Acme targeted by short seller"),
        ("if they fire the CEO", "Acme ousts CEO"),
        ("mass layoffs", "Acme to cut 9,000 jobs"),
        ("government investigation", "DOJ opens probe into Acme"),
        ("store closures", "Acme to close 40 stores"),
        ("Northgate buys or sells shares", "Northgate sells its Acme shares"),
        ("price increases", "Acme hikes robot prices"),
        ("loses a lawsuit", "Acme found liable in welding case"),
        ("a recall", "Acme recalls mops that could catch fire"),
    ],
)
def test_word_match_reads_a_phrase_as_the_event_it_describes(hear, phrase, title):
    assert hits(hear(phrase, title)) == [(title, "word match")]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        (CEO, "Acme CEO says a change is coming to robotics"),
        (CEO, "Acme CEO sells shares"),
        (CEO, "Bolt CEO steps down after losing Acme contract"),
        (CEO, "Acme names Dana Voss to succeed Ruiz as CFO"),
        (CEO, "Acme denies CEO will step down"),
        (CEO, "Acme's new CEO unveils a plan"),
        (CEO, "Should Acme replace its CEO?"),
        ("a change of CFO", SUCCESSION),
        (LIMITS, "Acme chip exports surge"),
        (LIMITS, "US eases export limits on Acme chips"),
        ("a dividend cut", "Acme raises its dividend"),
        ("a guidance cut", "Acme raises full-year forecast"),
        ("an earnings miss", "Acme beats Q3 estimates"),
        ("being acquired", "Acme to acquire Bolt for $4 billion"),
        ("FDA approval", "FDA rejects Acme's surgical robot"),
        ("a lawsuit over patents", "Welders sue Acme over pay"),
        ("the", "Acme wins the prize"),
        ("CFO departure", "Bolt taps Acme exec as new CFO"),
        ("a dividend cut", "Acme cuts jobs, keeps dividend"),
        ("a data breach", "Acme fees breach antitrust law"),
        ("a data breach", "Acme hit by an outage"),
        ("a strike", "Acme strikes deal with Bolt"),
        ("trial results", "Acme faces trial over tax"),
        ("earnings", "Acme to report earnings on Tuesday"),
        ("price increases", "Northgate raises Acme price target"),
        ("price increases", "Acme stock rises as oil prices fall"),
        ("credit downgrade", "Northgate downgrades Acme to sell"),
        ("Northgate buys or sells shares", "Acme sells more robots"),
        ("a big fine", "Court scraps Acme's privacy fine"),
        ("China export ban", "Acme China exports rise"),
        ("bad news", "Acme helps welders drop bad habits"),
        ("layoffs", "Acme layoffs reshape its growth story"),
        ("layoffs", "Acme may cut 900 jobs"),
        ("loses a lawsuit", "Jury finds Acme not liable in welding case"),
        ("wins a lawsuit", "Acme found liable in welding case"),
        ("a boycott", "Acme denies boycott"),
    ],
)
def test_word_match_is_not_tripped_by_a_mention_a_denial_or_an_opposite(hear, phrase, title):
    assert hits(hear(phrase, title)) == []


def test_a_brand_in_a_phrase_must_be_in_the_title_and_a_leaders_name_stands_for_the_ceo(hear):
    aliases = ["RoboMop", "Lena Ruiz"]
    assert hits(hear("a RoboMop recall", "Acme recalls its welding arms", aliases=aliases)) == []
    assert len(hear("a RoboMop recall", "Acme recalls the RoboMop", aliases=aliases).hits) == 1
    assert len(hear("Lena Ruiz leaves", "Acme names Dana Voss CEO", aliases=aliases).hits) == 1


def test_only_new_stories_are_judged(hear):
    assert hits(hear(CEO, SUCCESSION, told=[SUCCESSION])) == []


def test_a_filing_trips_a_wire_only_for_what_it_says(hear):
    filings = [filing(items="5.02"), filing(items="4.01")]
    assert hits(hear(CEO, filings=filings)) == []
    assert hits(hear("a change of auditor", filings=filings)) == [("8-K: change of auditor", "word match")]


def test_a_story_and_its_filing_are_one_hit(hear):
    assert hits(hear("management changes", SUCCESSION, filings=[filing(items="5.02")])) == [(SUCCESSION, "word match")]


def test_the_model_finds_what_word_match_cannot(hear, entailment):
    entailment.entails("bars exports", "export limits")
    verdicts = hear(LIMITS, LOOSELY, "Acme hires welders")
    assert (hits(verdicts), verdicts.words_only) == ([(LOOSELY, MODEL)], "")


def test_the_models_no_silences_a_plain_word_or_two_but_not_jargon_or_a_name(hear, entailment):
    assert hits(hear("a factory fire", "Acme under fire over factory pay")) == []
    assert len(hear("Surgimate", "Acme shows Surgimate at a fair").hits) == 1
    assert hits(hear("bankruptcy", "Acme files for Chapter 11")) == [("Acme files for Chapter 11", "word match")]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("a zeppelin crash", "Acme denies its airship came down"),
        ("a zeppelin crash", "Acme airship could come down"),
        ("a zeppelin crash", "Acme to report earnings on Tuesday"),
        ("a zeppelin crash", "Did an Acme airship come down?"),
        ("price increases", "Northgate raises Acme price target"),
        ("being acquired", "Acme to acquire Bolt for $4 billion"),
        (CEO, "Bolt CEO steps down after losing Acme contract"),
        (CEO, "Acme's new CEO unveils a plan"),
    ],
)
def test_a_model_that_says_yes_fires_on_no_denial_preview_or_reversed_role(hear, entailment, phrase, title):
    entailment.entails("Acme")
    assert hits(hear("a zeppelin crash", "Acme airship comes down")) != []
    assert hits(hear(phrase, title, filings=[filing(items="5.02")])) == []


def test_the_model_is_not_shown_another_companys_clause_or_a_doubt(hear, entailment):
    entailment.entails("airship")
    assert hits(hear("a zeppelin crash", "Bolt airship comes down after Acme signs pact")) == []
    assert hits(hear("a zeppelin crash", "Bolt airship comes down as Acme signs pact")) == []
    assert hits(hear("a zeppelin crash", "Bolt grounds airship that uses Acme motors")) == []
    assert hits(hear("a zeppelin crash", "Acme signs pact but airship may come down")) == []
    assert len(hear("a zeppelin crash", "Acme halts flights after airship comes down").hits) == 1


def test_the_model_is_shown_what_happens_to_the_companys_officer(hear, entailment):
    entailment.entails("Ruiz joins")
    assert len(hear("a hire", "Ruiz joins as Acme design chief").hits) == 1


def test_a_phrase_may_ask_for_a_denial_name_the_company_or_be_a_request(hear, entailment):
    entailment.entails("permit", "Acme")
    entailment.never_entails(hypothesis="Robotics")
    entailment.never_entails(hypothesis="tell")
    for phrase in ("a licence is denied", "Tell me if a licence is denied", "Acme Robotics is denied a licence"):
        assert len(hear(phrase, "Norland denies Acme a permit").hits) == 1


def test_without_the_model_or_with_a_broken_one_word_match_stands_in_and_says_why(hear, request):
    absent = hear("a factory fire", "Acme plant hit by fire")
    (request.getfixturevalue("entailment").folder / "tokenizer.json").write_text("{")
    broken = hear("a factory fire", "Acme plant hit by fire")
    assert hits(absent) == hits(broken) == [("Acme plant hit by fire", "word match")]
    assert ("models pull" in absent.words_only, "could not be run" in broken.words_only) == (True, True)


def test_past_the_limit_the_likeliest_pairs_were_read_and_the_rest_are_named(home, entailment):
    entailment.entails("bars exports")
    (home / "config.ini").write_text("[models]\ntripwire_pairs = 2\n")
    bolt = listing("BOLT", "Bolt Inc.")
    found = judged(
        home, Case(bolt, [LIMITS], stories("Bolt hires welders", of=bolt)), Case(ACME, [LIMITS], stories(LOOSELY))
    )
    assert (hits(found.verdicts["ACME"]), found.verdicts["ACME"].words_only) == ([(LOOSELY, MODEL)], "")
    assert ("tripwire_pairs (2)" in found.verdicts["BOLT"].words_only, len(found.scores)) == (True, 2)


@pytest.mark.small_models
@pytest.mark.recorded
def test_the_real_model_fires_on_three_in_four_and_ignores_near_misses(real_entailment, recordings):
    fired, ignored = score(recordings, recordings / "labels/tripwires-dev.csv")
    assert sum(fired) >= 0.75 * len(fired)
    assert sum(ignored) >= 0.92 * len(ignored)


@pytest.mark.small_models
def test_the_real_model_does_no_worse_on_headlines_written_to_mislead_it(real_entailment):
    fired, ignored = score(None, OWN)
    assert sum(fired) >= 0.75 * len(fired)
    assert sum(ignored) >= 0.8 * len(ignored)


def test_jev_judges_first_and_is_not_asked_twice(hear, jev, entailment):
    entailment.entails("Acme")
    jev.noul = lambda state, question: 0.8 if LOOSELY in str(state) and LIMITS in question else 0.1
    for _ in range(2):
        assert hits(hear(LIMITS, LOOSELY, "Acme hires welders")) == [(LOOSELY, "Jev (probability 0.80)")]
    assert len(jev.requests) == 2


def test_jevs_no_stands_unless_two_publishers_state_the_event(hear, jev):
    jev.noul = 0.2
    assert hits(hear(CEO, SUCCESSION)) == []
    both = headline(SUCCESSION, "Harbour Wire"), headline(SUCCESSION, "Daily Ledger")
    assert hits(hear(CEO, *both)) == [(SUCCESSION, "word match, though not by Jev (probability 0.20)")]


def test_local_jev_is_named_as_such(hear, jev, home):
    (home / "config.ini").write_text(f"[jev]\nmode = local\nbase_url = {jev.url}\n")
    jev.noul = 0.9
    assert hits(hear(CEO, SUCCESSION)) == [(SUCCESSION, "local Jev (probability 0.90)")]


def test_jev_needs_no_shared_word_when_it_is_certain(hear, jev):
    jev.noul = lambda state, question: 0.98 if "strike" in question else 0.01
    assert len(hear("a strike", "Acme welders down tools").hits) == 1


def test_a_jev_that_is_certain_of_everything_raises_no_hit_without_support(hear, jev):
    jev.noul = 0.99
    assert hits(hear(CEO, "Acme CEO says demand is strong")) == []
    assert hits(hear(LIMITS, "Acme chip exports surge")) == []


@pytest.mark.parametrize("fault", [{"status": 401}, {"noul": 7.0}])
def test_a_failed_jev_falls_to_the_model_and_says_so(hear, jev, entailment, fault):
    vars(jev).update(fault)
    entailment.entails("bars exports")
    verdicts = hear(LIMITS, LOOSELY)
    assert hits(verdicts) == [(LOOSELY, MODEL)]
    assert [gap.source for gap in verdicts.gaps] == ["jev"]


def test_a_jev_that_refused_is_not_asked_for_the_next_ticker(jev, home):
    jev.status = 401
    companies = (ACME, listing("BOLT", "Bolt Inc."))
    cases = [Case(each, [CEO], stories(f"{each.symbol} CEO resigns", of=each)) for each in companies]
    verdicts = judged(home, *cases).verdicts
    assert [hit.judged_by for each in verdicts.values() for hit in each.hits] == ["word match"] * 2
    assert len(jev.requests) == 1
