"""The kind of event that a headline tells of. Patterns read masked, lower-case text, in which @ is the company."""

import re
from dataclasses import dataclass

OPINION = "opinion"
OTHER = "other"


@dataclass(frozen=True, slots=True)
class Kind:
    id: str
    name: str
    weight: float  # how much a reader cares
    pattern: re.Pattern[str]


def _kind(kind: str, name: str, weight: float, *patterns: str) -> Kind:
    return Kind(kind, name, weight, re.compile(r"(?<!\w)(?:" + "|".join(patterns) + r")(?!\w)"))


def _within(count: int) -> str:
    """Up to so many words, within one clause."""
    return rf"(?:'s)?,?(?: [^ ;:]+){{0,{count}}}? "


_CEO = r"(?:(?:co-)?ceo|chief executive|(?<=@ )(?:chief|boss)(?! \w+ officer))"
_LEAVES = (
    r"(?:step(?:s|ped|ping)? (?:down|aside)|resign\w*|retir(?:es?|ing|ement)|quits?|ousted|ouster|fired|sacked|depart\w*"
    r"|exits?|to leave|leaves|leaving|is out|replaced|dies|succession|successor|transition|shake-?ups?|change)"
)
_APPOINTS = r"(?:nam(?:es?|ed|ing)|appoint\w*|taps?|tapped|hires?|picks?|promot\w+|elevates?|ousts?|fires?|replac\w+)"
_OFFICER = r"(?:cfo|coo|cto|chair\w*|president|exec\w*|chief|head|director|officer|leadership|board member|veteran)"
_BUYS = r"(?:acquir\w+|buy|buys|buying|bought|purchase|take over|takes over|snaps? up|scoops? up)"
_BILLIONS = r"[\d.]+ ?(?:billion|bn|b)"
_RAISES_OR_CUTS = (
    r"(?:rais(?:es?|ed|ing)|lift(?:s|ed)?|boost(?:s|ed)?|hikes?|ups|cuts?|cutting|lower(?:s|ed)|slash\w*|trim(?:s|med)?"
    r"|reduces?|withdr[ae]w\w*|pulls?|suspends?|scraps?|narrows?)"
)
_OUTLOOK = r"(?:guidance|outlook|forecasts?)"
AUTHORITY = (
    r"(?:ftc|sec|doj|fcc|faa|fda|nhtsa|cfpb|cftc|epa|cma|fca|eu|european commission|justice department|regulators?"
    r"|watchdog|prosecutors?|antitrust \w+|authorit(?:y|ies)|attorneys? general|feds)"
)
_SANCTIONS = (
    r"(?:fine[sd]?|prob(?:es?|ed|ing)|investigat\w+|sue[sd]|charge[sd]|bans?|banned|blocks?|blocked|orders?|ordered"
    r"|raid(?:s|ed)?|subpoena\w*|rejects?|rejected|halts?|grounds?|penalt\w+|accuses?|inquiry|lawsuit|settle\w*|warning letter)"
)
_PERIOD = r"(?:f?q[1-4]|[1-4]q|quarter\w*|full[- ]year|annual|half[- ]year|h[12]|fy ?\d*)"
_FIGURES = r"(?:earnings|results|profits?|revenues?|sales|eps|loss|income)"
_VERSUS = r"(?:beats?|tops?|topped|miss(?:es|ed)?|surpass\w+|exceed\w+|crush\w+|smash\w+|obliterates|blows? past|lags?)"
_MOVES = (
    r"(?:ris(?:es?|ing)|rose|fall(?:s|ing)?|fell|jump\w*|drop\w*|surg\w+|soar\w*|plung\w+|tumbl\w+|slid\w*|slip\w*|sink\w*"
    r"|sank|rall\w+|climb\w*|gain(?:s|ed)?|pop\w*|crater\w*|slump\w*|dips?|dives?|stalls?|falters?|rebounds?|retreats?"
    r"|plummet\w*|skyrocket\w*|crash\w*|sell-?off|tank\w*|spik\w+|higher|lower|up|down)"
)

