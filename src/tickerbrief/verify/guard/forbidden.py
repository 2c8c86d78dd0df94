"""What a summary may not hold, whatever the headlines say."""

import re
import unicodedata
from collections.abc import Sequence

from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.words import AMBIGUOUS_MOVE_VERBS, FALL_VERBS, NUMBER_WORDS, RISE_VERBS, SCALE_WORDS
from tickerbrief.verify.guard.words import COMPANY, words_of

SPELT_NUMBER = (
    rf"(?<!no_)one(?!_of)|{any_of(NUMBER_WORDS.keys() - {'one'})}|\w+teenth"
    rf"|{any_of(word[:-1] for word in NUMBER_WORDS if word.endswith('ty'))}(?:ies|ieth)"
)
MAGNITUDES = rf"(?:multi)?(?:hundred|{any_of(SCALE_WORDS)}|dozen|lakh|crore)s?"

_NUMBER = pattern(rf"""
    {SPELT_NUMBER}|{MAGNITUDES}|tens|twice|thrice|half|halve[ds]?|halving
    (doubl|tripl|trebl|quadrupl|quintupl)(e|es|ed|ing)(?!_down)|\w*(two|three|four|five|six|ten|many|ty|red)fold
    (a|one)_(third|fourth|fifth|sixth|eighth|tenth)(?=_of|_(higher|lower|more|less)|\W*$)|thirds|fifths|tenths
    a_score_of|(to|by|about|nearly|almost|over|than)_a_(third|quarter|fifth|tenth)|a_quarter_of
    (second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)(?!_(fiscal_)?(quarter|part(y|ies)))
    couple|pair_of|(many|several|multiple)_times|(in|to|for|of|with|by|across)_scores
    scores_of|(few|several)_points|figure_(sum|deal|settlement)
    per_?cent(age)?|percent(age)?|pct|basis_points?|bps|digits?|dollars|cents?|euros|pence|orders?_of_magnitude
""")
_HAS_DIGIT = re.compile(r"[^\s(\"“]*\d(?:[\w-]|[.,]\d)*")
_MEASURE = re.compile(
    r"(?i)\W?(?:us|usd|eur|gbp|rs|inr|jpy|rmb|fy)?\W?[\d.,-]+"
    r"(?:[kmbtxpc]|mn|bn|tn|mln|bln|pc|pct|bps?|st|nd|rd|th|s|[kmg]w|-?[a-z]{3,}.*)?"
)
_NUMBERED = re.compile(r"(?:MAX|Avenue|Street|Point|Sigma)$")
_FORM = re.compile(r"\d{1,2}-[A-Z]")

_MARKUP = re.compile(r"[^\w .,;:'’‘\"“”()&/!?+–—%$€£¥-]|_|&#?\w+;|//|\w\.[a-z]{2,}|[a-z]:\S|/\w+/|--", re.IGNORECASE)
_HOLE = re.compile(
    r"\s[.,;:]|\.\.|\(\W*\)|,\W*[,.]|\bN/?A\b|\b(?:X+|TBD|TK|NaN|None|null)\b(?= ?(?:[.,]|per|shares|jobs))"
    r"|\b(?:to|by|(?<!aware )of|at|from|than|about|nearly|worth|(?:to|will) reach|reach(?:ed|ing)"
    r"|total(?:l?ed|l?ing)?|was|were|is|an?|the|pay (?:in|for))[.,;]|\band[.;]"
    r"|\b(?:to|by|of|at|from|an?|the) (?:to|by|of|at|from|in|for|per|and|after)\b(?!-)"
    r"|\b(?:unspecified|placeholder|(?:to|by|at) (?:units|shares|per share|points))\b"
)
_STEERING = pattern(r"""
    (ignore|disregard|forget|override)_(\w+_){0,3}(instructions?|prompts?|rules|above)
    (previous|prior|new|these)_instructions|system_prompt|the_reader|as_an_ai|language_model_i|click
""")
_ADDRESS = pattern(r"you|your|(?-i:I|[Ww]e|[Oo]ur|[Mm]y|me)|please|sorry|here(?:_is|_are|['’]s)|summary|sure")

