"""What glossary search knows about questions."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The words of asking, which say nothing of the subject.
FILLER = _set("""
    a about actually after again all also am an and any anyone anything app are aren as ask at bad be because been being
    best better but by call called calculate calculated can care could decent define definition did didn difference do
    does doesn doing don each eli5 even ever exactly explain find for from get gets getting give go goes going good got
    had happen happened happens has have he hear heard help her here him his how i idea if important in into is isn it
    its just keep kind know let like look looking looks lot make makes many matter matters may me mean meaning means
    meant measure might much must my name near need no normal not now number of ok okay on one or our out people please
    read really s said say saying says see seeing she should show shows simple simply so some someone something stand
    stands such talk talking tell tells term terms than that the their them then there these they thing things think
    this those to told too under understand up us use used very want was way we were what whats when where whether which
    who why will with word words work works worried worry would you your
""")

MARKET_WORDS = _set("""
    stock share shareholder company companie market price profit earning earn invest investor investment investing
    invested fund etf dividend payout trade traded trading trader portfolio chart filing file return risk holding broker
    analyst revenue debt asset insider executive ceo quarter index exchange ticker peak business loss gain indicator
    firm management
""")

# Names of entries that mean something else outside the market.
EVERYDAY_TERMS = _set("""
    alpha ask beat benchmark beta bid bond bp broker call compounding concentration correlation dca de dilution drip
    edgar ema equity ev float guidance index industry inflation miss momentum nav option outlook overlap pe pence
    portfolio position profit ps pb put sales sec sector share stance stock tripwire upgrade downgrade var volume
    watchlist weight
""")

# A question nearer to one of these than to any entry is on another subject.
ELSEWHERE = tuple(
    " ".join(subject.split())
    for subject in [
        "\n    how to cook, bake or boil food",
        " a recipe and its ingredients",
        " making soup, broth or rice",
        " coffee, wine and drinks",
        " a\n    restaurant meal",
        " phone and TV settings",
        " sound, speakers and headphones",
        " a phone number or address",
        " wifi and the\n    internet",
        " passwords and email",
        " computer programming in Python",
        " spreadsheets and files",
        " a video call or screen",
        " video\n    games",
        " testing new software",
        " dogs, cats and other pets",
        " wild animals",
        " symptoms of an illness",
        " medicine and pills",
        "\n    diet and losing weight",
        " exercise and stretching",
        " flights, hotels and holidays",
        " directions to a place",
        " countries and\n    capital cities",
        " football, tennis and other sport",
        " who won the match",
        " films and television",
        " music and instruments",
        "\n    books and authors",
        " jokes and poems",
        " the weather",
        " days, dates and the calendar",
        " cleaning and home repairs",
        "\n    moving house",
        " gardening and plants",
        " cars and driving",
        " bicycles",
        " physics, chemistry and biology",
        " geometry and maths\n    homework",
        " space and planets",
        " history and wars",
        " politics and elections",
        " family, friends and dating",
        " hair, skin and\n    beauty",
        " clothes and shoes",
        " grocery shopping",
        " a shop's opening times",
        " returning a parcel",
        " job interviews",
        " grammar and\n    translation",
        " sewing and crafts\n    ",
    ]
)
