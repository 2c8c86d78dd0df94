"""What glossary search knows about questions."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The words of asking, which say nothing of the subject.
FILLER = _set("""
    a about actually after again all also am an and any anyone anything app are aren as ask at bad be because been being
    best better but by call called calculate calculated can care could define definition did didn difference do does
    doesn doing don each eli5 even ever exactly explain find for from get gets getting give go goes going good got had
    happen happened happens has have he hear heard help her here him his how i idea if important in into is isn it its
    just keep kind know let like look looking looks lot make makes many matter matters may me mean meaning means meant
    measure might much must my name need no normal not now number of ok okay on one or our out people please read
    really s said say saying says see seeing she should show shows simple simply so some someone something stand stands
    such talk talking tell tells term terms than that the their them then there these they thing things think this
    those to told too understand up us use used very want was way we were what whats when where whether which who why
    will with word words work works worried worry would you your
""")

MARKET_WORDS = _set("""
    stock share shareholder company companie market price profit earning earn invest investor investment investing
    invested fund etf dividend payout trade traded trading trader portfolio chart filing file return risk holding broker
    analyst revenue debt asset insider executive ceo quarter index exchange ticker peak business loss gain
""")

# Names of entries that mean something else outside the market.
EVERYDAY_TERMS = _set("""
    alpha ask beat benchmark beta bid bond bp broker call compounding concentration correlation dca de dilution drip
    edgar ema equity ev float guidance index industry inflation miss momentum nav option outlook overlap pe pence portfolio
    position profit ps pb put sales sec sector share stance stock tripwire upgrade downgrade var volume watchlist weight
""")

# A question nearer to one of these than to any entry is on another subject.
ELSEWHERE = (
    "Cooking and baking: recipes, ingredients, soup, meat and vegetables, how long to cook food",
    "Phones, TVs and gadgets: settings, sound, screen, battery, how to turn something on or off",
    "Computers and software: apps, accounts, passwords, email, files, spreadsheets, programming, new versions",
    "Pets and wild animals: dogs, cats, bears, cattle, breeds, feeding and training",
    "Health and medicine: symptoms, pain, injuries, doctors, diet, exercise and sleep",
    "Travel: flights, hotels, trains, visas, cities, countries and directions",
    "Sport and games: football, tennis, teams, scores, rules, who won the match",
    "Films, music, books and television: actors, songs, stories, jokes and poems",
    "The weather forecast: rain, sun, snow and temperature today and tomorrow",
    "Home and garden: cleaning, repairs, furniture, plants, tools",
    "Cars and bicycles: driving, engines, tyres, repairs",
    "School science and maths: physics, chemistry, biology, space, geometry, units",
    "History, geography, politics and religion: wars, presidents, capitals",
    "Family, friends and relationships: children, dating, gifts, parties",
    "Shopping for groceries and clothes: shops, opening times, deliveries, returning an item",
    "Jobs and languages: interviews, writing a letter, grammar, translation",
)