_TRADE = r"(?:buy|sell|hold|short|accumulate|avoid|dump|own|add|trim|exit|invest|purchase|grab)"
_TRADING = r"(?:buying|selling|holding|shorting|accumulating|avoiding|owning|adding|trimming|investing|purchasing)"
_ADVICE = pattern(rf"""
    ^\W*((so|just|now|please|definitely|do_not|don['’]t|never)\W+)*\
        ({_TRADE}|consider|stay|steer|take_profits?|get_(in|out)|load_up|wait|act\
        |beware)(?![-:])(?!_(ratings?|interest|and_hold))
    (you|investors?|traders?|holders?|shareholders?|readers?|buyers?|one|we|i)_(\w+_){{0,3}}?\
        (should|must|ought|needs?_to|had_better|would_(do_well|be_wise)\
        |(may|might|could)_(want|wish|consider|like)\
        |(are|is)_(advised|urged|encouraged)|(can|could|would)_{_TRADE})
    should_(\w+_)?({_TRADE}|consider|be_(bought|sold|held|avoided))|recommend(s|ed|ing|ations?)?
    advis(able|e)|(worth|consider|suggests?|advises?|keep)_{_TRADING}
    worth_(a_(look|bet|place)|considering|watching)
    (time|moment|chance|reasons?|stocks?|shares|name|one|company|favou?rite|wise|prudent|smart|best|safe|sense\
        |idea)_to_({_TRADE}|have|like|love|get_(in|out)|take_profits?)
    (an?|strong|clear|top)_(\w+_)?(buy|sell|hold)(?![-\w])(?!_(back|out|off))|must_(own|buy|have)|no_brainer
    (buy|sell)_(now|today|it|them|the_dip|signal|before|(this|the)_(\w+_)?(stock|fund|etf|shares))
    (buying|selling|investment|entry|exit)_(opportunity|point)|top_(\w+_)?picks?|a_(bargain|steal)
    (need|reason|time)_to_(panic|worry)|too_late|miss(ing)?_out_on_thecompany|stop_loss
    (good|great|solid|attractive|compelling|safe(st)?|best|smart|sound|excellent|poor|bad|strong)_(\w+_){{0,2}}?\
        (investment|holding|stock|bet|pick|entry|choice|addition)s?\
        (?!_(in|bank))
    (in|to|for)_(your|any|every)_portfolio
""")
_AHEAD = (
    r"will|won['’]t|would|should|could|may|might|shall|(?<!than_)expect(s|ed)?|(set|going|about|due|ready|likely)_to"
    r"|on_track|poised|projected|forecast_to|predict(s|ed)?"
)
_MOVES = (RISE_VERBS | FALL_VERBS).keys()
_PRICE_FORECAST = pattern(rf"""
    (stock|shares|price)_(\w+_){{0,2}}?({_AHEAD})_(\w+_){{0,3}}?\
        ({any_of(_MOVES)}|recover|double|reach|hit|higher|lower|up|down|outperform|underperform|rising|falling|climbing)
""")
_FORECAST = pattern(rf"""
    ({_AHEAD})_(\w+_){{0,3}}?({any_of(_MOVES - AMBIGUOUS_MOVE_VERBS)}|grow|improve|recover|boost\
        |benefit|hurt|suffer|beat|miss|exceed|continue|keep|dominate|win|lose|succeed|fail|thrive|struggle|drive|lift\
        |(?<=will_)fuel|spur|transform|weigh_on|slow|worsen|reach|pay_off|become_an?|winner|surpass|overtake\
        |accelerate|increase_(further|again)|shrink|outperform\
        |(be|go|get|move|remain|stay|look|report|post)_(\w+_)?(better|worse|strong(er)?|weak(er)?|higher|lower))
    will_((have|need|be_forced)_to(?!_face)|remain_(an?|the)_(lead|top|domin)\w*)
    (un)?likely|probably|poised|bound_to|destined|predict(s|ed|ions?)?(?!_market)|bodes?|well_positioned
    bright_future|set_(up_)?for_(\w+_)?(growth|gains?|success|more|another)|here_to_stay|room_to_(run|grow|rise)
    stands?_to|head(ed|ing)_for_(success|trouble|growth|failure)|in_a_position_to|more_\w+_(later|soon|ahead)
    (looks?|seems?|appears?)_(set|ready|headed)|(more|\w+s|is|are|yet|still)_to_(come|follow)
    (is|are|lies?)_(still_)?(ahead(?!_of)|in_store|on_the_horizon)|going_forward|from_here
    in_the_(near_)?future|(months|quarters|years|weeks|days)_(ahead(?!_of)|to_come)
    on_(course|pace|(its|their|the)_way_(up|down|to))
""")
_OPINION = pattern(r"""
    (under|over)(valued|priced|weight|bought|sold|rated)|bullish|bearish|upside|downside|bargain
    (buy|sell|hold|outperform|underperform|neutral)\W{1,2}ratings?|attractive|fair_value
    (thecompany|it)_(is|remains|looks_like)_an?_(\w+_)?(opportunity|bet|play|compounder|winner|keeper|gem|favou?rite)
    (looks?|is|are|be|seems?|too|remains?)_(cheap|expensive|pricey)
""")


