"""The notation in which the news rules are written: regular expressions over masked, lower-case headlines.

Each line is one alternative and matches whole words. `@` is the company, brackets only group, and ` ~3 ` is a gap
of up to three words within a clause. A match cannot start inside or at the end of a word, so leading punctuation is
written as a look-behind.
"""

import re


def any_line(lines: str) -> re.Pattern[str]:
    pattern = "|".join(line.strip() for line in lines.strip().splitlines())
    pattern = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern)
    pattern = re.sub(r" ~(\d) ", r"(?:'s)?,?(?: [^ ;:]+){0,\1}? ", pattern)
    return re.compile(rf"(?<!\w)(?:{pattern})(?:(?!\w)|(?<!\w))")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RISES = (
    r"(ris(es?|ing)|rose|jump\w*|surg(es?|ed|ing)|soar\w*|climb\w*|gain(s|ed)?|rall(y|ies|ied)|pops?|rebounds?"
    r"|skyrocket\w*|spik\w+|grow\w*|grew|doubl\w+|tripl\w+|higher|up)"
)
FALLS = (
    r"(fall(s|ing)?|fell|drop\w*|plung\w+|tumbl\w+|slid\w*|slip\w*|sink\w*|sank|crater\w*|slump\w*|dips?|dives?"
    r"|declin\w+|falters?|stalls?|retreats?|plummet\w*|crash\w*|tanks?|lower|down)"
)
RAISES = r"(rais(es?|ed|ing)|lift(s|ed)?|boost(s|ed)?|hik(es?|ed)|increas(es?|ed)|(?<=[@,] )ups|bumps?|sweetens?)"
CUTS = r"(cuts?|cutting|lower(s|ed)|slash\w*|halves|trim(s|med)?|reduc(es?|ed)|withdr[ae]w\w*|pulls?|suspend\w*)"
BEATS = (
    r"(beats?|tops|topped|top(?= (\w+ )?(estimates|forecasts|views|expectations))|surpass\w+|exceed\w+|crush\w+"
    r"|smash\w+|obliterates|blows? past)"
)
MISSES = r"(miss(es|ed)?|falls? short|lags)"
CLAUSE = r"(^|(?<=[:;?!|,.-] )|(?<=-))['\"]?"  # where a clause starts
