# The checker's grammar. What metrics and periods are called is in the metric catalogue.
# A key is a role, then a meaning and a size (-2 tiny to 2 huge) where the role has them. See tokens.py for the roles,
# and text/patterns.py for the notation. A word that is not here, in sizes.yaml or in filler.yaml is unknown: see doubts.py.

self: >-
  it, its, they, their, (the|this|its|their|) (stock|shares|share|equity|ticker), (the|this) (fund|etf|name|firm),
  (the|this|a) (whole|entire|) (company|business), class (a|b|c) (shares|stock), common (stock|shares)
epithet: >-
  giant, (|chip|auto|car|drug)maker, retailer, bank, lender, major, titan, behemoth, parent, chain, producer, leader,
  company, firm, conglomerate, designer, manufacturer, juggernaut, powerhouse, bellwether, heavyweight, operator,
  insurer, miner, airline, developer, provider, name, pioneer, supermajor, grocer, discounter, owner, component, member,
  alumnus, veteran, fixture, staple, incumbent, constituent, stalwart, mainstay, darling, favo(rite|urite), champion,
  aristocrat, king, colossus, outfit, specialist, vendor, seller, driller, refiner, streamer, blue chip, megacap, filer,
  issuer, enterprise, stock market darling, survivor, innovator, disruptor, marketer, merchant, grower, builder,
  distributor, goliath, leviathan, front runner
other index: >-
  s&p (500|100|), nasdaq (100|composite|), dow (jones|30|), russell (1000|2000), ftse (100|), dax (40|),
  fortune (10|50|100|500)
other market: >-
  sector(|s), industry, index(|es), indices, benchmark, (the|) (broad|broader|wider|overall|stock|equity) market(|s),
  markets, the market, stocks, companies, crude, gold, bitcoin
other: >-
  rival(|s), peer(|s), competitor(|s), competition, group, challenger(|s), counterpart(|s), arm, affiliate(|s), vix,
  segment(|s), division(|s), unit(|s), subsidiar(y|ies), supplier(|s), partner(|s), bond(|s), treasur(y|ies), futures,
  option(|s), warrant(|s), preferred, median, typical, other(|s), another (stock|company), elsewhere, latter, former,
  unlike, (its|the|their) (convertible|senior|) notes, convertible(|s), debt securities
