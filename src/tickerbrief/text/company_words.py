"""Word lists for company names."""

from tickerbrief.text.words import words

# Trailing words that headlines leave off: Micron Technology is "Micron".
DESCRIPTORS = words("""
    aerospace airlines airways automotive bancorp bank beverage biosciences brands communications electric electronics
    energy enterprise enterprises entertainment financial foods global health healthcare industries interactive
    international laboratories labs lines manufacturing markets materials media mobil motor motors network networks
    partners petroleum pharmaceutical pharmaceuticals platforms products resources sciences scientific semiconductor
    services software solutions stores systems technologies technology therapeutics wholesale worldwide
""")

# Too many companies, places or things begin with these for one to be known by it.
SHARED_FIRST_WORDS = words("""
    academy advanced african air alaska all allied alpha america american analog applied arch arizona asia atlantic
    australia australian auto automatic baker banco bank bath best big bio black blue boston bristol british brown
    burlington business california canada canadian capital cardinal carolina central check chicago china church
    citizens city clean cleveland cloud coca colorado columbia commonwealth community consolidated constellation
    consumer copper core credit crown data deutsche diamond digital discover dollar domino dr duke earth east eastern
    edison electronic energy enterprise equity essential european expeditors extra fair federal fidelity fifth first
    five florida france franklin freedom fresh general genuine georgia global globe gold golden grand great green
    group grupo hawaiian health healthcare home hong host illinois india industrial insight intercontinental
    international intuitive invitation iron jack japan johnson jones kansas kimberly korea lam las liberty life
    lincoln live london louisiana main marathon martin michigan mid mitsubishi mitsui mobile monster morgan national
    natural nevada new nippon north northern norwegian nova ocean ohio oil old on one open pacific palo papa park paul
    peter philip phillips planet plug portland power premier principal public pure quantum quest range raymond real
    realty red regions reliance republic restaurant rio rocket ross royal s&p san sea service silicon silver simon
    smart smith solar south southern southwest space sports standard star state steel sumitomo summit sun super swiss
    taiwan take tata tech texas tokyo toll toronto tractor trade trump tyler u.s. under union united universal urban
    us virgin warner washington waste water wells west western white williams wisconsin world york
""")

# Walt Disney is "Disney", and Banco Santander "Santander".
LEADING_WORDS = words("""
    archer arthur banco charles eli estee grupo henry hugo j j.b. j.m. john ralph robert stanley t. w.w. walt
""")

# Company and brand names that are also everyday words.
ORDINARY_NAMES = words("""
    affirm align arm ball block booking box bumble butterfly carnival carrier charter chase chewy circle coach
    coherent compass continental corning delta discover dominion dover dow eaton edge elastic fox frontier gap gemini
    grab hartford lemonade lucid match monday mosaic nasdaq next nice office orange pool progressive prudential
    reliance riot rocket root sage shell slack snap southern southwest spirit square strategy target threads toast
    total travelers unity upstart visa waters windows wise zoom
""")

# Tickers that headlines also use as words or abbreviations in capitals.
WORD_TICKERS = words("""
    aaa ace act ads age ai air all am amp app apps ar are arm art bad ball ban beat ben best big bill bio bit box bros
    bull buy cake can car cars cash cat ceo cfo cost cpi dash day dc deal deck dei doc dog doge dow eat edit eps esg
    etf eu ev eye fact fang fast fda fed five fix fly for form fox free ftc fun gap gas gdp gen gold golf good gpu has
    hbm hope hot hr huge ice ipo irs it job jobs key kids la law life link lite live lng love low main man mass max
    may ms nat net new news next nice now oil one open out path pay pc peak play plug pm pool post pro pt ram real
    rent rock roi root run safe save sec see shop site snap snow spot star sun tap team tech ten the top trip true tv
    two uae uk un us usa usd very vr war way well wow yes you
""")
