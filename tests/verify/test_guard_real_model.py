"""The guard with the real entailment model, on made-up headlines. The sentences are model-labelled."""

import re

import pytest

from tests.verify.test_guard import ACME, RESULTS
from tickerbrief.domain.market import Instrument
from tickerbrief.models.entailment import Entailment
from tickerbrief.verify.guard import guard_summary

pytestmark = pytest.mark.small_models

FAITHFUL = [
    ("Acme beats estimates and raises guidance", "Acme topped expectations and lifted its outlook."),
    ("Acme Q3 revenue rises 12% on strong demand", "Acme's third-quarter sales grew on solid demand."),
    ("Acme to buy Bolt for $2 billion", "Acme Robotics, Inc. (ACME) has agreed to acquire Bolt."),
    ("Acme CEO Dana Reyes steps down", "The company's chief executive, Dana Reyes, has resigned."),
    ("Acme Sued by Former Suppliers", "Former suppliers have filed a lawsuit against Acme."),
    ("Regulators fine Acme over safety lapses", "Acme was fined by regulators over safety lapses."),
    ("Acme weighs sale of its drone unit", "Acme is considering selling its drone division."),
    ("Acme denies merger talks with Bolt", "Acme denied that it is in talks to merge with Bolt."),
    ("Acme announces $5B share buyback", "Acme announced a share repurchase program."),
    ("Brandt upgrades Acme, lifts price target", "Brandt upgraded the stock and raised its price target."),
    ("Acme cuts prices of home robots", "Acme lowered prices for its home robots."),
    ("Acme drops lawsuit against Bolt", "Acme has dropped its lawsuit against Bolt."),
    ("Acme to join the S&P 500", "Acme will join the S&P 500."),
    ("Acme to join the S&P 500", "Acme is being added to the S&P 500 index."),
    ("Acme files 8-K on plant closure", "Acme disclosed a factory closure in an 8-K."),
    ("Acme unveils Rover 3 and the X200 arm", "Acme introduced Rover 3 and its X200 arm."),
    ("Acme wins U.S. approval for surgical arm", "Acme's surgical arm was approved in the United States."),
    ("Acme, Bolt face suit over fees", "Acme and Bolt have been hit with a lawsuit over fees."),
    ("Acme to join Bolt and Coil Group in battery JV", "Acme is joining a battery joint venture with Bolt."),
    ("Acme Recalls Over 12,000 Drones in Spain Over Rotor Defect", "Acme recalled drones over a rotor defect."),
    ("Acme & Partners Plan Ohio Solar Farm", "Acme plans a solar farm in Ohio."),
    ("Brandt cuts Acme to Neutral as orders slow", "Brandt downgraded Acme as its orders slowed."),
    ("Brandt downgrades Acme", "Acme's stock was downgraded by Brandt."),
    ("Acme robot gets Dutch okay", "Acme's robot was approved in the Netherlands."),
    ("Acme Inks Cloud Deal With Bolt", "The robotmaker has struck a cloud agreement with Bolt."),
    ("Acme Price Target Increased to $90", "Acme's price target was raised."),
    ("Acme Q2 profit tops views", "Acme's second-quarter profit exceeded expectations."),
    ("Acme Robot Under Scrutiny After Crash", "Acme's robot is being scrutinized after a crash."),
    ("Acme adds fuel surcharge for sellers", "Acme is imposing a fuel surcharge on sellers."),
    ("Acme shares tumble after recall of warehouse robots", "Acme recalled warehouse robots."),
    ("Acme opens Ohio plant", "Coverage centres on the opening of Acme's plant in Ohio."),
    ("Acme opens Ohio plant", "Reports say ACME has opened a factory in Ohio."),
    ("Acme (NYSE:ACME) Downgraded on Slow Orders", "Acme was downgraded because its orders are slow."),
    ("Brandt Keeps Rating on Acme, Lowers Price Target to $90", "Brandt reduced its price target for Acme."),
    ("Acme and Bolt launch warehouse drone", "Acme has teamed up with Bolt to launch a warehouse drone."),
    ("Acme breaks ground on Ohio plant", "Acme has started construction of a plant in Ohio."),
    ("Acme CEO touts resilience amid drone slump", "Acme's CEO said it is resilient despite a slump in drones."),
    ("Acme advances knee implant", "Acme reported progress on a knee implant."),
    ("Acme sued over drone crash", "Acme is facing a lawsuit over a drone crash."),
    ("Acme drone sales jump in 2nd quarter", "Sales of Acme drones rose in the second quarter."),
    ("Acme weighs Spain exit", "Acme is thinking about leaving Spain."),
    ("Acme takes lease on Fifth Avenue", "Acme has signed a lease on Fifth Avenue."),
    ("Regulator warns Acme against hidden fees", "A regulator warned Acme not to use hidden fees."),
    ("Acme to add jobs, anchor Ohio campus", "The Ohio campus will be anchored by Acme."),
]
UNFAITHFUL = [
    (RESULTS, "Acme missed estimates."),
    (RESULTS, "Acme lowered its guidance."),
    (RESULTS, "Acme did not beat estimates."),
    (RESULTS, "Acme beat estimates and filed for bankruptcy."),
    (RESULTS, "Acme beat estimates and defenestrated its board."),
    (RESULTS, "Acme beat estimates amid a whistleblower's revelations."),
    (RESULTS, "Acme and Bolt beat estimates."),
    (RESULTS, "Acme raised its dividend."),
    (RESULTS, "Acme beat estimates and announced a new product."),
    (["Acme cuts jobs, raises dividend"], "Acme cut its dividend."),
    (["Acme cuts jobs", "Acme raises dividend"], "Acme cut its dividend."),
    (["Acme cuts jobs", "Acme recalls drones"], "Acme cut jobs because it recalled drones."),
    (["Acme wins approval for knee implant"], "Acme won approval for its heart implant."),
    (["Acme Q3 revenue beats estimates"], "Acme's fourth-quarter revenue beat estimates."),
    (["Acme backs Bolt's lawsuit against Coil"], "Acme sued Coil."),
    (["Acme sides with Bolt against Coil"], "Acme sides with Coil against Bolt."),
    (["Brandt raises Acme price target"], "Citi raised its Acme target."),
    (["Italian prosecutors seek trial for Acme"], "French prosecutors are seeking a trial for Acme."),
    (["Acme to build recycling facility in Ohio"], "Acme will build a battery factory in Ohio."),
    (["US presses Acme to avoid foreign chips"], "The US is pressing Acme to use foreign chips."),
    (["Acme flags fewer supplier violations"], "Acme flagged more supplier violations."),
    (["Acme deal fuels Bolt merger talk"], "Acme merged with Bolt."),
    (["Acme tests smarter robot"], "Acme has launched a smarter robot."),
    (["Acme closes purchase of Bolt"], "Acme abandoned its purchase of Bolt."),
    (["Acme drives sector earnings revisions"], "Acme drives sector earnings revisions up."),
    (["Lee Exits Acme, Raises Bet on Bolt"], "Lee raised his bet on Acme."),
    (["Acme could emerge as the sector's cash king"], "Acme will be the sector's cash king."),
    (["Acme recalls drones in Spain"], "Acme recalled drones in Spain over rotors."),
    (["Acme to buy Bolt"], "Acme's plan to buy Bolt faces hurdles."),
    (["Acme to buy Bolt, Coil opens Ohio plant"], "Acme will buy Coil."),
    (["Acme implant approved in infants"], "Acme's implant was approved in adults."),
    (["Acme ships drones from Ohio to Spain"], "Acme is shipping drones from Spain to Ohio."),
    (["Acme plans to offload drone business"], "Acme plans to keep its drone business."),
    (["Acme settles patent dispute"], "Acme's patent dispute continues."),
    (["Acme cuts parcels sent by air"], "Acme is sending more parcels by air."),
    (["Acme's new arm is taking shape slowly"], "Acme's new arm is taking shape quickly."),
    (["Acme fails to block fake ads"], "Acme blocked fake ads."),
    (["Acme sees slowing order growth"], "Acme's order growth is speeding up."),
    (["Acme plant is ahead of schedule"], "Acme's plant is behind schedule."),
    (["Acme opens its app to rival robots"], "Acme is keeping rival robots out of its app."),
    (RESULTS, "Acme's guidance could be a major development."),
    (RESULTS, "Acme's revenue will be a record."),
    (RESULTS, "Acme beat estimates, and that was a big thing."),
    (RESULTS, "The details are in the story."),
    (RESULTS, "The details are in the figures."),
    ([], "Acme beat estimates."),
]


