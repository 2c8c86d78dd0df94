# Words that say how large something is, in the notation of vocabulary.yaml.
# Said of a move, a `good` or `bad` one also says which way it went.

size big 2: >-
  huge(|ly), massive(|ly), enormous(|ly), immense(|ly), colossal, gigantic, monster, monstrous, mammoth,
  staggering(|ly), stunning(|ly), astonishing(|ly), astounding, astronomical(|ly), whopping, violent(|ly),
  dramatic(|ally), drastic(|ally), spectacular(|ly), explosive(|ly), breathtaking, wild(|ly), extreme(|ly),
  extraordinar(y|ily), tremendous(|ly), sky high, nosebleed, stratospheric, eye (popping|watering), jaw dropping,
  gut wrenching, epic, frenzied, frantic, frenzy, blowout, sharp(|ly), steep(|ly), severe(|ly), outsized, seismic,
  torrid, furious(|ly), ferocious, shocking(|ly), incredibl(e|y), stampede, overheating, avalanche, earthquake, tsunami,
  landslide, firestorm, apocalyp(se|tic), smashed, stratosphere, blast(ed|) off, rip roaring, roaring, rampag(e|ing),
  stampeded, electrifying, monumental, titanic, gargantuan, humongous, vast(|ly), towering, hair raising,
  stomach churning, off the charts, precipitous(|ly), headlong, fierce(|ly), intense(|ly), feverish, chaos, chaotic,
  turmoil, mayhem, havoc, crisis, caved (in|), erupted, ignited, caught fire, runaway, vertiginous, dizzying, giddy,
  exorbitant, outrageous, (took|taken) flight, ballistic, almighty, thumping, fireworks, roller coaster, mania
size good 2: >-
  meteoric, parabolic, phenomenal, euphori(a|c), blistering, scorching, sizzling, sensational, triumph(|ant), fantastic,
  fabulous, terrific, magnificent, blockbuster, gangbusters, bonanza, stupendous, liftoff, red hot, white hot, on fire,
  to the moon, through the roof
size bad 2: >-
  brutal(|ly), savage(|ly), vicious(|ly), catastrophic, devastating, disastrous, disaster, horrific, horrendous,
  terrible, crushing, punishing, bruising, massacre, calamit(y|ous), tailspin, nightmare, horror, debacle, fiasco,
  slaughter(|ed), mauled, mauling, savaged, thrash(ed|ing), trounced, walloped, whacked, demolished, obliterated,
  annihilated, eviscerated, gutted, torched, shellack(ed|ing), pounding, battering, hammering, pummel(ing|ling),
  harrowing, ghastly, dreadful, abysmal, awful, buckled, capitulated, catastrophe, cataclysmic, panic(|ked)
size big 1: >-
  big, large, strong(|ly), solid(|ly), robust, hefty, heav(y|ily), brisk(|ly), busy, active, elevated, rich(|ly), lofty,
  expensive, pricey, premium, stretched, frothy, demanding, generous, juicy, fat, plump, lavish, wide(|ly), well, far,
  way, much, comfortabl(e|y), significant(|ly), substantial(|ly), considerabl(e|y), sizabl(e|y), sizeable,
  remarkabl(e|y), exceptional(|ly), striking, notable, eye catching, decisive(|ly), deep(|ly), powerful, hot, hard,
  markedly, unusual(|ly), ample, highly, mega cap, large cap, dear, attractive, turbulent, hectic, lively,
  meaningful(|ly), material(|ly), pronounced, formidable, handily, easily, plenty, convincing(|ly), emphatic(|ally),
  a (lot|great deal), princely, chunky, punchy, full blooded, swift(|ly), rapid(|ly), serious(|ly), landmark, milestone
size good 1: >-
  healthy, handsome(|ly), impressive(|ly), outstanding, excellent, stellar, superb, lucrative, enviable, bumper,
  wonderful
size bad 1: painful, ugly, nasty, miserable, dismal, difficult
size small -1: >-
  small, slight(|ly), modest(|ly), mild(|ly), marginal(|ly), narrow(|ly), thin(|ly), slim, light(|ly), soft, weak,
  muted, subdued, quiet, calm(|ly), gentl(e|y), minor, mere(|ly), just, only,
  a (bit|touch|little|shade|tad|hair|whisker), little, cheap(|ly), inexpensive, bargain, undemanding, depressed,
  meag(er|re), paltry, skimpy, stingy, scant, lean, poor(|ly), anemic, anaemic, tepid, sluggish, lackluster, lacklustre,
  token, small cap, slender, sparse, stable, steady, tame, restrained, measly, puny, humble, modicum, limited,
  contained, orderly, routine, ordinary, unremarkable, sleepy, dull, unspectacular, unexciting, low key, quietish,
  shallow, slow, faint(|ly), a (smidge|notch|nudge), modest sized, unassuming, undramatic, benign, drift(ed|s|ing),
  edg(ed|es|ing), inch(ed|es|ing), crept, creep(s|ing), ticked, nudged, nosed, stability, afterthought, footnote,
  paused, (normal|typical|regular|usual) move
size small -2: >-
  tiny, minuscule, miniscule, negligible, trivial, minimal(|ly), fractional(|ly), barely, imperceptibl(e|y),
  microscopic, insignificant, (razor|wafer|paper) thin, dirt cheap, rock bottom, rounding error, uneventful, non event,
  nonevent, blip, motionless, nothingburger, nothing to speak of, inconsequential, immaterial, infinitesimal,
  meaningless, trifling, piddling, microscopically, unscathed, unmoved, unfazed, unruffled, serene, becalmed, comatose,
  dormant, listless, lifeless, frozen, inert, snooze(|fest|r), scratch, hiccup, wobble, flicker, pinprick, dead money,
  nothing much, hardly (registers|matters), underwhelming, invisible, stagnant, stalled, placid, tranquil, micro cap,
  penny stock, next to nothing, sliver, whisper, ripple, yawn
