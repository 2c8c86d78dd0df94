"""The one stemmer: Snowball's, with the irregular forms and the false relatives that it does not know."""

import re
from functools import lru_cache

import snowballstemmer

from tickerbrief.text.words import IRREGULAR_FORMS, words

# Snowball gives each of these the stem of a word with another meaning: "positive" that of "position".
_KEPT_WHOLE = words("""
    accelerator actively activism activity advertiser affordable agentic assistant authority busy challenger citi
    clinical collection commentator communication competitive completely computer connection connectivity consumer
    container contraction controller corporate critical criticism customer defective dependence dependent designation
    designer developer different elevator engineer excellence executive expense experiment explosive favorable
    generative handful importance important inaugural increasingly indication indicator industrial information initial
    initially initiative innovation innovative insider legislator liquidity location majority manager manufacturer
    medication national negative objective observer officer operator opposition optimism original positive powerful
    producer production productive productivity projection provider publication publisher quarterly regional regulator
    renewable reportedly responsible retailer robotic security several shareholder subscriber succession supercharger
    terminal underlying utility valid
""")
_IZE = re.compile(r"(?<=\w{3})i[sz](?:es?|ed|ing|ations?)$")  # in either spelling; "finalize" is not "final"


@lru_cache(maxsize=32768)
def stem(word: str) -> str:
    """Return what the forms of a word share, in lower case: "rais" for raise, Raises, raised and raising."""
    word = word.casefold()
    word = IRREGULAR_FORMS.get(word, word)
    if (singular := re.sub("ies$", "y", word).removesuffix("s")) in _KEPT_WHOLE:
        return singular
    word = re.sub(r"(?<=enc)(?:ed|ing)$", "e", word)  # Snowball parts "experienced" from "experience"
    if _IZE.search(word):
        return _IZE.sub("iz", word)
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer holds state, so threads cannot share one