range: >-
  (52|fifty two) (week|wk|w) (trading|price|) (range|band|span),
  (yearly|annual|one year|(12|twelve) month|the (past|) year's) (trading|price|) (range|band),
  (trading|) range (over|for|of) the (past|last) year, (52 week|52 wk|52 w) (h/l|l/h|hi/lo|high/low|low/high),
  (the|) (past|last|) year's extremes, (52 week|12 month|one year) (extremes|high and low|low and high)
extreme high_52w: >-
  high(|s), peak(|ed), top, topped out, top of (its|the|that|their) range, ceiling, as high as,
  (best|highest) (level|price|point|print|mark), high (water mark|point), summit, apex, zenith
extreme low_52w: >-
  low(|s), trough, bottom(|ed), bottomed out, basement, bottom of (its|the|that|their) range, floor, as low as,
  (worst|lowest|weakest) (level|price|point|print|mark), low (water mark|point), nadir
metric previous_close: (previous|prior|preceding) (day's|session's|) (close|closing price)
period change_1y: (a|the) full year
metric eps: per share (earnings|profit)
period same: (the same|that same|that) (period|span|stretch|time|window|session), a (period|stretch) (in which|when)
metric trading: >-
  trad(e|es|ed|ing), chang(e|es|ed|ing) hands, cross(ed|ing) the tape, (traded|swapped) hands, turned over, quoted,
  priced, fetch(|es|ed|ing), cost(|s), (sell|sells|selling) (for|at), (go|goes|going) for,
  (will|would|) (set|sets) you back, (will|would) cost (you|), (found|finding) new (owners|homes), transacted,
  (available|on offer|on sale) (for|at), (can|could) be (had|bought) for
metric closed: >-
  (closed|closes|finished|finishes|finishing|ended|ends|ending|closing|settled|settles|settling|wrapped up) (out|),
  went out, last traded, to (end|finish|settle), signed off, called it a day, (wrapped|wraps|wound) up,
  (rounded|capped) (out|off), concluded, came to rest, (left|went) off at, (going|went) home,
  (went|going|headed) into the close
metric both_averages: both (of|) (its|the|) (major|key|main|) (moving|) averages
metric shorter: (shorter|faster|short term|shorter term) (moving|) (average|one|line)
metric longer: (longer|slower|longer term) (moving|) (average|one|line)
metric usual: >-
  (daily|recent|) (average|avg|norm), (usual|normal|average|typical) (daily|) (pace|level|amount|rate|clip)

period previous: >-
  (from|versus|vs|vs.|against|than|on|over|compared (with|to)) the (previous|prior|preceding) (close|day|session|day's
  close|session's close), (from|versus|than) (a|the) day (earlier|before), since yesterday, day (over|on) day
time: >-
  ago, earlier, previous(|ly), prior, once, formerly, then, before, until, when, whenever, since, used to, had, back in,
  histor(y|ic|ical|ically), (last|next|that) (week|month|year),
  (last|this|next|that) (quarter|spring|summer|autumn|fall|winter|time), day(|s), session(|s), week(|s|ly|end),
  month(|s|ly), year(|s|ly), quarter(|s|ly), decade(|s), fortnight, hour(|s|ly), minute(|s), annual(|ly|ized|ised),
  fiscal, fy, q(1|2|3|4), h(1|2), (first|second) half, season, period, stretch, span, (after|extended) hours,
  extended (trading|trade|session), after the (close|bell), pre market, premarket, postmarket, post market, overnight,
  intraday, midday, noon, morning, afternoon, evening, early, late, open(|ed|ing), at one (point|stage), briefly,
  start(|ed), began, averag(ed|es|ing), on average, usually, typically, normally, often, always, ipo, pandemic, mtd,
  qtd, wtd, (mon|tues|wednes|thurs|fri|satur|sun)day(|s), january, february, march, april, june, july, august,
  september, october, november, december, jan, feb, mar, apr, jun, jul, aug, sep(|t), oct, nov, dec,
  (in|of|last|since) may, christmas, (total|real) return(|s) of, reinvested, straight, consecutive, in a row, streak
forecast: >-
  will, ll, won't, shall, going to, forecast(|s|ed), project(s|ed|ion|ions), predict(|s|ed|ion|ions), estimate(|s|d),
  anticipat(e|es|ed), (price|) (target|objective)(|s), targeting, guidance, guid(es|ed),
  (bull|bear|base|best|worst) case, scenario(|s), fair value, intrinsic, stop loss, stop, take profit(|s), entry,
  strike, look for, (set|poised|likely|due|about|bound) to, on (track|course), head(ed|ing), next, coming, upcoming,
  tomorrow, soon, eventually, consensus, upside, downside, deserv(e|es|ed), merit(s), warrants a, ought,
  hop(es|ing) (to|for), want(s), seek(s|ing), promis(es|ed|ing), envis(ion|age)(s|ed), foresee(s), pledg(es|ed),
  vow(s|ed), dream(s), pursu(es|ing), chas(es|ing), striv(es|ing), aspir(es|ing), (shoot|gunn)(s|ing) for, budget(s|ed),
  pencil(s|led|ed), model(s|led|ed), propos(es|ed), intend(s), destined, probable, needs to, goal, aim(|s), dcf,
  (we|i) (value|see|rate|model|peg), our, expect(|s|ed|ing), plan(s|ned|ning) (to|for|on), planned, outlook
forecast hope: expectation(|s), future, potential
maybe: >-
  could, may, might, should, can, must, analyst(|s), broker(|s), strategist(|s), believ(es|ed), think(s), reckon(s),
  possible, achievable, perhaps, possibly, probably, likely, maybe
denial condition: >-
  if, unless, whether, would, assum(e|es|ed|ing), suppos(e|ing), imagine, hypothetical(|ly), (as|so) long as, in case,
  provid(ed|ing) (that|the|it|its|price), in the event, on condition, recommend(|s|ed), advis(e|es|ed), from here,
  defin(ed|ition)
denial: >-
  false(|ly), wrong(|ly), untrue, incorrect(|ly), mistaken(|ly), erroneous(|ly), myth, rumo(r|ur)(|s|ed), alleged(|ly),
  supposed(|ly), claim(|s|ed), deni(es|ed), typo, misprint, outdated, stale, not (true|so|the case|right|correct),
  doubt(|ful), "?", adjusted,
  excluding, ex, exponential, ema, weighted, implied, forward, combined, gross, operating, pro forma, inflation,
  in a (recession|downturn|crisis|takeover|bear market|perfect world), in theory, pretend(s), fak(es|ed),
  in (euro|pound|franc|rupee|peso)(|s), in (yen|yuan|sterling|pence|eur|gbp|jpy|cad)
not: >-
  not, no, never, neither, nor, cannot, without, hardly, scarcely, fail(|s|ed|ing), lack(s|ed), avoid(s|ed),
  escap(es|ed), dodg(es|ed), miss(es|ed), rarely, seldom, yet to, unable, instead of, rather than, anything but,
  nowhere, no longer, (isn|wasn|aren|weren|hasn|haven|hadn|didn|doesn|don|can|couldn|wouldn|shouldn)'t
unprovable bollinger: (bollinger|boll|bb) (band|bands|)
unprovable market: >-
  (out|under)perform(|s|ed|ing|ance), all time, record (high|low|close|territory)(|s), multi (year|month|week),
  moving average(|s), (no|zero) (dividend|profit|earnings)(|s), dividend free
unprovable: >-
  record(|s), ever, best, worst, highest, lowest, biggest, largest, smallest, steepest, sharpest, strongest, weakest,
  heaviest, lightest, busiest, cheapest, richest, most (valuable|expensive|active|traded), unprecedented,
  outpac(e|es|ed|ing), lag(|s|ged|ging|gard), beat(|s|ing|en), than, versus, vs, compared (with|to), relative to,
  in line with, same, equal(|s|led|ed), match(|es|ed|ing), (bear|bull) market, correction, breakout, breakdown,
  unprofitable, loss making, losing money, rank(|s|ed), diverg(e|es|ence|ing), (bullish|bearish) cross(|over),
  crossover, volatile, whipsaw(|ed), revers(al|ed), erased

# The inflected forms of the verbs in text/words.py are moves too, unless they are listed here as something else.
move up 0: >-
  up, higher, rise, advanc(ed|es|ing), add(ed|s|ing),
  increas(ed|es|ing), appreciat(ed|es), grew, grown, expand(s|ed), firm(ed|er), strengthened, improved, recovered,
  bounced (back|), ahead, (in|into) the (green|black), (in|into) positive territory, (tacked|put) on, picked up,
  (moved|went|gone) (up|higher), (gained|gaining) ground, to the (upside|good), run up, ran up, lift(|s|ed|ing),
  boost(|s|ed|ing), propel(led|ling), (made|making) (headway|progress), positive, richer, (climbed|rose|pushed) higher,
  (better|stronger) off, green, ris(ing|en) higher, trending (up|higher|upward|upwards), in the plus column, added on,
  (marched|ground|grinding|powered|headed) higher, strengthening, improving, firming, gain ground, accrued, more,
  reward(s|ed|ing), enrich(ed), in the money, swelled, fattened, bid up, marked up, (made|making) money, perked up,
  stepped up, edged ahead, ticked higher, nosed (up|higher|ahead), better, stronger, dearer,
  (buyers|bulls) (had the (better of|upper hand|last word)|won|prevailed|carried), in (the plus|profit),
  on the (front foot|plus side), (clawed|won) back, recouped, (climbed|marched|moved|headed) north, higher ground,
  gains ground, upward(|s), (found|caught) a bid, buoyed, compounded, mounted, ascended, progressed
move up 1: sprang, (jumped|popped|shot) (up|higher)
move up 2: >-
  soar, skyrocket, rocket(|ed|s|ing), explod(ed|es),
  (ripped|roared|raced|zoomed|exploded) (higher|ahead|), vaulted, catapulted, ballooned, took off, on a tear,
  went (vertical|parabolic), melted up
move up -1: (edg(ed|es|ing)|inch(ed|es|ing)|tick(ed|s)|crept|nudged|drifted) (up|higher|ahead), eked out
move down 0: >-
  down, lower, los(t|es|ing), shed(|s|ding),
  decreas(ed|es|ing), depreciated, weaken(ed|ing), weaker, softened,
  sagged, (gave|given|gives|giving|handed) (back|up), pull(ed|s|ing) back, (sold|backed) off,
  surrender(ed|ing), forfeited, off, (in|into) the red, (in|into) negative territory, underwater, under water,
  evaporated, vanished, eroded, shr(a|u)nk, contracted, (moved|went|gone|slid|slipped) (down|lower), (lost|losing) ground,
  to the downside, negative, cheaper, cooled, faded, (wiped|shaved|knocked|lopped) off, red, stumbled, retraced,
  trending (down|lower|downward|downwards), worse off, poorer, less, in the hole, cough(ed|ing) up, punish(ed|es),
  marked down, knocked (back|down), beaten down, lose (ground|), ceded, leaked, dribbled, relinquished, sacrificed,
  knocked, shaved, clipped, docked, chopped, slashed, sliced, dented, dwindled, withered, melted away, shrivel(ed|led),
  slipped back, fell back, bled, receded, backtracked, deflated, soured, softer, (lost|losing) money,
  (sellers|bears) (had the (better of|upper hand|last word)|won|prevailed|carried), on the (back foot|minus side),
  in the minus column, (headed|moved|went|turned) south, downward(|s), gave ground, (given|giving|yielded) ground,
  (stepped|eased|dropped|ticked) back, wilted, faltered, slithered, descended, subsided, ebbed, wiped,
  (shaving|knocking|wiping|erasing), nosed (down|lower), lighter by, under pressure, lowered, reduced,
  (gave|given|giving) away, worse
move down 1: skidded, swooned
move down 2: >-
  plummet, collaps(ed|es|ing),
  nosedived, dove, imploded, hammered, crushed, pummel(ed|led), battered, clobbered, slammed, routed, decimated,
  (in|into) free fall, fell off a cliff, wiped out
move down -1: >-
  (edg(ed|es|ing)|inch(ed|es|ing)|tick(ed|s)|crept|nudged|drifted) (down|lower), eas(ed|es|ing)
move flat -2: >-
  flat(|lined), unchanged, (little|barely|hardly|scarcely) (changed|moved|budged), sideways, (went|gone|going) nowhere,
  tread(|ing|ed) water, trod water, (held|holding) steady, stood still, (held|holding) (its|their) ground, marking time,
  rangebound, range bound, at a standstill, (barely|hardly|scarcely) (stirred|shifted|blinked|flinched|twitched),
  (marked|marks) time, stuck in neutral, (basically|about|roughly) even, break even, breakeven, level pegging
swing up 0: >-
  run, gain(|s), advance, increase, climb, bounce, rebound, recovery, appreciation, upswing, ascent, upturn, uplift,
  run up, runup, improvement, upmove, up move
swing up 1: rally, jump, pop, leap
swing up 2: surge, spike, melt up, moonshot, explosion
swing up -1: uptick
swing down 0: >-
  loss(|es), drop, decline, fall, decrease, slide, slip, pullback, pull back, retreat, setback, deficit, haircut,
  downturn, descent, stumble, markdown, downdraft, downmove, down move, erosion, depreciation, give back, giveback,
  step back
swing down 1: sell off, selloff, slump, tumble, drubbing
swing down 2: crash, plunge, collapse, rout, (nose|)dive, meltdown, bloodbath, free fall, freefall, wipeout, carnage
swing down -1: dip, downtick
swing signed 0: >-
  (price|percent|percentage|net|%|) (change|chg), (price|) return(|s|ed|ing), (price|) performance, perf
swing either 0: mov(e|ed|es|ing|ement), swing, swung
spell up: >-
  (a|an|) (good|strong|great|solid|positive|winning|banner|stellar|up|green|fine|flying) (day|session|week|month|year|start to
  the year)
spell down: >-
  (a|) (bad|weak|rough|tough|poor|negative|losing|dismal|terrible|down|red|hard|difficult|trying|miserable) (day|session|week|month|year|start to
  the year)

relation above: >-
  above, over, atop, on top of, north of, (more|greater|higher) than, in excess of, on the right side of,
  exceed(|s|ed|ing), top(s|ped|ping), surpass(|es|ed|ing), outstrip(s|ped), outr(un|an|uns), eclips(es|ed|ing),
  ahead of, clear of, beyond, past, ">", (cushion|buffer|lead) (over|above|to), premium (to|over), upwards of, at least,
  "≥", on the (bullish|sunny|good|positive|upper|safe) side of,
  (tower|towers|towering|riding|rides|floating|floats) (over|above), leads, outdistances, margin (over|above), clears,
  clearing
relation below: >-
  below, under, beneath, underneath, south of, on the wrong side of, (is|are) trailing, (less|lower|fewer) than,
  (falls|fell|falling|fall|) short of, shy of, "<", trail(|s|ed|ing by), lag(s|ging behind), behind, discount to,
  at most, "≤", sub,
  (would|will|still|) (need|needs|have|has) to (climb|rally|rise|) (to|) (reclaim|regain|recapture|retake),
  (has|have) yet to (reclaim|regain|recapture|retake), (trails|lags|trailing) (far|well|) behind, capped by,
  on the (bearish|bad|negative|lower) side of, adrift of
relation crossed_above: >-
  (cross(|ed|es|ing)|broke(|n)|break(|s|ing)|mov(ed|es)|climbed|rose|risen|pushed|jumped|surged|rallied|punched) (back|)
  (above|over|past), (climbed|rose|risen|pushed|surged|rallied|punched) through, (broke|broken) out above, back above,
  reclaim(ed|s|ing), regain(ed|s), recaptured, retook, retaken, cleared, overtook, overtaken
relation crossed_below: >-
  (cross(|ed|es|ing)|broke(|n)|break(|s|ing)|mov(ed|es)|fell|fallen|dropped|slipped|slid|sank|sunk|dipped|plunged|tumbled)
  (back|) (below|under|beneath), (broke|broken) down (through|below),
  (fell|fallen|dropped|slipped|sank|sunk|sliced|crashed|plunged) through, back (below|under), undercut(|s|ting)
relation through: >-
  breach(ed|es|ing), pierc(ed|es|ing), (taken|took|takes|taking) out, (broke|broken|blown|smashed|burst) through
relation near: >-
  sitting on, camped (at|on), near(|ing|s), close to, plumb(s|ing), scrap(es|ing) (along|), brush(es|ing) (against|),
  press(es|ing) against, approach(es|ing), around, (closing|closes) in on, flirt(s|ing) with, hugg(ing|ed), hugs,
  testing, within (reach|sight|striking distance|touching distance|a whisker|a hair|a stone's throw) of,
  a (whisker|hair|stone's throw) (from|away from), not far (from|off), knocking on the door of,
  in the (neighborhood|neighbourhood|vicinity|region|ballpark) of,
  within (reach|sight|striking distance|touching distance), close (by|at hand), in sight, not far away,
  a (whisker|hair|stone's throw) away, in (touching|striking) distance of, being tested, under (test|threat), in play
relation far: >-
  (far|a long way|miles|well|way) (from|away from|off), nowhere near, far removed from,
  (a long way|far|miles|some way|some distance|a good way) (off|away), distant (memory|), remote, out of (reach|sight),
  in the rear view (mirror|), (some|a (fair|good|considerable|long)) (distance|way|ways) (from|away from|off)
relation nearer: (nearer|closer) (to|)
relation between: (sandwiched|wedged|stuck|caught|trapped|in|) between, (falls|fall|fell) between
relation reached: >-
  (hit|hits|hitting|set|sets|setting|made|making|reached|notched|touched|printed|marked|carved out|at|to) (a|)
  (new|fresh), at a, (a|) (new|fresh), touch(ed|es|ing), tagged
hedge about: >-
  about, roughly, approximately, approx(|.), nearly, almost, some, circa, ca., "~", "≈", or so, essentially, virtually,
  practically, basically, more or less, something like, on the order of, effectively, broadly
hedge within: within

state overbought: overbought, over bought, overheated, overextended
state oversold: oversold, over sold, washed out, capitulation
state not_overbought: >-
  (not|isn't|no longer|far from|short of|shy of|below|under|nowhere near|without being) (yet|quite|) (in|the|)
  overbought,
  without (being|looking) (stretched|overheated|overextended), not (yet|) (stretched|overheated|overextended),
  (stops|stopping|falls) (well|) short of (being|) overbought,
  (before|without) (reaching|hitting|becoming|entering|turning|getting) overbought,
  (has|have) (not|yet to) (yet|) (reach|reached|become|enter|entered|hit) overbought, not an overbought
state not_oversold: >-
  (not|isn't|no longer|far from|short of|shy of|above|clear of|nowhere near|without being) (yet|quite|) (in|the|)
  oversold,
  (stops|stopping|falls) (well|) short of (being|) oversold,
  (before|without) (reaching|hitting|becoming|entering|turning|getting) oversold,
  (has|have) (not|yet to) (yet|) (reach|reached|become|enter|entered|hit) oversold, not an oversold
state nearly_overbought: >-
  (near|nearing|nearly|almost|approaching|close to|toward|towards|just short of|just shy of|flirting with) overbought,
  (knocking on the door of|on the (cusp|verge|edge|brink|doorstep) of|closing in on|bordering on|within (reach|sight)
  of|a (touch|shade|whisker) (below|under|short of|shy of)|(edging|creeping|pushing) (toward|towards)) (being|the|)
  overbought,
  (toward|towards|near|nearing|approaching) the overbought
state nearly_oversold: >-
  (near|nearing|nearly|almost|approaching|close to|toward|towards|just short of|just shy of|flirting with) oversold,
  (knocking on the door of|on the (cusp|verge|edge|brink|doorstep) of|closing in on|bordering on|within (reach|sight)
  of|a (touch|shade|whisker) above|(edging|drifting|sliding) (toward|towards)) (being|the|) oversold,
  (toward|towards|near|nearing|approaching) the oversold
state neutral: >-
  neutral, (neither|not) (overbought|oversold) (nor|or) (overbought|oversold), middling, balanced, middle of the road,
  (within|in) (the|its|a) normal (range|band|zone), mid range, midrange, equilibrium, (no|neither) extreme,
  not (at an|) extreme, (near|close to|around) the (middle|midpoint|midline),
  (neither|not) (stretched|overheated|overextended|hot) (nor|or) (washed out|oversold|depressed|cold),
  (close to|near|nearly|almost|around) neutral
state golden_cross: golden cross
state death_cross: death cross
state uptrend: >-
  trend is (firmly|still|clearly|) (up|upward|higher),
  (long term|longer term|) (uptrend|up trend|upward trend|bullish trend)
state downtrend: >-
  trend is (firmly|still|clearly|) (down|downward|lower),
  (long term|longer term|) (downtrend|down trend|downward trend|bearish trend)
state upper_half: (upper|top) half
state lower_half: (lower|bottom) half
state upper_end: (near|toward|towards|close to|closer to|) (the|) (upper|top|high|higher) (end|part|reaches)
state lower_end: (near|toward|towards|close to|closer to|) (the|) (lower|bottom|low) (end|part|reaches)
state middle: middle, midpoint, mid point, midway
state busy: (above|over|(higher|heavier|busier|more|greater) than) (its|the|) (average|normal|usual)
state slow: (below|under|(lower|lighter|thinner|quieter|less) than) (its|the|) (average|normal|usual)
state support: >-
  support(|s), underpin(|s|ning), underfoot, cushion(|s|ing), buffer, protection, safety net, backstop, foundation,
  bedrock, defended, protect(s|ing)
state resistance: >-
  resistance, overhead, hurdle, barrier, to (reclaim|regain|recapture|retake|clear|overcome), obstacle, lid
state bullish: >-
  bullish, (buyers|bulls) (are|remain|) (firmly|) in (control|charge), constructive, encouraging, favo(rable|urable),
  standout, winner(|s), gainer(|s), resilien(t|ce), buoyant, upbeat, rewarding, cheer(|ful), celebrate, smiling,
  kind to, star, bright spot, splendid, thriv(e|ed|es|ing), (shone|shines|shining), flourish(ed|es|ing), good news,
  on a roll, in favo(r|ur), tailwind, (little|nothing) to complain about, (plenty|much) to cheer (about|),
  success(|ful), strength
state bearish: >-
  bearish, (sellers|bears) (are|remain|) (firmly|) in (control|charge), discouraging, unfavo(rable|urable), loser(|s),
  decliner(|s), struggl(e|ed|es|ing), disappoint(ed|ing|ment), worr(ying|isome), troubling, ominous, gloomy, grim, sour,
  unkind, frustrating, forgettable, bad news, out of favo(r|ur), (has|have) (some|) work to do, warning (sign|signal|),
  caution(ary) (sign|signal), red flag, downbeat, pain, bruised, sting(|s), hurt(|s|ing), fragile, shaky,
  (little|nothing) to (cheer|celebrate|shout about|write home about) (about|), weakness