# The first that matches names the headline.
KINDS = (
    _kind(
        "analyst", "analyst's call", 2,
        r"price (?:target|objective)s?|pt|(?:up|down)grade[sd]? (?:@|to|at|by)|@(?: stock)? (?:up|down)graded|downgrades?",
        r"(?:buy|sell|hold|neutral|outperform|overweight|underweight) rating|(?:initiat|reinstat|resum)\w+ (?:\S+ )?coverage",
        r"reiterates?|(?:stays?|turns?|remains?) (?:bull|bear)ish|estimates (?:raised|cut)|\$[\d,]+ target|top pick",
        rf"(?:{_RAISES_OR_CUTS}|resets?|revamps?) (?:its )?@(?:'s)?(?: \w+)? (?:target|forecast|estimates|outlook)",
    ),
    _kind(
        "ceo_change", "change of CEO", 9,
        rf"{_CEO}{_within(4)}{_LEAVES}|{_LEAVES} as{_within(2)}{_CEO}|{_APPOINTS}{_within(7)}(?<!@ ){_CEO}(?!'s| of (?!@))",
        rf"(?:new|next|incoming|outgoing|interim|acting) (?:@ )?{_CEO}|(?:becomes?|takes? over as|named){_within(3)}{_CEO}",
        rf"{_APPOINTS}{_within(5)}to succeed|{_APPOINTS}{_within(3)}successor",
    ),
    _kind(
        "distress", "financial distress", 9,
        r"bankrupt\w*|chapter 11|insolven\w+|going concern|defaults? on|delist\w+|restate\w*|accounting (?:fraud|probe|errors?)",
    ),
    _kind(
        "takeover", "takeover", 9,
        rf"(?:to (?:acquire|buy|take over)|acquires|(?:bid|offer|approach) for|(?:takeover|acquisition|buyout) of) @(?!'s| sto| sha)",
        rf"takes? @ private|@{_within(3)}(?:(?:be|being|gets?) (?:acquired|bought|taken private)|go(?:es|ing)? private|to merge)",
        r"takeover|buyout|merger|tender offer|hostile bid",
        rf"@{_within(3)}(?:to (?:acquire|buy)|(?:{_BUYS}|acquisition|bids?|offers?) .*{_BILLIONS}|{_BILLIONS} acquisition)",
    ),
    _kind(
        "guidance", "change of guidance", 8,
        rf"{_RAISES_OR_CUTS}{_within(4)}{_OUTLOOK}|{_OUTLOOK} (?:cut|raised?|hike|lowered|withdrawn)|profit warning",
        r"warns (?:on|of)(?: \w+)? (?:profits?|sales|revenue|earnings)",
    ),
    _kind(
        "regulator", "regulator's action", 8,
        rf"{AUTHORITY}{_within(5)}{_SANCTIONS}|{_SANCTIONS}{_within(6)}(?:by|from|with|in) (?:the |us |u\.s\. )?{AUTHORITY}",
        rf"fined|fines @|antitrust (?:probe|fine|investigation|charges?)|(?:probe|investigation) (?:into|of) @|settle {AUTHORITY}",
        r"export (?:bans?|curbs|controls|limits|restrictions)",
    ),
    _kind(
        "results", "results", 7,
        rf"{_PERIOD}{_within(3)}(?:{_FIGURES}|{_VERSUS})|{_FIGURES}{_within(3)}{_VERSUS}|earnings (?:call|report|live)|post-earnings",
        rf"{_VERSUS}{_within(4)}(?:estimates?|expectations|forecasts|views|targets|{_PERIOD}|{_FIGURES})",
        rf"(?:reports?|posts?|posted|record|stellar|strong|weak|mixed|blowout|after|despite){_within(2)}(?:earnings|results|profit|loss)",
        rf"guides|guidance|(?:upbeat|weak|strong|soft|cautious) {_OUTLOOK}|@'s {_OUTLOOK}|(?:sees|forecasts){_within(3)}{_FIGURES}",
    ),
    _kind("recall", "recall", 6, r"recall(?:s|ed|ing)?"),
    _kind("breach", "breach or outage", 6, r"breach\w*|hack(?:ed|ers?)?|cyber ?attacks?|ransomware|outages?|data leak"),
    _kind(
        "lawsuit", "legal case", 6,
        r"sue[sd]?|suing|(?:law)?suits?|class action|jury|verdicts?|liable|court|judge|ruling|settle[sd]?|settlement|litigation",
        r"legal (?:action|battle|fight)|tribunal|prosecutors|ordered to pay|(?:faces?|seeks?|stand) (?:\w+ )?trial|antitrust",
    ),
    _kind(
        "layoffs", "job cuts", 6,
        rf"layoffs?|lay(?:s|ing)? off|laid off|job cuts|(?:cut\w*|slash\w*|eliminat\w+|ax\w*|shed\w*){_within(4)}(?:jobs|staff|workforce|roles|workers|employees)",
        r"restructuring",
    ),
    _kind(
        "approval", "approval or trial", 6,
        r"fda|approv(?:al|es|ed)|clearance|phase (?:[123]|i+)\w?|(?:late|mid)-stage|trials?|study|chmp",
    ),
    _kind("acquisition", "acquisition or sale", 5, rf"acqui\w+|@(?: just)? {_BUYS}|divest\w*|spin-?offs?|spins? off|to sell (?:its|unit)"),
    _kind("executive", "management change", 5, rf"{_OFFICER}{_within(4)}{_LEAVES}|(?:{_APPOINTS}|loses|poaches){_within(6)}{_OFFICER}"),
    _kind("split", "stock split", 5, r"(?:stock|share|reverse) split"),
    _kind("dividend", "dividend", 4, rf"(?:{_RAISES_OR_CUTS}|declares?|announces?|increases?){_within(3)}(?:dividend|payout)|dividend (?:cut|hike|increase|raise)"),
    _kind("buyback", "buyback", 4, r"buy-?backs?|repurchases?"),
    _kind("financing", "financing", 4, r"bond (?:sale|offering|deal)s?|(?:share|stock|debt|equity|notes) (?:sale|offering)|borrow\w*|convertible|ipo"),
    _kind("sales", "sales figures", 5, rf"(?:sales|deliveries|shipments|registrations|revenue|production|market share){_within(3)}(?:{_MOVES}|grow\w*|doubl\w+|tripl\w+|hits?)", r"(?:weak|strong|record|slow\w*) (?:\S+ )?sales"),
    _kind("stake", "share dealing", 1, r"stakes?|insiders?|(?:buys?|sells?|sold|bought|dumps?|adds?|trims?) (?:\S+ ){0,4}(?:shares|stock|position|holdings)|13f"),
    _kind("deal", "deal", 4, r"partner\w*|deals?|contracts?|agreements?|collaborat\w+|teams? up|alliance|tie-up|joint venture|jv|pact"),
    _kind("investment", "investment", 4, r"invests?|to invest|investment|to build|plants?|factory|capex"),
    _kind("product", "launch", 3.5, r"launch\w*|unveil\w*|introduc\w+|debuts?|roll(?:s|ing)? out|rollout|releases?|refreshes|ships"),
    _kind("move", "price move", 2.5, rf"(?:@|stock|shares)(?: (?:is|are|just|was))? {_MOVES}|record (?:high|peak)|all-time high"),
)  # fmt: skip