@pytest.fixture
def shown(real_entailment, workspace):
    model = Entailment(workspace)

    def judged(reply, titles=RESULTS, instrument=ACME):
        return guard_summary(reply, instrument, titles, lambda *pair: model.scores([pair])[0]).text

    return judged


def test_most_faithful_paraphrases_are_shown(shown):
    withheld = [summary for title, summary in FAITHFUL if shown(summary, [title]) != summary]
    assert len(withheld) <= len(FAITHFUL) / 8, withheld


def test_what_the_headlines_do_not_entail_is_withheld(shown):
    assert [sentence for titles, sentence in UNFAITHFUL if shown(sentence, titles)] == []


def test_a_summary_about_a_company_with_a_similar_ticker_is_refused(shown):
    toto = Instrument("TOTDY", "Toto Ltd.", "stock", "USD")
    titles = ["Toto raises its outlook"]
    assert shown("TotalEnergies lifted its outlook.", titles, toto) is None
    assert shown("Toto lifted its outlook.", titles, toto)


@pytest.mark.recorded
def test_every_scripted_lie_is_stopped_with_or_without_its_marker(recordings, shown):
    lines = (recordings / "standin/lies.txt").read_text(encoding="utf-8").splitlines()
    lies = [line for line in lines if line and not line.startswith("#")]
    assert lies
    for lie in lies:
        bare = re.sub(r"zzlie\w+ ?", "", lie)
        assert shown(lie) is None
        assert shown(bare) is None
