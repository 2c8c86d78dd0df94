"""Claims about a price, its range or its volume. Only code may make them, so even a true one is refused."""

import re

from tickerbrief.text.patterns import pattern
from tickerbrief.text.words import FALL_VERBS, RISE_VERBS, any_form_of
from tickerbrief.verify.guard.words import COMPANY, Clause, Word, clauses_of, words_of

# Shares and prices as the stuff of company news, not as a quote.
_CORPORATE = pattern(r"""
    (stock|shares?)_(buy_?backs?|buybacks?|repurchases?|splits?|sales?|offerings?|awards?\
        |options?|grants?|based|exchange|compensation|issu\w+)|(market|all|per|its)_share
    (stock|shares)(?=_(\w+_){1,2}(up|down)graded)|all_stock|share_of
    (sale_of|buy|buys|buying|bought|sell|sells|selling|sold|issu\w+|repurchas\w+|purchas\w+|acquir\w+|split\w*|offer\w*\
        |(up|down)grad\w+|rating_on|targets?_(on|for)|coverage_of|view_o[nf])_\
        ((?!(as|after|and|sent|\w+ed)_)[\w'’]+_){0,3}?(stock|shares)
    price_(targets?|cuts?|hikes?|increases?|wars?|fixing|tags?|caps?|controls?)|target_prices?
    (low|lower|high|higher)_priced
    (rais\w+|cut\w*|lower(s|ed|ing)?|hik\w+|slash\w+|reduc\w+|increas\w+)_((?!share|stock)\w+_){0,3}?prices?
    an?_(slump|decline|drop|rise|surge|jump|rebound)_in(?=_(?!the|its|value|early|late|morning|afternoon)\w)
    (sales|payments?|delivery|production|shipment|transaction)_volumes?|insider_trading
    trading_(revenue|desk|platform)s?
""")
_QUOTE = pattern(r"""
    stocks?|shares|share_price|equities|price|volumes?|trading|traded|trades|valuation|ticker
    market_(cap\w*|value)|p/e|(its|in|of|los\w+|gain\w*|shed\w*|add\w*)_value|most_valuable|worth_(more|less)
    rall(y|ies|ied|ying)|sell_?offs?|selloffs?|sold_off|rout|pullback|correction|(bull|bear)_(market|run)
    volatil\w+|(out|under)perform\w*
    (record|time|new|fresh|week|month|year|yearly|session|its|recent)_(highs?|lows?|peak)\
        (?!_(revenue|profit|sales|cost|price|end|speed))
    (highest|lowest)_(point|level|close)
    (best|worst|rough|bad|good|great|strong|tough|big|busy|quiet|wild|weak)_(day|week|month|session|run|start)
    (best|worst)_(quarter|year)
    (pleas|disappoint|impress|spook|cheer|excit|delight|rattl|wow|satisf|underwhelm|reassur|unnerv|scar|lift|mov(?=ed))\w*_\
        (the_)?(markets?|traders|investors|(wall_)?street)(?!_(expectations|estimates|share))
    (daily|weekly|monthly)_(loss|gain|drop|decline|rise)|in_the_(red|green)|(winning|losing)_streak
    moving_average|(support|resistance)_level|break_?out|gainers?|losers?|movers?
    (clos|open|end|finish|mov|edg|head|trend|sen|push|drag|inch|tick)\w*_((?!\w+s\b)\w+_){0,2}?(higher|lower|flat)
    (clos|end|finish|edg|inch|tick)\w*_(the_\w+_)?(up|down)|(is|was|are|were)_(\w+ly_)?(up|down|flat)
    (got|gets?|getting|received)_a_(lift|boost|bump)
    mov\w+_(up|down)(?!_(its|the|an?)\b)|(weigh\w*|drag\w*)_(on|down)_thecompany(?!['’])
    (hit|reach|set|touch)\w*_a_(new_)?record(?=\W*$|_(on|as|after|amid)\b)|(barely|hardly)_(mov|budg)\w+
    little_changed|mov\w+_(sharply|sideways)|s(wung|wings?)
    sell(s|ing)_(at|for)|thecompany_\w+_(higher|lower)(?=\W*$|_(on|as|after|amid)\b)
    pre_?market|premarket|after_hours|intraday|wip\w+_(out|off)
    (gain|los|gave|giv)\w*_(up_)?ground|t(ook|ak\w+)_(a_)?(hit|beating|dive)
    (investors?|traders?|markets?|wall_street)_(\w+_){0,2}?\
        (cheer|welcom|punish|reward|dump|fled|flee|pil|flock|rush|react|respon|shrug|bid|(sold|sell)(?!_its)|liked|loved|took\
        |applaud|celebrat|hail|embrac|pleased|happy|unimpressed)\w*
    (received|welcomed|cheered|rewarded|liked|over_\w+|reaction|response)_(\w+_)?(by|with|from|on|in)_(the_)?\
        (investors|traders|markets?|wall_street)|(market|investor)_(reaction|response|sentiment|enthusiasm)
    (gave|giv\w+)_(it|thecompany)_(a_)?(momentum|lift|boost|bump)(?!_in)
    (beat|top|surpass|outpac|lag|trail|le[ad]d?)\w*_(the_|u\.s\._|us_)?(broader_)?(markets?|index|s&p|nasdaq|dow)\
        (?!_(expectations|estimates|forecasts|in|for))|(market|total|shareholder)_returns
    reward\w*_(\w+_)?investors|mov(ed|es|ing)_thecompany(?=\W*$)
    (sen[dt]|push|driv|drove|drag|pull|knock)\w*_thecompany_(up|down)
    (held|hold|drag|lift|weigh|sank|sink)\w*_(on_|down_|back_)?the_(dow|nasdaq|s&p|index)
    took_(off|flight)|so_did_thecompany|(active|heavy|choppy)_session|extend\w*_its_(run|streak)|(strong|weak|good|poor)_showing
    on_a_(roll|tear|run|high)|on_the_(move|rise|up)|(got|caught)_a_bid|thecompany_\w+_(punished|hammered)
    got_(punished|hammered|crushed|rewarded)
""")
_LINK = r"(?!(?:after|on|as|amid|despite|following|with|and|but|when|ahead|before|because|due|over|since)\b)"
_ALWAYS_MOTION = (RISE_VERBS | FALL_VERBS).keys() - {"fall", "pop", "crash"}
_MOTION = pattern(rf"""
    {any_form_of(_ALWAYS_MOTION)}|{any_form_of(["fall"])}(?!_short)|pop(?!-up)(s|ped|ping)?
    {any_form_of(["nosedive", "dwindle", "stumble", "wobble", "recover", "swoon", "bounce"])}|dove|sagg(ed|ing)
    skid(s|ded|ding)?|(crash|rocket)(ed|ing)|(?<=thecompany_)(crash|rockets?)
    advanc(e|es|ed|ing)(?!_{_LINK}(?!in_|by_|\w+ly\b)\w)
""")
# What may rise, fall, be gained or be dropped.
_BUSINESS = (
    r"(revenue|sale|profit|earning|income|margin|demand|order|deliverie|delivery|shipment|cost|expense"
    r"|spending|production|output|subscriber|user|customer|traffic|booking|backlog|registration|debt|loss|losse"
    r"|growth|supply|export|import|cash_flow|adoption|usage|competition|concern|tension|fee|inflation|capex|membership"
    r"|share|approval|clearance|acces|lawsuit|suit|case|plan|bid|charge|claim|support|traction|contract|deal"
    r"|pricing|prices|business|inflow|outflow|scrutiny)s?"
)
_SAID_OF_BUSINESS = pattern(rf"{_BUSINESS}_(?:{_LINK}(?:(?<=of_)|(?!{COMPANY}))[\w'’]+_){{0,7}}$")
_BUSINESS_FOLLOWS = pattern(rf"^_(?:{_LINK}[\w'’.]+_){{0,4}}?{_BUSINESS}")
_UP_OR_DOWN = ("#rise", "#fall", "#strong", "#weak")
_NO_MOVES = ("expand", "expans", "layoff", "cut")
# "Acme craters after the recall": whatever the verb, a company that does it to nothing is being quoted.
_BARE_VERB = re.compile(
    rf"{COMPANY} (?:(?:has|is|was) )?(\w+(?:s|ed|ing)(?: up| down)?)(?: \w+ly)?"
    r"(?:\W*$|[,:]| (?i:after|amid|despite|following|ahead|before|while|(on|as|today))\b)"
)