NAMES = {kind.id: kind.name for kind in KINDS} | {OTHER: "news", OPINION: "opinion"}
WEIGHTS = {kind.id: kind.weight for kind in KINDS} | {OTHER: 3.0, OPINION: 0.0}

# Advice, lists, previews and templated recaps: nothing happened.
_OPINION = re.compile(
    r"(?:^|[:.?] )(?:is|are|should|can|could|will|would|does|do|has|which|where|what if|if you|prediction|opinion|better|how to)\b"
    r"|^(?:the |these |top |my )?(?:\d\d?|two|three|five) (?!%)|\b(?:\d+|one|two|three) (?:\w+ ){0,2}(?:reasons?|things|stocks)\b"
    r"|\b(?:(?:a|to|better|strong|screaming) buy(?: (?:now|right|and|before|in|for|on|or|today|after)\b|[?:.]|$)|buy, sell|buy or sell"
    r"|buy the dip|time to (?:buy|sell)|i'm|i'd|i (?:am|would|just|bought)|you should|should you|millionaire|no-brainer|cramer"
    r"|(?:best|top) (?:\S+ ){0,3}stocks?|(?:under|over)valued\?|valuation (?:check|after)|a look at|assessing|price prediction"
    r"|(?:bull|bear) case|facts to (?:note|know)|(?:you|investors) (?:should|need to) know|what to (?:expect|watch)|preview"
    r"|(?:ahead of|before|into) (?:\S+ ){0,2}(?:earnings|results|print)|earnings (?:loom|on deck|ahead|due|next|tomorrow)\w*"
    r"|(?:to|will) report|gears up|expected to|upcoming earnings|(?:than|outpaces|lags|trails) (?:the )?(?:broader |stock )?market"
    r"|since last earnings|trending stock|years ago|vs\.? (?![$\d])|versus)(?!\w)"
)


def kinds_in(text: str) -> list[str]:
    return [kind.id for kind in KINDS if kind.pattern.search(text)]


def kind_of(text: str) -> str:
    if _OPINION.search(text):
        return OPINION
    found = next((kind.id for kind in KINDS if kind.pattern.search(text)), None)
    return found or (OPINION if text.endswith("?") else OTHER)
