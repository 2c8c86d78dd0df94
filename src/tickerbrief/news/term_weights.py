"""How much it says that two headlines share a word, or a subject."""

from tickerbrief.news.terms import COMMON_TERMS, FAMILIAR_TERMS, terms_of

# The manner of a headline, which says nothing of its matter.
_MANNER = """
    above accelerate according across actually advance advantage ago agree alleged almost already ambition among
    analysis annual answer anyway approach around ask attention away bad base battle beat become begin believe below
    benefit best beyond bigger biggest blunt boldly break broad broader built catalyst catch challenge check claim
    clear close comeback commit compare competition competitive competitor complete concern confidence confirm
    consider core corp create crucial crush current daily decade deep deepen deeper despite didn different doesn doing
    don double draw early ease edge emerge enough explain explore fail fan far favorite fear feature fight find firm
    fiscal fix flag follow force former four free fresh full gear going group half hand hard headwind hint hope hot
    hour idea important improve include initiative instead isn issue join kick know land large largest late later
    leader leave let level life likely line link live ll looking loom lose love main mark matter mean meet mega
    message minute miss month multi name never news nothing old once optimism option part peer people performance pick
    place play poised popular positive possible post potential prepare pressure progress promise prove pull quarterly
    ramp rank rare re react ready rebound recent remove reset reshape rest rival season second secure seem send
    serious setback shake shape shock short significant since slow small source special stage stand stark stay step
    strategic strengthen stronger stunning suggest surprising swing tap tell term thing third threat three total tout
    track trend trouble try unexpected urge using ve view vision volatility wait watch wave weekly well winner within
    worry worse worst worth wrong
"""
# Matters that come up often enough for two stories to share one by chance.
_MATTERS = """
    access ad agentic america american april asset august autonomy board bond brand cap capacity capex capital card
    case cash cfo chain charge cheap cheaper class commerce commercial compute conference conflict content court
    coverage crash crisis custom cycle december delivery design develop device director dollar economic economy engine
    enterprise eps equity etf event exit february federal financial financing flow food fuel fund game government
    hardware health healthcare history holding home income inflation international item january july june law
    leadership legal limit list loan loss machine maker management manufacturing march margin media mobile network
    november october online operation order output performance pipeline portfolio premium private production program
    project public research retailer review road rule safety scale search sector security september shareholder
    shopping smart social state supplier supply unit video
"""
# They have something to say every day.
_PUNDITS = "ackman black burry cramer gerber ives musk trump wood"
# Each line is one subject, which two reports may name by different words.
_SUBJECTS = """
    acquire takeover bid stake divest sell unit spinoff
    lawsuit verdict settle court judge legal case appeal dispute damages antitrust monopoly complaint showdown judgment
    probe fine regulator watchdog ftc doj sec antitrust nhtsa prosecutor
    job restructuring retirement severance role hiring
    debt loan financing fund funding lending lender credit consortium
    price fee surcharge pricing cost subscription tier
    cheap cheaper budget affordable inexpensive discount
    invest spend capex commit bet pour pledge
    plant manufacturing production output foundry assembly capacity
    warehouse fulfillment logistics distribution plant
    delivery package parcel postal courier freight
    remodel modernize redesign revamp refresh overhaul renovate makeover rebrand
    delay timeline schedule snag setback late
    end close exit pull abandon kill
    analyst upgrade downgrade rating bullish bearish coverage upside downside pt outperform overweight underweight
    ceo successor succession leadership executive exec boss cfo
    drug approve fda trial patient disease cancer
    obesity weight glp diabetes pharmacy prescription healthcare
    chip gpu cpu tpu accelerator foundry wafer
    memory dram nand hbm
    cloud compute datacenter server hyperscaler
    model chatbot assistant llm agent
    robotaxi autonomous driverless autonomy autopilot fsd
    car ev truck suv sedan
    robot robotics humanoid
    phone smartphone handset
    laptop notebook pc computer
    vr metaverse headset glasses
    satellite space orbit broadband
    crypto bitcoin stablecoin blockchain token tokenized
    card payment checkout contactless wallet
    electricity power utility grid energy nuclear solar
    oil crude gas gasoline fuel lng diesel
    pentagon defense military dod army
    war iran mideast gulf conflict hormuz
    china beijing shanghai
    europe brussels dutch netherlands germany france italy spain
    tax levy tariff duty
    outage glitch error disruption
    breach leak ransomware cybersecurity
    ad advertiser marketing
"""

_WEIGHTS = {
    **dict.fromkeys(terms_of(_MANNER), 0.2),
    **dict.fromkeys(FAMILIAR_TERMS, 0.8),
    **dict.fromkeys(terms_of(_MATTERS), 0.5),
    **dict.fromkeys(COMMON_TERMS, 0.3),
    **dict.fromkeys(terms_of(_PUNDITS), 0.4),
    **dict.fromkeys(terms_of("ai launch"), 0.2),
}
SUBJECTS = tuple(frozenset(terms_of(line)) for line in _SUBJECTS.strip().splitlines())


def weight_of(term: str) -> float:
    """Return how much a shared term counts: 1 for a rare word, less for a common one, more for a sum in millions."""
    if term[0].isdigit() and term not in _WEIGHTS:
        return 1.25 if term.endswith("00000") else 0.7
    return _WEIGHTS.get(term, 1 if len(term) > 1 else 0.2)
