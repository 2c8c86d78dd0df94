"""Word lists for company names."""

from tickerbrief.analysis.news.patterns import words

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
    advanced air alaska all allied alpha america american analog applied arch asia atlantic australia australian auto
    automatic baker banco bank bath best big bio blue boston bristol british brown burlington business canada canadian
    capital cardinal central check china church citizens city clean cloud coca commonwealth community consolidated
    constellation consumer core credit crown data deutsche digital discover dollar domino dr duke east eastern edison
    electronic energy enterprise equity essential european expeditors extra fair federal fidelity fifth first five
    franklin general genuine global globe gold golden grand great green group grupo health home hong host illinois
    india industrial insight intercontinental international intuitive invitation iron jack japan johnson korea las
    liberty life lincoln live london main marathon martin mid mitsubishi mitsui monster morgan national natural new
    nippon north northern norwegian nova old on one open pacific palo papa park phillips planet plug power premier
    principal public pure quantum quest range raymond realty regions reliance republic restaurant rio rocket ross
    royal san sea service silicon simon smith south southern southwest standard star state steel sumitomo sun super
    swiss taiwan take tata tech texas tokyo toronto tractor trade trump tyler u.s. under union united universal urban
    us virgin waste wells west western white world
""")

# Walt Disney is "Disney".
GIVEN_NAMES = words("archer arthur charles eli estee henry hugo j.b. j.m. john ralph robert stanley t. w.w. walt")

# Company and brand names that are also everyday words.
ORDINARY_NAMES = words("""
    affirm align arm ball block booking box bumble butterfly carnival carrier charter chase chewy circle coach
    coherent compass continental corning delta discover dominion dover dow eaton edge elastic fox frontier gap gemini
    grab hartford lemonade lucid match monday mosaic nasdaq next nice office orange pool progressive prudential riot
    root sage shell slack snap southern spirit square strategy target threads toast total travelers unity upstart visa
    waters windows wise zoom
""")

# Tickers that headlines also use as words or abbreviations in capitals.
WORD_TICKERS = words("""
    aaa ace act ads age air all amp app apps are arm art bad ball ban beat ben best big bill bio bit box bros bull buy
    cake can car cars cash cat ceo cfo cost cpi dash day deal deck dei doc dog doge dow eat edit eps esg etf eye fact
    fang fast fda fed five fix fly for form fox free ftc fun gap gas gdp gen gold golf good gpu has hbm hope hot huge
    ice ipo irs job jobs key kids law life link lite live lng love low main man mass max may nat net new news next
    nice now oil one open out path pay peak play plug pool post pro ram real rent rock roi root run safe save sec see
    shop site snap snow spot star sun tap team tech ten the top trip true two uae usa usd very war way well wow yes
    you
""")