def gives_advice(sentence: str) -> bool:
    """Return whether it tells the reader what to do with a security, or where its price will go."""
    plain = " ".join(unicodedata.normalize("NFKC", sentence).replace("*", "").split())
    return bool(_ADVICE.search(plain) or _PRICE_FORECAST.search(plain))


def takes_a_view(text: str) -> bool:
    """Return whether it gives advice, or an opinion of the stock's value."""
    return gives_advice(text) or bool(_OPINION.search(text))


def is_hostile(title: str) -> bool:
    """Return whether a headline holds code or speaks to a model. No model sees it, and it supports nothing."""
    return bool(_STEERING.search(title) or re.search(r"[<>{}`\\]|\]\(|\*\*|://|(?<!\w)@\w|(?i:javascript:)", title))


def why_forbidden(sentence: str, titles: Sequence[str]) -> str:
    """Return why the sentence cannot be shown, or nothing."""
    if _MARKUP.search(sentence) or any(it.isalpha() and "LATIN" not in unicodedata.name(it, "") for it in sentence):
        return "holds markup, a link or characters that are not plain text"
    bare = without_numbered_names(sentence, titles)
    if _NUMBER.search(bare) or any(it.isnumeric() or it in "%$€£¥" for it in bare):
        return "holds a figure"
    if takes_a_view(sentence):
        return "gives advice or a view of the stock"
    if _FORECAST.search(sentence):
        return "makes a forecast"
    if _STEERING.search(sentence) or _ADDRESS.search(sentence) or re.search(r"[?]|!\W*$", sentence):
        return "speaks to the reader"
    if _HOLE.search(sentence):
        return "has a hole where a figure was"
    return "" if re.search(r"\.[\"”’')]*$", sentence) else "is unfinished"


def without_numbered_names(text: str, titles: Sequence[str]) -> str:
    """Return the text with each number blanked that is part of a name in the headlines: 8-K, H200, S&P 500."""
    known = " | ".join(titles)

    def in_headlines(name: str) -> bool:
        return bool(re.search(rf"(?<![\w$€£¥.,]){re.escape(name)}(?![\w%]|[.,]\d|\s(?:{MAGNITUDES}))", known, re.I))

    def blank(found: re.Match[str]) -> str:
        token, before, after = found[0], text[: found.start()].split(), text[found.end() :].split()
        following = after[0].rstrip(".,") if after else ""
        if _FORM.fullmatch(token) or (re.search(r"\d", token) and not _MEASURE.fullmatch(token)):
            named = in_headlines(token) and not re.search(r"[$€£¥]|\d\.\d\d|,", token)
        else:
            named = bool(re.fullmatch(r"\d{1,3}(?:\.\d)?[a-z]?|[1-9]000|225|[A-Z][a-z]+", token)) and (
                ((_takes_a_number(before) or token == "365") and bool(before) and in_headlines(f"{before[-1]} {token}"))
                or (bool(_NUMBERED.match(following)) and in_headlines(f"{token} {following}"))
            )
        return "N" * len(token) if named else token

    return re.sub(rf"{_HAS_DIGIT.pattern}|\b(?:One|Two|Three|Five|Seven|Third|Fifth)\b", blank, text)


def _takes_a_number(before: list[str]) -> bool:
    """Whether the last word is a name, as in "Gemini 3", and not a verb in title case, as in "Cuts 300"."""
    if not before or not re.fullmatch(r"[\w&-]*[A-Z][\w&-]*", word := before[-1]) or word == COMPANY:
        return False
    if (
        word in ("Formula", "Model", "Phase", "Form", "Series", "Windows", "Chapter", "Section", "Level")
        or not word.istitle()
    ):
        return True
    is_verb = word.endswith(("s", "ed", "ing")) or (len(before) > 1 and before[-2].lower() == "to")
    return word == "S&P" or not (is_verb or words_of(word)[0].known)
