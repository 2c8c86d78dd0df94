# The checker's grammar. What metrics and periods are called is in the metric catalogue.
# A key is a role, then a meaning and a size (-2 tiny to 2 huge) where the role has them. See tokens.py for the roles,
# and phrases.py for the notation. A word that is not listed is unknown, and no claim is verified across one.

self: >-
  it, its, they, their, (the|this|its|their|) (stock|shares|share|equity|ticker), (the|this) (fund|etf|name|firm),
  (the|this|a) (whole|entire|) (company|business), class (a|b|c) (shares|stock), common (stock|shares)
epithet: >-
  giant, (|chip|auto|car|drug)maker, retailer, bank, lender, major, titan, behemoth, parent, chain, producer, leader,
  company, firm, conglomerate, designer, manufacturer, juggernaut, powerhouse, bellwether, heavyweight, operator,
  insurer, miner, airline, developer, provider, name, pioneer, supermajor, grocer, discounter, owner, component, member,
  alumnus, veteran, fixture, staple, incumbent, constituent, stalwart, mainstay, darling, favo(rite|urite), champion,
  aristocrat, king, colossus, outfit, specialist, vendor, seller, driller, refiner, streamer, blue chip, megacap
other index: >-
  s&p (500|100|), nasdaq (100|composite|), dow (jones|30|), russell (1000|2000), ftse (100|), dax (40|),
  fortune (10|50|100|500)
other: >-
  rival(|s), peer(|s), competitor(|s), competition, sector(|s), industry, index(|es), indices, benchmark, group,
  (broad|broader|wider|overall|stock|equity) market(|s), markets, challenger(|s), counterpart(|s), arm, affiliate(|s),
  vix, segment(|s), division(|s), unit(|s), subsidiar(y|ies), supplier(|s), partner(|s), bond(|s), treasur(y|ies),
  futures, option(|s), warrant(|s), preferred, crude, gold, bitcoin, median, typical, other(|s),
  another (stock|company), elsewhere, stocks, companies, latter, former, unlike, the market
