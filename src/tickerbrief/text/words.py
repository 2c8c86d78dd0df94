"""Word lists that several readers share."""

import re
from collections.abc import Iterable

from tickerbrief.text.patterns import any_of


def words(text: str) -> frozenset[str]:
    """Return the words of a list that is written with white space between them."""
    return frozenset(text.split())


# They say nothing of a text's subject.
STOP_WORDS = words("""
    a about after again all also an and any are as at be been being but by can could did do does for from has have her
    here his how i if in into is it its just may me might much my no not now of on one or our out should so some than
    that the their them there these they this those to too under up very was we were what when where which who why will
    with would you your
""")

# A word, then its irregular forms and British spellings.
_IRREGULAR = """
    be:is:are:was:were:been beat:beaten become:became begin:began:begun bind:bound blow:blew break:broke:broken
    bring:brought build:built burn:burnt buy:bought catch:caught center:centre:centres:centred:centring
    cheap:cheaper:cheapest choose:chose:chosen come:came cpu:cpus deal:dealt defense:defence do:does:did:done
    draw:drew:drawn drive:drove:driven fall:fell:fallen favor:favour feel:felt fight:fought find:found fly:flew
    free:freed freeze:froze:frozen get:got:gotten give:gave:given go:went:gone:goes gpu:gpus grow:grew:grown
    have:has:had hide:hid hold:held keep:kept know:known labor:labour lay:laid lead:led leap:leapt leave:left lend:lent
    license:licence light:lit lose:lost make:made meet:met npu:npus outsell:outsold oversee:oversaw overtake:overtook
    pay:paid pc:pcs program:programme rebuild:rebuilt ride:rode rise:rose:risen run:ran say:said see:saw:seen
    seek:sought sell:sold send:sent shake:shook shoot:shot show:shown shrink:shrank:shrunk sink:sank:sunk slide:slid
    speak:spoke spend:spent spin:spun stand:stood steal:stole:stolen strike:struck sue:sued:suing sweep:swept
    swing:swung take:took:taken tear:tore tell:told think:thought throw:threw:thrown tpu:tpus tv:tvs undergo:underwent
    understand:understood undertake:undertook uphold:upheld win:won withdraw:withdrew:withdrawn write:wrote:written
"""
IRREGULAR_FORMS = {form: entry.split(":")[0] for entry in _IRREGULAR.split() for form in entry.split(":")[1:]}

# The verbs for a move, each with how large a move it tells of, from -1 (slight) to 2 (huge).
RISE_VERBS = {
    verb: size
    for size, verbs in enumerate(("rise climb gain rebound", "jump rally pop leap", "surge soar skyrocket spike"))
    for verb in verbs.split()
}
FALL_VERBS = {
    verb: size
    for size, verbs in enumerate(
        ("dip", "fall drop decline slide slip sink retreat", "slump tumble", "plunge plummet crash crater tank dive"),
        -1,
    )
    for verb in verbs.split()
}
# These mean other things as often, so none may stand as a synonym for the rest.
AMBIGUOUS_MOVE_VERBS = words("pop crash tank dive")


def inflections(verb: str) -> list[str]:
    """Return a verb's other forms: rises, rising, rose and risen."""
    irregular = [form for form, plain in IRREGULAR_FORMS.items() if plain == verb]
    root = re.sub(r"(?<=[^aeiou][aeiou])p$", "pp", verb).removesuffix("e")
    present = re.sub("y$", "ie", re.sub("sh$", "she", verb)) + "s"
    past = [] if irregular and verb != "leap" else [re.sub("y$", "i", root) + "ed"]
    return [present, root + "ing", *past, *irregular]


def any_form_of(verbs: Iterable[str]) -> str:
    """Return a pattern's group that matches these verbs in every form."""
    return any_of(form for verb in verbs for form in (verb, *inflections(verb)))


_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {w: n * 10 for n, w in enumerate(_TENS.split(), 2)}
SCALE_WORDS = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
SCALES = SCALE_WORDS | {"k": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "mil": 1e6, "mln": 1e6}
SCALES |= {"b": 1e9, "bn": 1e9, "bln": 1e9, "t": 1e12, "tn": 1e12, "trn": 1e12}
