"""Reading one figure, in digits or words, with its sign, currency, scale, unit and precision."""

import re
from dataclasses import dataclass
from typing import Literal

from tickerbrief.text.patterns import any_of
from tickerbrief.text.words import NUMBER_WORDS, SCALES

Kind = Literal["bare", "percent", "money", "multiple", "points", "opaque"]


@dataclass(frozen=True, slots=True)
class StatedFigure:
    """A number as it was written, with its unit and precision."""

    value: float  # never negative
    step: float  # the size of its last written digit
    kind: Kind = "bare"
    sign: int = 0  # 0 when none is written
    currency: str = ""  # "$" is any dollar
    loose: bool = False  # "doubled" is not meant to the digit


_CODES = "usd eur gbp gbx jpy cny rmb inr chf cad aud nzd hkd sgd twd krw sek nok dkk zar brl mxn ils pln"
_CURRENCIES = {code: code.upper() for code in _CODES.split()} | {
    "$": "$", "dollar": "$", "buck": "$", "cent": "cent", "¢": "cent", "us$": "USD", "us dollar": "USD",
    "u.s. dollar": "USD", "c$": "CAD", "ca$": "CAD", "canadian dollar": "CAD", "a$": "AUD", "au$": "AUD",
    "australian dollar": "AUD", "hk$": "HKD", "hong kong dollar": "HKD", "nz$": "NZD", "s$": "SGD", "nt$": "TWD",
    "r$": "BRL", "€": "EUR", "euro": "EUR", "£": "GBP", "pound": "GBP", "sterling": "GBP", "pence": "GBX", "p": "GBX",
    "¥": "JPY", "yen": "JPY", "yuan": "CNY", "renminbi": "CNY", "₹": "INR", "rupee": "INR", "₩": "KRW",
    "franc": "CHF", "swiss franc": "CHF", "peso": "MXN", "rand": "ZAR",
}  # fmt: skip
_MULTIPLES = {"doubled": 100, "tripled": 200, "trebled": 200, "quadrupled": 300, "halved": -50, "in half": -50}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "tenth": 10}


_WORD = rf"(?:{any_of(NUMBER_WORDS)})\b"
_END = r"(?![^\W\d_])"
_UNIT = rf"""(?:[ -]?(?:
    (?P<points>percentage[ -]points?|pp|ppts?){_END}
  | (?P<percent>%|(?:percent|per\ cent|pct){_END})
  | (?P<basis>basis[ -]points?|bps?){_END}
  | (?P<multiple>x|×|times){_END}
  | (?P<after>{any_of(_CURRENCIES)})s?{_END}(?![/\d]|[ ]?\d)
))?"""
_FIGURE = re.compile(
    rf"""(?P<sign>[-+]|(?:minus|negative|plus)\ )?
    (?:(?P<before>{any_of([name for name in _CURRENCIES if len(name) == 3 or not name[-1].isalpha()])})\ ?)?
    (?P<inner_sign>[-+])?
    (?: (?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,5}}(?:\.\d{{1,12}})?|\d{{1,18}}(?:\.\d{{1,12}})?|\.\d{{1,12}})(?![.,]?\d)
      | (?P<decimal_comma>\d{{1,9}},\d\d?)(?![.,]?\d)
      | (?P<words>(?:(?:a|{_WORD})[ -]hundred(?:\ and)?[ -]?)?{_WORD}(?![ -]hundred)(?:[ -]{_WORD})?
                 |(?:a|{_WORD})[ -]hundred)
        (?P<and_half>[ -]and[ -]a[ -]half)? (?:\ point\ (?P<decimal>{_WORD}))?
      | (?P<single>half\ (?:of\ )?(?:a|one)|a)(?=[ -](?:percent\b|[mb]illion|trillion)) )
    (?:(?:[ -](?=\w\w)|\ (?=[mbt]\b))?(?P<scale>{any_of(SCALES)}){_END})? {_UNIT}""",
    re.VERBOSE,
)
_MULTIPLE = re.compile(rf"(?:(?:cut|sliced|chopped|slashed) )?({any_of(_MULTIPLES)})\b")
_FRACTION = re.compile(
    rf"(?:(?P<count>a|{_WORD})[ -])?(?P<part>{any_of(_FRACTIONS)})s?\b(?P<of_percent> of (?:a|one) percent\b)?"
)
# "A quarter" is a share of something only in such company.
_BEFORE_A_SHARE = re.compile(
    r"\b(?:by|up|down|gained|lost|shed|added|risen|fallen|rose|fell)"
    r" (?:(?:about|nearly|almost|roughly|around|more than|close to) )?$"
)
_AFTER_A_SHARE = re.compile(
    r" (?:(?:of )?(?:its|their) (?:market )?(?:value|price)|of (?:\S+ )?(?:revenue|sales)"
    r"|higher|lower|below|above|off)\b"
)
_TIMES = {"half": 0.5, "twice": 2, "double": 2, "triple": 3}
_TIMES_OF = re.compile(rf"({any_of(_TIMES)})(?= (?:of )?(?:its|the|their|normal|average)\b)")
_VAGUE = re.compile(
    r"(?:\w*fold|dozens?|hundreds?|thousands?|[mb]illions?|trillions?|twice|thrice|half|percent(?:age)?"
    r"|(?:single|double|triple)[ -]digits?|doubl(?:e|es|ing)|tripl(?:e|es|ing)|a (?:third|fifth|tenth))\b"
)


