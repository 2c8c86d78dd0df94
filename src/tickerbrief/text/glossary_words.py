"""What glossary search knows about questions."""

from tickerbrief.text.words import STOP_WORDS, words

# The words of asking, which say nothing of the subject.
FILLER = STOP_WORDS | words("""
    actually am anyone anything app aren ask bad because best better calculate calculated call called care decent define
    definition didn difference doesn doing don each eli5 even ever exactly explain find get gets getting give go goes
    going good got had happen happened happens he hear heard help him idea important isn keep kind know let like look
    looking looks lot make makes many matter matters mean meaning means meant measure must name near need normal number
    ok okay people please read really s said say saying says see seeing she show shows simple simply someone something
    stand stands such talk talking tell tells term terms then thing things think told understand us use used want way
    whats whether word words work works worried worry
""")

MARKET_WORDS = words("""
    stock share shareholder company companie market price profit earning earn invest investor investment investing
    invested fund etf dividend payout trade traded trading trader portfolio chart filing file return risk holding broker
    analyst revenue debt asset insider executive ceo quarter index exchange ticker peak business loss gain indicator
    firm management
""")

# Names of entries that mean something else outside the market.
EVERYDAY_TERMS = words("""
    alpha ask beat benchmark beta bid bond bp broker call compounding concentration correlation dca de dilution drip
    edgar ema equity ev float guidance index industry inflation miss momentum nav option outlook overlap pe pence
    portfolio position profit ps pb put sales sec sector share stance stock tripwire upgrade downgrade var volume
    watchlist weight
""")

# A question nearer to one of these than to any entry is on another subject.
_ELSEWHERE = """
    how to cook, bake or boil food; a recipe and its ingredients; making soup, broth or rice; coffee, wine and drinks; a
    restaurant meal; phone and TV settings; sound, speakers and headphones; a phone number or address; wifi and the
    internet; passwords and email; computer programming in Python; spreadsheets and files; a video call or screen; video
    games; testing new software; dogs, cats and other pets; wild animals; symptoms of an illness; medicine and pills;
    diet and losing weight; exercise and stretching; flights, hotels and holidays; directions to a place; countries and
    capital cities; football, tennis and other sport; who won the match; films and television; music and instruments;
    books and authors; jokes and poems; the weather; days, dates and the calendar; cleaning and home repairs; moving
    house; gardening and plants; cars and driving; bicycles; physics, chemistry and biology; geometry and maths
    homework; space and planets; history and wars; politics and elections; family, friends and dating; hair, skin and
    beauty; clothes and shoes; grocery shopping; a shop's opening times; returning a parcel; job interviews; grammar and
    translation; sewing and crafts
"""
ELSEWHERE = tuple(" ".join(_ELSEWHERE.split()).split("; "))
