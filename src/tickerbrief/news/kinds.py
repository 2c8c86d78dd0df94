"""The kind of event that a headline tells of. Its patterns read masked, lower-case text, where `@` is the company."""

import re
from dataclasses import dataclass

from tickerbrief.text.patterns import lower_pattern
from tickerbrief.text.words import FALL_VERBS, RISE_VERBS, any_form_of

OPINION = "opinion"
OTHER = "other"

RISES = rf"((?!gaining){any_form_of(RISE_VERBS)}|grow\w*|grew|doubl\w+|tripl\w+|higher|up)"  # not "gaining share"
FALLS = rf"({any_form_of(FALL_VERBS)}|falters?|stalls?|lower|down)"
RAISES = r"(rais(es?|ed|ing)|lift(s|ed)?|boost(s|ed)?|hik(es?|ed)|increas(es?|ed)|(?<=[@,] )ups|bumps?|sweetens?)"
CUTS = r"(cuts?|cutting|lower(s|ed)|slash\w*|halves|trim(s|med)?|reduc(es?|ed)|withdr[ae]w\w*|pulls?|suspend\w*)"
BEATS = (
    r"(beats?|tops|topped|top(?= (\w+ )?(estimates|forecasts|views|expectations))|surpass\w+|exceed\w+|crush\w+"
    r"|smash\w+|obliterates|blows? past)"
)
MISSES = r"(miss(es|ed)?|falls? short|lags)"
CLAUSE = r"(^|(?<=[:;?!|,.-] )|(?<=-))['\"]?"  # where a clause starts


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of event, and the patterns that show it in a headline."""

    id: str
    name: str
    weight: float  # how much a reader cares
    signs: re.Pattern[str]
    owned: re.Pattern[str] | None  # what shows that the event is the company's, and not another's
    unless: re.Pattern[str] | None

    def fits(self, text: str) -> bool:
        """Return whether masked, lower-case text tells of this kind of event at the company."""
        if not self.signs.search(text) or (self.unless and self.unless.search(text)):
            return False
        return not self.owned or bool(self.owned.search(text))


def _kind(kind: str, name: str, weight: float, signs: str, owned: str = "", unless: str = "") -> Kind:
    return Kind(
        kind, name, weight, lower_pattern(signs), *(lower_pattern(rule) if rule else None for rule in (owned, unless))
    )


CEO = r"((co-)?ceo|chief executive|(?<=@ )(chief|boss)(?! (\w+ )?officer| \w+(ist|er|ect)\b))"
_LEAVES = (
    r"(step(s|ped|ping)? (down|aside)|resign\w*|quits?|ousted|ouster|fired|sacked|departure|hands? over"
    r"|(retir(es?|ing)|exits?|leaves?|leaving|depart(s|ing)?)"
    r"(?=$|[,;.:]| (after|amid|as|to|in|at|on|by|next|this|later|abruptly|(the )?company|role|post|@))"
    r"|is out|out(?= as )|replaced|dies)"
)
# A company cannot step down, so here @ is its leader, known by an alias.
_LEADER_LEAVES = r"(?<!\w )@ ((is|to|will) )?(step(s|ping)? down|resigns?|(leaving|leaves?) @)"
_APPOINTS = r"(nam(es?|ed|ing)|appoint\w*|taps?|tapped|hires?|picks|promot(es|ed)|elevates?|ousts?|fires?|replaces?)"
_OFFICER = r"(ceo|cfo|coo|cto|chair\w*|president|exec\w*|chief|head|director|officer|leadership|board)"
_BUYS = r"(acquir\w+|buys?|buying|bought|takes? over|snaps? up|scoops? up)"
_BILLIONS = r"[\d.]+ ?(billion|bn|b)"
BREACH = (
    r"((data )?breach(es|ed)?(?! (of|\w+ (laws?|rules)))|data leaks?|hack(s|ed|ers?)?|ransomware"
    r"|cyber ?(attacks?|security incidents?))"
)
IS_BOUGHT = (
    r"((acquires?|take over|(bid|offer|approach|deal) for|(acquisition|takeover|buyout) of) @(?!'s| stock| shares)"
    r"|(?<=\w )@ (takeover|buyout)(?=$|[,;.]| (deal|bid|offer))"
    r"|takes? @ private|(?<!time )(?<!reasons )(?<!reason )to buy @( (for|in)|$)|buys @ (for|in) \W?\d+"
    r"|@ ~3 ((be|being|gets?) (acquired|bought|sold|taken private)|go(es|ing)? private|sell itself)"
    r"|@ (agrees to|explores) (a |\S+ \w+ion )?sale(?! of)|@ (rejects|receives|gets|draws) ~4 (takeover|buyout))"
)
_OUTLOOK = r"(guidance|outlook|forecasts?)"
AUTHORITY = (
    r"(ftc|sec|doj|fcc|faa|fda|nhtsa|cfpb|cftc|finra|epa|cma|fca|eu|european commission|justice department|feds"
    r"|regulators?|watchdog|prosecutors?|authorit(y|ies)|attorneys? general)"
)
_SANCTIONS = (
    r"(fine[sd]?|prob(es?|ed|ing)|investigat\w+|sue[sd]|charge[sd]|bans?|banned|blocks?|blocked|halts?"
    r"|order(s|ed)?(?= @| (a )?recall)|raid(s|ed)?|subpoena\w*|rejects?|rejected|grounds?"
    r"|penalt\w+|accuses?|inquiry|lawsuit|settle\w*|warning letter)"
)
PERIOD = r"(f?q[1-4]|[1-4]q|(\w+-)?quarter(ly)?|full[- ]year|annual|half[- ]year|h[12]|fy ?\d*)"
_FIGURES = r"(earnings|results|profits?|revenues?|sales|eps|loss|income)"
_LEADS = rf"({CLAUSE}|(as|after|why|but) )@"

# The first that fits names the headline.
KINDS = (
    _kind("analyst", "analyst's call", 2, rf"""
        price (target|objective)s?|target price|pt|\$[\d,]+ target|top pick|estimates (raised|cut)
        (?<!, )(up|down)grade[sd]? @|(up|down)grade[sd]? (to|at|by|of)
        @( stock)? (up|down)graded|(analyst|rating|double|rare) (up|down)grades?
        @( stock)? gets ~2 (up|down)graded?|@ target (cut|raised)
        (buy|sell|hold|neutral|outperform|overweight|underweight) (rating|on @)|(initiat|reinstat|resum)\w+ ~1 coverage
        (stays?|turns?|remains?) (bull|bear)ish|analysts? ~1 ({RAISES}|{CUTS})
        ({RAISES}|{CUTS}|resets?|revamps?|revises?) (its )?@ ~1 (target|forecast|estimates|outlook)
    """),
    _kind("ceo_change", "change of CEO", 9, rf"""
        {CEO} ~4 {_LEAVES}|{CEO} (succession|successor|transition|shake-?ups?|change|search)|{_LEAVES} as ~2 {CEO}
        {_APPOINTS}( [^ ,;:]+){{0,7}} {CEO}(?!'s| as (?!(its )?(new |next )?{CEO}))
        {_APPOINTS} ~5 (to succeed|successor)|(succeeds?|replaces?) ~3 as ~1 {CEO}
        (promoted|elevated) to {CEO}
        (new|next|incoming|outgoing|interim|acting) (@ )?{CEO}|(becomes?|takes? over as) ~3 {CEO}|{_LEADER_LEAVES}
    """, owned=rf"""
        @('s)?( (new|next|longtime|interim|founder and|chairman and))? {CEO}|{CEO} (of|at) @|{_LEADER_LEAVES}
        {CLAUSE}@('s)?( board)? (says |to )?({_APPOINTS}|announces|gets|has|begins|starts)|@ ~3 {_LEAVES} as {CEO}
        @ {_OFFICER} ~2 (promoted|named|elevated|to become) ~1 {CEO}(?! (of|at) )
        @ (says|(stock |shares )?({RISES}|{FALLS}) (\S+ )?(as|after|on)) (its |new )?{CEO}
    """, unless=rf"""
        {CEO} (of|for) (?!@)\S+|to (its |the |@'s )?board|(unit|division|arm|subsidiary|regional)('s)? {CEO}
        (u\.s\.|us|uk|india|china|europe|asia|americas|international) {CEO}|(ex-|former )(@ )?{CEO}
        ^(?!.*{CEO}).*(cfo|coo|cto|chair\w*|chief|head|director|president)
        {CEO} ~2 (says?|said|warns|sees) (?!he |she )\w+|(top|other) {CEO}
    """),
    _kind("distress", "financial distress", 9, r"""
        bankruptcy|chapter 11|insolven\w+|going concern|defaults? on|delist\w+|restate\w*|accounting (fraud|errors?)
    """, owned=_LEADS, unless=r"near bankruptcy"),
    _kind("takeover", "takeover deal", 9, rf"""
        {IS_BOUGHT}|@ ~3 to merge|takeover(?! of the)|buyout|merger|hostile bid
        (raises|increases|sweetens) (its )?(offer|bid) for
        @ ((agrees|is|set|plans|offers|bids|(in|nears) (talks|deal)|strikes deal) )?to (acquire|buy)|to merge with @
        @ ~2 ({_BUYS}|bids?) .*{_BILLIONS}|@ ~2 {_BILLIONS} ~1 (acquisition|bid|deal (for|to buy))
    """, owned=rf"(acquires?|buys?|over|for|of|takes?|with|and|billion) @(?!'s)|{_LEADS}(?!-)", unless=r"""
        stakes?|shares of|in shares|of (common )?stock|start-?up|buy .* from|buy (up to )?[\d,]+ \w+|buy back|worth of
        chips|gpus|credits|aircraft|jets|loans?|debt (sale|tender|deal)|financing|bonds?|advis\w+
        employees?|workers|staff|voluntary|contracts?|land
        [\d.]+ ?(billion|bn|b) (of|in) (?!cash|stock|all-)\w+|(merger|takeover) (rules|polic\w+)
        (as|after|on|oppos\w+) (?!@)(\w+-)?\w+(?<!the)(?<!its) merger
    """),
    _kind("guidance", "change of guidance", 8, rf"""
        ({RAISES}|{CUTS}|scraps?|narrows?)( (?!as |on |after |amid |despite |but )[^ ;:]+){{0,4}}(?<!,) {_OUTLOOK}
        {_OUTLOOK} (cut|raised?|hike|lowered|withdrawn)
        profit warning|warns (on|of) ~1 (profits?|sales|revenue|earnings)|beat and raise
    """, owned=_LEADS, unless=rf"""
        analysts?|s&p|(oil|price|gdp|economic|market|industry|credit) {_OUTLOOK}
        (after|as) (?!@|it |company |\w*maker )\S+ ({RAISES}|{CUTS})|to (negative|stable|positive)|trillion
        {_OUTLOOK} for (global|world|the (market|industry|economy)|\w+ stocks)
        (debt|demand|inflation|rate|gold) {_OUTLOOK}
    """),
    _kind("regulator", "regulator's action", 8, rf"""
        {AUTHORITY} ~5 {_SANCTIONS}|{_SANCTIONS} ~6 (by|from|with|in) ~2 {AUTHORITY}|settle {AUTHORITY}
        fined|fines @|(antitrust|federal|criminal) (probe|fine|investigation|charges?)
        (probe|investigation) (into|of) @
        (new|imposes?|tightens?|hit by) ~1 export (bans?|curbs|controls|limits|restrictions)
    """, owned=rf"""
        ({AUTHORITY}|fines|probe|investigation|export) ~7 @|@ ~9 ({AUTHORITY}|fined|probe|investigation|export)
    """, unless=rf"""
        @ (stock |shares )?{RISES} (on|as|after)|@ (sues|accuses) (the )?{AUTHORITY}|announces investigation
        (judge|court) (blocks|halts)
    """),
    _kind("results", "results", 7, rf"""
        {PERIOD} ~3 ({_FIGURES}|{BEATS}|{MISSES}|growth)|{_FIGURES} ~3 ({BEATS}|{MISSES})(?! [\d.]+%)
        ({BEATS}|{MISSES}) ~4 (estimates?|expectations|forecasts|views|targets|{PERIOD}|{_FIGURES})
        (reports?|posts?|posted|record|stellar|strong|weak|mixed|blowout) ~2 (earnings|results)
        (after|despite|on|following)( (its|@'s|@|fiscal|latest|solid|upbeat|soft|\S+(ing|ed))){{0,2}} (earnings|results)
        (reports?|posts?|posted) ~3 (profit|loss|revenue|{PERIOD})|earnings (call|report|live)|post-earnings
        (profits?|net income) ({RISES}|{FALLS})
        guides|guidance|(upbeat|weak|strong|soft|cautious|@'s) {_OUTLOOK}|(sees|forecasts) ~3 (revenue|eps|profit)
        @('s)? (earnings|results) (were|are|show\w*|disappoint\w*|impress\w*)
    """, owned=rf"{_LEADS}|@ ~2 ({PERIOD}|{_FIGURES}|post-earnings)", unless=r"""
        (trial|study|phase \w+) results|^(?!.*(earnings|profit|revenue)).*deliveries
        (weekly|monthly) loss|on earnings (growth|power)
    """),
    _kind("recall", "recall", 6, r"recall(s|ed|ing)?"),
    _kind("breach", "breach or outage", 6, rf"{BREACH}|outages?"),
    _kind("lawsuit", "legal case", 6, r"""
        sue[sd]?|suing|(law)?suits?|class action|jury|verdicts?|liable|(?<!food )court|judge|ruling
        settle[sd]?|settlement|litigation|legal (action|battle|fight)|dispute(?! \w)|tribunal|prosecutors|ordered to pay
        antitrust|(faces?|seeks?|stand) ~1 trial
    """, unless=r"^[^@]* amid [^@]*@|who sued"),
    _kind("layoffs", "job cuts", 6, r"""
        layoffs?|lay(s|ing)? off|laid off|job cuts|restructuring
        (cut\w*|slash\w*|eliminat\w+|ax(es?|ing)|shed\w*) ~4 (jobs|staff|workforce|roles|workers|employees)
    """),
    _kind("approval", "approval or trial", 6, r"""
        fda|approv(al|es|ed)|clearance|phase ([123]|i+)\w?(?! (development|construction|expansion))
        (late|mid)-stage|trials?|study results|chmp
    """, unless=r"jury|court|judge|prosecutors|ordered to pay|(faces?|stand) ~1 trial|dividend|buyback"),
    _kind("acquisition", "acquisition or sale", 5, rf"""
        acqui(res?|red|ring|sitions?)|@( just| to)? {_BUYS}|divest\w*|spin-?offs?|spins? off|to sell (its|unit)
    """, owned=r"""
        @(, \w+)?[^,;]* (acqui\w+|buy\w*|bought|over|up|divest\w*|spin\S*|sell)
        (acqui\w+|divest\w*|off) ~1 @|(by|from|of) @
    """, unless=r"buys? (in|into)|buys? ~2 (bonds|treasuries)"),
    _kind("executive", "management change", 5, rf"""
        {_OFFICER} ~4 {_LEAVES}|({_APPOINTS}|loses|poaches) ~6 {_OFFICER}|new (@ )?(cfo|coo|cto)
    """, owned=rf"{_LEADS}|@ ~2 {_OFFICER}", unless=rf"""
        ^[^@]+ {_APPOINTS} (ex-|former )?@|(?<=, )\w+ {_APPOINTS}
    """),
    _kind("split", "stock split", 5, r"(stock|share|reverse) split"),
    _kind("dividend", "dividend", 4, rf"""
        ({RAISES}|{CUTS}|declares?|announces?) ~3 (dividend|payout)|dividend (cut|hike|increase|raise)
    """),
    _kind("buyback", "buyback", 4, r"buy-?backs?|repurchases?|buy back"),
    _kind("financing", "financing", 4.5, r"""
        (bond|share|stock|debt|equity|capital|notes) (sale|offering)s?|(capital|equity) raise
        borrow\w*(?! from)|convertible
        @ ~2 (sell\w*|offers?|issues?|raises?) \S+ (billion |million )?(of|in) ~1 (stock|shares|bonds|notes|debt)
    """),
    _kind("sales", "sales figures", 5, rf"""
        (sales|deliveries|shipments|registrations|revenue|production) ~3 ({RISES}|{FALLS}|{BEATS}|{MISSES}|hits?)
        (weak|strong|record|slow\w*|grew|gains|loses) ~1 (sales|deliveries|market share)
    """, owned=_LEADS),
    _kind("stake", "share dealing", 1, r"""
        stakes?|insiders?|13f|(buys?|sells?|sold|bought|dumps?|adds?|trims?) ~4 (shares|stock|position|holdings)
    """),
    _kind("deal", "deal", 4, r"""
        partner\w*|deals?|contracts?|agreements?|collaborat\w+|teams? up|alliance|tie-up|joint venture|jv|pact
    """),
    _kind("investment", "investment", 4, r"invest(s|ing)?|investment|to build|plants?|factory|capex"),
    _kind("product", "launch", 3.5, r"launch\w*|unveil\w*|introduc\w+|debuts?|roll(s|ing)? ?out|releases?|refreshes"),
    _kind("move", "price move", 2.5, rf"""
        (@|stock|shares)( (is|are|just|was|trading))? ({RISES}|{FALLS})|record (high|peak)|all-time high
        ^(update: )?\S+( 500| 100)?( (trading|edges|closes))? ({RISES}|{FALLS})
    """, unless=r"@ drops (?!\d|as |after |on |to )\w+"),
)  # fmt: skip

NAMES = {kind.id: kind.name for kind in KINDS} | {OTHER: "news", OPINION: "opinion"}
WEIGHTS = {kind.id: kind.weight for kind in KINDS} | {OTHER: 3.0, OPINION: -10.0}

_PREVIEW = lower_pattern(r"""
    (ahead of|before|into|gears? up for) ~2 (earnings|results|print|q[1-4])|what to (expect|watch)|preview|key metrics
    (earnings|results) (loom\w*|on deck|on tap|(are|is) (coming|key)|ahead|due|next|tomorrow|countdown|expected)
    upcoming earnings|earnings (are |is )?up next
    (to|will) (report|announce|release) ~4 (earnings|results)|expected to|since last earnings
    (could|may|might|will|set to|poised to) ~6 (earnings|results|estimates)
""")
_PREVIEWED = {"results", "sales", "move", "investment", "stake"}
# Advice, lists, templated recaps and law firms' advertisements.
_COMMENT = lower_pattern(r"""
    (^|(?<=[:.?] ))(is|are|should|can|could|will|would|does|do|did|has|which|where|what if|if you|better|best|how to)
    prediction:|opinion:|history says|stock (looks|could be)|\d invested|price prediction
    ^(the |these |top |my )?(\d\d?|two|three|five) (?!%)\w+
    (\d+|one|two|three) ~2 (reasons?|things|stocks)|(best|top) ~3 stocks?|millionaire|no-brainer|cramer
    (a|to|better|strong|screaming) buy( (now|right|and|before|on|or|today|after)|[?:.]|$)|buy, sell|buy or sell
    buy the dip|(time|late|reasons?) to (buy|sell)|i'm|i'd|i (am|would|just|bought)|you should|should you
    valuation (check|after)|a look at|assessing|comparing|unpacking|(bull|bear) case|investment (story|narrative)
    facts to (note|know)|(you|investors) (should|need to) know|trending stock|what's going on|years ago|last \d+ years
    information for investors|facts to consider|(and|against|with|to) (industry )?(competitors|peers) in
    (than|outpaces|lags|trails) (the )?(broader |stock )?market|vs\.? (?![$\d])\S+|versus
    law firm|llp|on behalf of|(shareholder|investor|deadline) (alert|notice|reminder)|lead plaintiff|investors who
""")
_CLAUSE_END = re.compile(r"[.,;] | (?:as|after|amid|but|despite|-) ")
_ANOTHER_ITEM = re.compile(r"^(?:[^@]*: )?(?:[^ @,]+ ){2,}[^ @,]+, (?=@ )")


def kinds_in(text: str) -> list[str]:
    """Return every kind that fits masked, lower-case text."""
    own = _own_clauses(text)
    return [kind.id for kind in KINDS if kind.fits(own)]


def topic_of(text: str) -> str:
    """Return the id of the first kind that the text reports or comments on, else `OPINION` or `OTHER`."""
    own, previews = _own_clauses(text), is_preview(text)
    fitting = (kind.id for kind in KINDS if not (previews and kind.id in _PREVIEWED) and kind.fits(own))
    return next(fitting, OPINION if previews else OTHER)


def is_preview(text: str) -> bool:
    """Return whether the text looks ahead to results."""
    return bool(_PREVIEW.search(text))


def up_to_event(text: str, kind: str, *, whole_clause: bool = True) -> str:
    """Return the text as far as the words that tell of this kind of event, or the end of their clause."""
    sign = next((each.signs.search(text) for each in KINDS if each.id == kind), None)
    if sign and not whole_clause:
        return text[: sign.end()]
    end = _CLAUSE_END.search(text, sign.end()) if sign else None
    return text[: end.start()] if end else text


def is_comment(text: str, topic: str) -> bool:
    """Return whether the text is advice, a list, a preview or a question, and not a report."""
    return topic == OPINION or bool(_COMMENT.search(text)) or (topic == OTHER and text.endswith("?"))


def _own_clauses(text: str) -> str:
    """Without the items that a round-up has on other companies."""
    clauses = re.split(r"(?<=; )|(?<=\w{3}[.?!] )", text)
    start = next((place for place, clause in enumerate(clauses) if "@" in clause), 0)
    return _ANOTHER_ITEM.sub("", "".join(clauses[start:]))