def read_figure(text: str, start: int) -> tuple[int, StatedFigure] | None:
    """Return where the figure at `start` of a lower-case text ends, and what it says; or None."""
    if (found := _FRACTION.match(text, start)) and _is_a_share(found):
        share = NUMBER_WORDS.get(found["count"], 1) / _FRACTIONS[found["part"]]
        return found.end(), StatedFigure(share * (1 if found["of_percent"] else 100), 0, "percent", loose=True)
    if found := _MULTIPLE.match(text, start):
        change = _MULTIPLES[found[1]]
        return found.end(), StatedFigure(abs(change), 0, "percent", 1 if change > 0 else -1, loose=True)
    if found := _TIMES_OF.match(text, start):
        return found.end(), StatedFigure(_TIMES[found[1]], 0, "multiple", loose=True)
    if found := _FIGURE.match(text, start):
        return found.end(), _figure(found)
    if found := _VAGUE.match(text, start):
        return found.end(), StatedFigure(0, 0, "opaque")
    return None


def _is_a_share(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    if found["of_percent"] or _AFTER_A_SHARE.match(text, end):
        return True
    is_whole = (found["count"] or found["part"] == "half") and not text.startswith((" a ", " of ", " percent"), end)
    return bool(is_whole and _BEFORE_A_SHARE.search(text, max(start - 20, 0), start))


def _figure(found: re.Match[str]) -> StatedFigure:
    value, step = _amount(found)
    scale = SCALES.get(found["scale"], 1) / (100 if found["basis"] else 1)
    written = found["sign"] or found["inner_sign"]
    sign = 0 if not written else 1 if written in ("+", "plus ") else -1
    currencies = {_CURRENCIES[name] for name in (found["before"], found["after"]) if name}
    if len(currencies) > 1:
        currencies.discard("$")  # as in $12 CAD
    kinds: list[Kind] = ["money"] * len(currencies)
    kinds += ["percent"] if found["percent"] or found["basis"] else ["multiple"] if found["multiple"] else []
    kinds += ["points"] if found["points"] else []
    currency = min(currencies, default="")
    if currency == "cent":
        currency, scale = "$", scale / 100
    kind: Kind = "opaque" if len(kinds) > 1 else kinds[0] if kinds else "bare"
    return StatedFigure(value * scale, step * scale, kind, sign, currency)


def _amount(found: re.Match[str]) -> tuple[float, float]:
    if digits := (found["digits"] or "").replace(",", "") or (found["decimal_comma"] or "").replace(",", "."):
        zeros = len(digits) - max(len(digits.rstrip("0")), 2) if digits.isdigit() and len(digits) > 5 else 0
        return float(digits), 10.0 ** (zeros - len(digits.partition(".")[2]))  # 34,400,000 is written to 100,000
    if found["single"]:
        return (0.5, 0.1) if found["single"].startswith("half") else (1, 1)
    value = 0
    for word in re.findall(r"\w+", found["words"]):
        value = max(value, 1) * 100 if word == "hundred" else value + NUMBER_WORDS.get(word, 0)
    tenths = 5 if found["and_half"] else NUMBER_WORDS.get(found["decimal"])
    return (value, 1) if tenths is None else (value + tenths / 10, 0.1)