range: >-
  (52|fifty two) (week|wk|w) (trading|price|) (range|band|span),
  (yearly|annual|one year|(12|twelve) month|the (past|) year's) (trading|price|) (range|band),
  (trading|) range (over|for|of) the (past|last) year, (52 week|52 wk|52 w) (h/l|l/h|hi/lo|high/low|low/high)
extreme high_52w: high(|s), peak(|ed), top, topped out, top of (its|the|that|their) range, ceiling
extreme low_52w: low(|s), trough, bottom(|ed), bottomed out, basement, bottom of (its|the|that|their) range, floor
metric previous_close: (previous|prior|preceding) (day's|session's|) (close|closing price)
metric trading: >-
  trad(e|es|ed|ing), chang(e|es|ed|ing) hands, cross(ed|ing) the tape, (traded|swapped) hands, turned over, quoted,
  priced, fetch(|es|ed|ing), cost(|s), (sell|sells|selling) (for|at), (go|goes|going) for,
  (will|would|) (set|sets) you back, (will|would) cost (you|)
metric closed: >-
  (closed|closes|finished|finishes|finishing|ended|ends|ending|closing|settled|settles|settling|wrapped up) (out|),
  went out, last traded, to (end|finish|settle), signed off, called it a day
metric both_averages: both (of|) (its|the|) (major|key|main|) (moving|) averages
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
  will, ll, won't, shall, going to, expect(|s|ed|ing|ation|ations), forecast(|s|ed), project(s|ed|ion|ions),
  predict(|s|ed|ion|ions), estimate(|s|d), anticipat(e|es|ed), (price|) (target|objective)(|s), targeting, guidance,
  guid(es|ed), (bull|bear|base|best|worst) case, scenario(|s), fair value, intrinsic, stop loss, stop, take profit(|s),
  entry, strike, look for, (set|poised|likely|due|about|bound) to, on (track|course), head(ed|ing), next, coming,
  upcoming, tomorrow, soon, future, eventually, outlook, consensus, upside, downside, potential, deserv(e|es|ed),
  merit(s), warrants a, ought, hop(es|ing) (to|for), want(s), seek(s|ing), promis(es|ed|ing), plan(s|ned|ning),
  envis(ion|age)(s|ed), foresee(s), pledg(es|ed), vow(s|ed), dream(s), pursu(es|ing), chas(es|ing), striv(es|ing),
  aspir(es|ing), (shoot|gunn)(s|ing) for, budget(s|ed), pencil(s|led|ed), model(s|led|ed), propos(es|ed), intend(s),
  destined, probable, needs to, goal, aim(|s), dcf, (we|i) (value|see|rate|model|peg), our
maybe: >-
  could, may, might, should, can, must, analyst(|s), broker(|s), strategist(|s), believ(es|ed), think(s), reckon(s),
  possible, achievable, perhaps, possibly, probably, likely, maybe
denial: >-
  false(|ly), wrong(|ly), untrue, incorrect(|ly), mistaken(|ly), erroneous(|ly), myth, rumo(r|ur)(|s|ed), alleged(|ly),
  supposed(|ly), claim(|s|ed), deni(es|ed), typo, misprint, outdated, stale, not (true|so|the case|right|correct),
  doubt(|ful), if, unless, whether, would, assum(e|es|ed|ing), suppos(e|ing), imagine, hypothetical(|ly), "?", adjusted,
  excluding, ex, exponential, ema, weighted, implied, forward, combined, gross, operating, pro forma, inflation,
  in a (recession|downturn|crisis|takeover|bear market|perfect world), in theory, pretend(s), fak(es|ed),
  in (euro|pound|franc|rupee|peso)(|s), in (yen|yuan|sterling|pence|eur|gbp|jpy|cad)
not: >-
  not, no, never, neither, nor, cannot, without, hardly, scarcely, fail(|s|ed|ing), lack(s|ed), avoid(s|ed),
  escap(es|ed), dodg(es|ed), miss(es|ed), rarely, seldom, yet to, unable, instead of, rather than, anything but,
  nowhere, no longer, (isn|wasn|aren|weren|hasn|haven|hadn|didn|doesn|don|can|couldn|wouldn|shouldn)'t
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

move up 0: >-
  up, higher, rose, rise(|n|s), rising, gain(ed|ing), climb(ed|s|ing), advanc(ed|es|ing), add(ed|s|ing),
  increas(ed|es|ing), appreciat(ed|es), grew, grown, firm(ed|er), strengthened, improved, rebounded, recovered,
  bounced (back|), ahead, (in|into) the (green|black), (in|into) positive territory, (tacked|put) on, picked up,
  (moved|went|gone) (up|higher), (gained|gaining) ground, to the (upside|good), run up, ran up, lift(|s|ed|ing),
  boost(|s|ed|ing), propel(led|ling), (made|making) (headway|progress), positive, richer, (climbed|rose|pushed) higher,
  (better|stronger) off, green, ris(ing|en) higher, trending (up|higher|upward|upwards), in the plus column, added on,
  (marched|ground|grinding|powered|headed) higher, strengthening, improving, firming, gain ground, accrued, more,
  reward(s|ed|ing), enrich(ed), in the money, swelled, fattened, bid up, marked up
move up 1: jump(ed|s|ing), rall(ied|ies|ying), pop(ped|s), leap(t|ed), sprang, (jumped|popped|shot) (up|higher)
move up 2: >-
  soar(|ed|s|ing), surg(ed|es|ing), (sky|)rocket(|ed|s|ing), spik(ed|es), explod(ed|es),
  (ripped|roared|raced|zoomed|exploded) (higher|ahead|), vaulted, catapulted, ballooned, took off, on a tear,
  went (vertical|parabolic), melted up
move up -1: (edg(ed|es|ing)|inch(ed|es|ing)|tick(ed|s)|crept|nudged|drifted) (up|higher|ahead), eked out
move down 0: >-
  down, lower, fell, fall(en|s|ing), dropp(ed|ing), drops, declin(ed|es|ing), los(t|es|ing), shed(|s|ding),
  slid(|es|ing), slip(ped|s|ping), retreat(ed|s|ing), decreas(ed|es|ing), depreciated, weaken(ed|ing), weaker, softened,
  sagged, sank, sunk, (gave|given|gives|giving|handed) (back|up), pull(ed|s|ing) back, (sold|backed) off,
  surrender(ed|ing), forfeited, off, (in|into) the red, (in|into) negative territory, underwater, under water,
  evaporated, vanished, eroded, shr(a|u)nk, (moved|went|gone|slid|slipped) (down|lower), (lost|losing) ground,
  to the downside, negative, cheaper, cooled, faded, (wiped|shaved|knocked|lopped) off, red, stumbled, retraced,
  trending (down|lower|downward|downwards), worse off, poorer, less, in the hole, cough(ed|ing) up, punish(ed|es),
  marked down, knocked (back|down), beaten down, lose (ground|), ceded, leaked, dribbled, relinquished, sacrificed,
  knocked, shaved, clipped, docked, chopped, slashed, sliced, dented, dwindled, withered, melted away, shrivel(ed|led),
  slipped back, fell back, bled, receded, backtracked, deflated, soured
move down 1: slump(ed|s|ing), tumbl(ed|es|ing), skidded, swooned
move down 2: >-
  crash(ed|es|ing), plung(ed|es|ing), plummet(|ed|s|ing), collaps(ed|es|ing), crater(ed|s|ing), tank(ed|s|ing),
  (nose|)dived, dove, imploded, hammered, crushed, pummel(ed|led), battered, clobbered, slammed, routed, decimated,
  (in|into) free fall, fell off a cliff, wiped out
move down -1: >-
  (edg(ed|es|ing)|inch(ed|es|ing)|tick(ed|s)|crept|nudged|drifted) (down|lower), dipp(ed|ing), dips, eas(ed|es|ing)
move flat -2: >-
  flat(|lined), unchanged, (little|barely|hardly|scarcely) (changed|moved|budged), sideways, (went|gone|going) nowhere,
  tread(|ing|ed) water, trod water, (held|holding) steady, stood still, (held|holding) (its|their) ground, marking time,
  rangebound, range bound, at a standstill
swing up 0: >-
  run, gain(|s), advance, increase, climb, bounce, rebound, recovery, appreciation, upswing, gainer(|s), winner(|s)
swing up 1: rally, jump, pop, leap
swing up 2: surge, spike, melt up, moonshot, explosion
swing up -1: uptick
swing down 0: >-
  loss(|es), drop, decline, fall, decrease, slide, slip, pullback, pull back, retreat, setback, deficit, haircut,
  decliner(|s), loser(|s), downturn
swing down 1: sell off, selloff, slump, tumble, drubbing
swing down 2: crash, plunge, collapse, rout, (nose|)dive, meltdown, bloodbath, free fall, freefall, wipeout, carnage
swing down -1: dip, downtick
swing signed 0: >-
  (price|percent|percentage|net|%|) (change|chg), (price|) return(|s|ed|ing), (price|) performance, perf
swing either 0: mov(e|ed|es|ing|ement), swing, swung
spell up: >-
  (a|an|) (good|strong|great|solid|positive|winning|banner|stellar|up|green|fine) (day|session|week|month|year|start to
  the year)
spell down: >-
  (a|) (bad|weak|rough|tough|poor|negative|losing|dismal|terrible|down|red|hard) (day|session|week|month|year|start to
  the year)

relation above: >-
  above, over, atop, on top of, north of, (more|greater|higher) than, in excess of, on the right side of,
  exceed(|s|ed|ing), top(s|ped|ping), surpass(|es|ed|ing), outstrip(s|ped), outr(un|an|uns), eclips(es|ed|ing),
  ahead of, clear of, beyond, past, ">", (cushion|buffer|lead) (over|above|to), premium (to|over), upwards of, at least,
  "≥"
relation below: >-
  below, under, beneath, underneath, south of, on the wrong side of, (is|are) trailing, (less|lower|fewer) than,
  (falls|fell|falling|fall|) short of, shy of, "<", trail(|s|ed|ing by), lag(s|ging behind), behind, discount to,
  at most, "≤", sub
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
  in the (neighborhood|neighbourhood|vicinity|region|ballpark) of
relation far: (far|a long way|miles|well|way) (from|away from|off), nowhere near, far removed from
relation nearer: (nearer|closer) (to|)
relation between: (sandwiched|wedged|stuck|caught|trapped|in|) between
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
  overbought
state not_oversold: >-
  (not|isn't|no longer|far from|short of|shy of|above|clear of|nowhere near|without being) (yet|quite|) (in|the|)
  oversold
state nearly_overbought: >-
  (near|nearing|nearly|almost|approaching|close to|toward|towards|just short of|just shy of|flirting with) overbought
state nearly_oversold: >-
  (near|nearing|nearly|almost|approaching|close to|toward|towards|just short of|just shy of|flirting with) oversold
state neutral: >-
  neutral, (neither|not) (overbought|oversold) (nor|or) (overbought|oversold), middling, balanced, middle of the road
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
state support: support(|s), underpin(|s|ning), underfoot
state resistance: resistance, overhead, hurdle, barrier
state bullish: bullish, (buyers|bulls) (are|remain|) (firmly|) in (control|charge)
state bearish: bearish, (sellers|bears) (are|remain|) (firmly|) in (control|charge)

size big 2: >-
  huge(|ly), massive(|ly), enormous(|ly), immense(|ly), colossal, gigantic, monster, monstrous, mammoth,
  staggering(|ly), stunning(|ly), astonishing(|ly), astounding, astronomical(|ly), whopping, brutal(|ly), savage(|ly),
  vicious(|ly), violent(|ly), dramatic(|ally), drastic(|ally), spectacular(|ly), explosive(|ly), blistering, scorching,
  sizzling, breathtaking, meteoric, parabolic, wild(|ly), extreme(|ly), extraordinar(y|ily), tremendous(|ly),
  catastrophic, devastating, disastrous, disaster, horrific, horrendous, terrible, crushing, punishing, bruising,
  sky high, nosebleed, stratospheric, eye (popping|watering), jaw dropping, gut wrenching, epic, phenomenal, frenzied,
  frantic, frenzy, panic(|ked), euphori(a|c), red hot, white hot, on fire, blowout, sharp(|ly), steep(|ly), severe(|ly),
  outsized, seismic, torrid, furious(|ly), ferocious, shocking(|ly), incredibl(e|y), stampede, massacre, calamit(y|ous),
  tailspin, overheating, avalanche, earthquake, tsunami, landslide, firestorm, apocalyp(se|tic), nightmare, horror,
  debacle, fiasco, slaughter(|ed), mauled, mauling, savaged, thrash(ed|ing), trounced, walloped, whacked, smashed,
  demolished, obliterated, annihilated, eviscerated, gutted, torched, shellack(ed|ing), pounding, battering, hammering,
  pummel(ing|ling), stratosphere, to the moon, blast(ed|) off, liftoff, rip roaring, roaring, rampag(e|ing), stampeded,
  electrifying, sensational, triumph(|ant), monumental, titanic, gargantuan, humongous, vast(|ly), towering,
  hair raising, stomach churning, harrowing, ghastly, dreadful, abysmal, awful, fantastic, fabulous, terrific,
  magnificent, blockbuster, gangbusters, off the charts, through the roof, precipitous(|ly), headlong, fierce(|ly),
  intense(|ly), feverish, chaos, chaotic, turmoil, mayhem, havoc, crisis, caved (in|), buckled, capitulated, erupted,
  ignited, caught fire, runaway, vertiginous, dizzying, giddy, exorbitant, outrageous, (took|taken) flight, stupendous,
  ballistic, catastrophe, cataclysmic, almighty, thumping, bonanza, fireworks, roller coaster, mania
size big 1: >-
  big, large, strong(|ly), solid(|ly), robust, healthy, hefty, heav(y|ily), brisk(|ly), busy, active, elevated,
  rich(|ly), lofty, expensive, pricey, premium, stretched, frothy, demanding, generous, juicy, fat, plump,
  handsome(|ly), lavish, wide(|ly), well, far, way, much, comfortabl(e|y), significant(|ly), substantial(|ly),
  considerabl(e|y), sizabl(e|y), sizeable, impressive(|ly), remarkabl(e|y), exceptional(|ly), outstanding, excellent,
  stellar, superb, striking, notable, eye catching, decisive(|ly), deep(|ly), powerful, hot, hard, painful, ugly, nasty,
  markedly, unusual(|ly), ample, highly, lucrative, enviable, mega cap, large cap, dear, bumper, attractive, turbulent,
  hectic, lively
size small -1: >-
  small, slight(|ly), modest(|ly), mild(|ly), marginal(|ly), narrow(|ly), thin(|ly), slim, light(|ly), soft, weak,
  muted, subdued, quiet, calm(|ly), gentl(e|y), minor, mere(|ly), just, only,
  a (bit|touch|little|shade|tad|hair|whisker), little, cheap(|ly), inexpensive, bargain, undemanding, depressed,
  meag(er|re), paltry, skimpy, stingy, scant, lean, poor(|ly), anemic, anaemic, tepid, sluggish, lackluster, lacklustre,
  token, small cap, slender, sparse, stable, steady, tame, restrained, measly, puny, humble, modicum, limited,
  contained, orderly, routine, ordinary, unremarkable, sleepy, dull
size small -2: >-
  tiny, minuscule, miniscule, negligible, trivial, minimal(|ly), fractional(|ly), barely, imperceptibl(e|y),
  microscopic, insignificant, (razor|wafer|paper) thin, dirt cheap, rock bottom, rounding error, uneventful, non event,
  nonevent, blip, motionless, nothingburger, nothing to speak of, inconsequential, immaterial, infinitesimal,
  meaningless, trifling, piddling, microscopically, unscathed, unmoved, unfazed, unruffled, serene, becalmed, comatose,
  dormant, listless, lifeless, frozen, inert, snooze(|fest|r), scratch, hiccup, wobble, flicker, pinprick, dead money,
  nothing much, hardly (registers|matters), underwhelming, invisible, stagnant, stalled, placid, tranquil, micro cap,
  penny stock, next to nothing, sliver, whisper, ripple, yawn

break: >-
  ",", ;, "—", and, but, while, whilst, whereas, although, though, even (though|as), yet, so, which, with, because, as,
  despite, after, following, amid, leaving, putting, bringing, taking, giving, making, where, or, however
helper: >-
  is, are, was, were, be, been, being, has, have, having, re, ve, did, does, do, 's, "'", now, currently, presently,
  still, already, also, again, right now, at present, so far, thus far, to date, exactly, precisely, firmly, squarely,
  clearly, actually, indeed, meanwhile, nonetheless, nevertheless, therefore, thus, even, very, quite, fairly, rather,
  relatively, somewhat, pretty, really, truly, simply, roundly, overall, altogether, all told, in (total|all), last,
  recently, lately, remain(|s|ed|ing), stay(|s|ed|ing), (sit|sits|sat|sitting), (stand|stands|stood|standing),
  rest(|s|ed|ing), (lie|lies|lay|lying), hover(|s|ed|ing), (hold|holds|held|holding), read(|s|ing),
  (come|comes|came|coming) (in|to|out), (work|works|worked) out (to|at), amount(|s|ed|ing) to,
  total(|s|ed|led|ing|ling), register(|s|ed|ing), measur(es|ing), clock(s|ed) in, check(s|ed) in, weigh(s|ing) in,
  print(|s|ed), run(s|ning), reach(|es|ed|ing), hit(|s), land(s|ed), park(|ed), perched, pegged, pinned, located,
  positioned, situated, anchored, lodged, stuck, languish(es|ing), linger(s|ing), loom(s|ing), wait(s|ing), found,
  continu(e|es) to, manag(ed|es) to, appear(|s), look(|s|ing), seem(|s), ":", "=", "|", "/", "-", '"', "!", ., "#", "`",
  "&", inc, corp, corporation, co, plc, ltd, . com
bracket: "[, ]"
preposition: >-
  "@", of, at, to, by, in, on, for, from, into, during, across, through, throughout, among, against, per, toward,
  towards, via, out of, inside, like, upon, including, away from
link comment: >-
  (could|may|might|further|) (suggest|indicate|impl(y|ie)|signal|reflect|highlight|underscore)(|s), suggesting,
  indicating, implying, signal(ing|ling), reflecting, highlighting, underscoring, (is|are) (generally|) considered,
  means, shows
link: >-
  a, an, the, this, that, these, those, both, all, any, such, there, here, what, we, you, your, i, one, who, whose, own,
  current, latest, present, recent, most recent, trailing, ttm, simple, key, closely watched, widely (watched|followed),
  long(|er) term, short(|er) term, medium term, intermediate term, net, full, further, cumulative, respective(|ly),
  level(|s), mark, line, figure, number, value, ratio, rate, basis, territory, zone, area, terms, point(|s),
  indicator(|s), gauge, oscillator, metric(|s), (a|per) share, apiece, each share, (one|a single) share,
  in (value|price), boast(|s|ed|ing), sport(|s|ed|ing), carr(y|ies|ied|ying), command(|s|ed|ing), offer(|s|ed|ing),
  provid(e|es|ed|ing), pay(|s|ing), paid, earn(|s|ed|ing), post(|s|ed|ing), log(|s|ged|ging), book(s|ed), notch(es|ed),
  record(ed|ing), report(|s|ed|ing), deliver(|s|ed|ing), generat(e|es|ed|ing), produc(e|es|ed|ing), show(|s|ed|n|ing),
  display(|s), enjoy(|s|ed|ing), keep(|s|ing), kept, retain(|s), maintain(|s|ed|ing), convert(|s), turn(|s|ed),
  get(|s|ting), got, give(|s|n), gave, collect(|s|ed), receiv(e|es|ed), (see|sees|saw|seen|seeing), watch(|ed|ing),
  note(|s|d), find(|s), put(|s), plac(e|es|ed|ing), leav(e|es), left, (bring|brings|brought), (take|takes|took|taken),
  (make|makes|made), mark(s|ed|ing), suffer(|s|ed|ing), endur(ed|ing), experienc(ed|ing), nurs(es|ing), stag(ed|ing),
  scor(ed|es), (racked|chalked) up, sent, push(ed|es|ing), drag(ged|s|ging), pull(s|ed|ing), thinn(ed|ing), dent,
  done (nothing|little) to, popular, rag(e|es|ing) on, dr(ove|iven|iving), send(s|ing), quietly, steadily, gradually,
  slowly, nicely, duly, trimm(ed|ing), trims, narrow(ed|s|ing), widen(ed|s|ing), extend(ed|s|ing), par(ed|es|ing),
  cut(|s|ting), deepen(ed|s|ing), cap(ped|s|ping), follow(s|ed), belong(|s), join(s|ed), assign(|s|ed), award(s|ed),
  attach(es|ed), ask(s|ed|ing), buy(|ing), bought, measured, judg(ed|ing), based, indicat(e|es|ed|ing),
  suggest(|s|ed|ing), signal(|s|ed|ing|ling), point(s|ed|ing), reflect(|s|ed|ing), represent(|s|ed|ing), mean(s|ing),
  translat(es|ing), confirm(|s|ed|ing), tell(|s), say(|s), reveal(|s), rang(es|ed|ing), span(s|ned|ning),
  stretch(es|ing), throw(s|ing) off, featur(es|ing), mov(es|ing) at, set, consider, remember, mind, charg(e|es|ing),
  flaunt(s|ing), exhibit(s|ed|ing), possess(es), bear(s|ing) a, wear(s|ing), achiev(e|es|ed|ing), manag(es|ed),
  sustain(s|ed|ing), stomach(|ed), scream(s|ing), shout(s), full blown, full fledged, (held|holding) up, absorb(|ed),
  swallow(|ed), digest(ed|ing), weather(ed), pocket(|s|ed), bank(ed), bag(s|ged), reap(s|ed), nett(ed|ing), nets,
  hand(s|ed|ing), amass(ed), accumulat(ed), built, build(s|ing), clock(s|ed), tall(y|ies|ied), mount(ed), pull(s|ed) in,
  bring(s|ing) in, (wring|wrings|squeez(e|es)|ek(e|es)) (out|), operat(es|ing) (on|with|at), (runs|running) on,
  saddled with, stuck with, list(s|ed), quot(e|es|ing), flash(es|ing), signif(y|ies|ying), illustrat(es|ing),
  demonstrat(es|ing), equat(es|ing), speak(s) (to|of), testif(y|ies), attest(s), hint(s|ing) at, argu(es|ing) for,
  call(s) for, (add|adds|adding) (up|) to, contribut(es|ing), qualif(y|ies) as, count(s) as, becom(e|es|ing), became,
  arriv(es|ed), pric(e|es|ing) in, priced in, require(s), demand(s), tak(e|es|ing) in, buck(ed|ing) the trend,
  def(ied|ying), await(s), beckon(s), appeal(s|ing) to, attract(s), suit(|s), please(|s), tempt(|s), interest(s),
  matter(s), help(s|ed|ing), check(|ing), glanc(e|ing), zoom(|ing) (out|in), go(ing) by, (look|looking) (back|at),
  tak(e|ing) stock, monitor(|ing), track(s|ed|ing), eye(|ing), each, every, some of, much of, part of, thanks to,
  in the process, along the way, on balance, by (contrast|comparison), in turn, at least for now, decent, respectable,
  reasonable, moderate, fair, reliable, dependable, familiar, well known, all important, so called, standard, classic,
  crucial, critical, pivotal, main, primary, obvious, natural, official, actual, outright, plain, clean, tidy, neat,
  round, straightforward, trading (level|price)(|s), count, tag, stake of, threshold, marker, anchor, yardstick,
  reference point, guide, of note, (will|should|may|might|can) be
  (watching|eyeing|monitoring|tracking|pleased|glad|encouraged|disappointed|interested), (will|won't|will not|will
  hardly|is unlikely to|may|might|should|does not|doesn't) (excite|tempt|impress|please|appeal
  to|attract|thrill|satisfy|deter|scare|worry|bother|balk|want to note|have noticed|take comfort|welcome|point
  to|see|get|collect|receive|pay), (in|over|within) the (space|course|span) of, (went|goes) through, sh, shs,
  on the way (up|down), first, nearest, all that,
  (section|table|figure|chart|exhibit|page|note|step|item) (1|2|3|4|5|6|7|8|9|10), as noted,
  (will|would) want to (see|watch|know), right, itself, themselves, speak(s) for, a fraction, erode,
  (ends|end|ended|winds) up as, set against, back, by a (wide|narrow|comfortable|slim|healthy|large|small) margin,
  mired, marooned, could not (stop|prevent), nudg(es|ing), nudged (it|them), explain(|s|ing),
  (go|goes) (some|a long) way to, need(s) (no|little) introduction, account(s) for, steer(ed), vault(s), tipp(ing),
  unwound, (well|) (earned|deserved), justif(y|ies|ying),
  (can|could) (take comfort in|point to|count on|be had for|be bought for),
  (did|does|has|have) not (stop|stopped|prevent|prevented|keep|kept), (upside|downside) (marker|reference|level),
  especially, particularly, generally, clear, consistently, primarily, directly, fully, specifically, certainly, surely,
  plainly, evidently, obviously, ultimately, mostly, largely, mainly, instead, besides, anyway, regardless, otherwise,
  likewise, equally, namely, in particular, in other words, put (simply|differently), that said, to be sure, after all,
  at any rate, on the (other hand|whole), according to,
  (as|) (shown|given|provided|mentioned|indicated|evidenced) (by|in|), considering, consider(ed), based on, regarding,
  as to, consistent with, in keeping with, enough, something, plenty of, a lot of, kind of, sort of, how, why, me, us,
  them, prices, compress(ed), expand(ed), happen(s|ed), to (forget|remember|watch|beat|hold|defend), by the market,
  by (this|that|any) measure, by (any|most) standard(|s), as things stand,
  (should|may|might|will|can) (note|notice|find|watch|know|recall|appreciate|like), worth (noting|watching),
  keep an eye on, (should|may|might|could|can|will) (act|serve) as, (act|acts|acting|serve|serves|serving) as, in place,
  intact, in effect, (after|despite|following|on) (the|any|its|that|a recent|the recent|its recent)
  (pullback|rally|selloff|sell off|dip|run|run up), in (just|only),
  the market (values|puts|assigns|gives|places|is paying|pays), (on|in) (the|) (nasdaq|nyse), for the record,
  on (trailing|ttm|reported|current) (earnings|profits), another, dynamic, nearby, immediate, important, as (of|for),
  as well, as much as, no less than, a total of
plain stock: investor(|s), shareholder(|s), stockholder(|s), holder(|s), owners, anyone, price action, the tape
plain sales: revenue(|s), sales, top line
plain profit: (net|) profit(|s), net (income|earnings), bottom line
plain dollar: dollar
plain: >-
  buyer(|s), seller(|s), trader(|s), reader(|s), bull(|s), bear(|s), chartist(|s), technician(|s), watcher(|s),
  hunter(|s), seeker(|s), follower(|s), fan(|s), skeptic(|s), someone, people, wall street, the street, dividend(|s),
  income, momentum, profitability, valuation(|s), trend(|s), technical(|s|ly), fundamental(|s|ly), chart(|s), tape,
  screen(|s), data, snapshot, scorecard, scoreboard, summary, overview, analysis, statistics, stats, figures, numbers,
  table, picture, setup, backdrop, context, reference, perspective, front, side, story, case, view, recap, update,
  conclusion, takeaway(|s), detail(|s|ed), interpretation, comment(|s), observation(|s), insight(|s), status,
  assessment, introduction, action, activity, interest, liquidity, participation, sentiment, pressure, strength,
  weakness, selling, size, scale, quality, risk(|s), financial(|s), health, position, condition(|s), market, focus,
  attention, news, result(|s), (10|8|20|6)-(k|q|f), filing(|s), patient, oriented, minded, focused, conscious, loyal,
  many, most, good, encouragingly, notably, importantly, interestingly, crucially, unsurprisingly, finally,
  additionally, furthermore, moreover, separately, similarly, speaking, arguably, admittedly, in short, in fact,
  of course, for now, stepping back, faith, confidence, patience, worr(y|ies), concern(|s), fear(|s), jitters,
  enthusiasm, optimism, pessimism, excitement, hype, hopes, headlines, chatter, post (earnings|results),
  earnings (report|release|call|season), (q1|q2|q3|q4|(first|second|third|fourth) quarter|quarterly|annual|full year)
  (earnings|) (report|results|filing|call|update|earnings), margin (for|of) (error|safety), (magnificent|mag) (7|seven),
  big (4|four|3|three|tech|oil|pharma), 401 [k](|s), 401 k, 24/7, 5 g, 3 d, covid 19, form 4, 13 f, (upper|whip) hand,
  last word, noticeable, either way, either side, saver(|s), performer, performers, investment, asset, pick, bet, play,
  ride, bid, retiree(|s), observer(|s), speculator(|s), newcomer(|s), believer(|s), faithful, crowd, portfolio(|s),
  those who, mood, tone, nerves, caution, appetite, conviction, sign(|s), message, reminder, thing(|s), point of view,
  standpoint, lens, angle, horizon, window, frame, timeframe, record book, ledger, board, dashboard, quote page, edge,
  room, direction, buzz, noise, talk, debate, doubts, drama, optimists, cautious, willing, happy, eager, keen, nervous,
  comfort, reassur(ing|ance), welcome, unwelcome