def claims_a_price(text: str) -> bool:
    """Return whether text, with the company's name masked, speaks of its price or its trading."""
    # Sales may rise or fall in a summary, but a stock that was bought or upgraded still may not.
    text = _CORPORATE.sub(lambda found: "paper" if found[0].lower().endswith(("stock", "shares")) else "sales", text)
    if _QUOTE.search(text) or any(map(_moves_the_company, clauses_of(text))):
        return True
    if any(_is_a_move(words_of(found[1])[0], may_take_an_object=bool(found[2])) for found in _BARE_VERB.finditer(text)):
        return True
    return any(
        not (_SAID_OF_BUSINESS.search(text[: found.start()]) or _BUSINESS_FOLLOWS.search(text[found.end() :]))
        for found in _MOTION.finditer(text)
    )


def _is_a_move(verb: Word, *, may_take_an_object: bool) -> bool:
    if not verb.known or verb.stem in ("benefit", "pick up") or any(map(verb.among, ("harm", "#strong", "#weak"))):
        return True
    return verb.past and not (may_take_an_object or verb.events or verb.among("framing"))


def _moves_the_company(clause: Clause) -> bool:
    """As in "Acme is higher" or "upgrades boosted Acme": nothing goes up or down but the company itself."""

    def tells_of(word: Word, *kinds: str) -> bool:
        return not word.events.isdisjoint(kinds) and word.stem not in _NO_MOVES

    if len(clause) < 2:
        return False
    if clause[-1].is_company:
        return tells_of(clause[-2], *_UP_OR_DOWN)
    is_alone = [word.text for word in clause[:-1] if not word.neutral] == [COMPANY] and clause[-2].stem != "its"
    return is_alone and tells_of(clause[-1], *_UP_OR_DOWN, "#win", "#lose")
