"""A sentence or a headline as statements, each with a subject and a verb.

Verbs are found by their form and place alone, so the reading is rough. It only ever withholds what the model entails.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from tickerbrief.text.words import SCALE_WORDS, STOP_WORDS, words
from tickerbrief.verify.guard.words import COMPANY, Clause, Word, single_words, split_clauses

SHARES = words("stock share")
_HELPERS = words("be have will would may might can could")
_BEFORE_A_VERB = _HELPERS | words("also now just not")
_BEFORE_A_NOUN = words("a an the its their of in on for with")
_RECEIVING = words("face receiv get")
_PREPOSITIONS = words("by from at with to for in on over of against into")
_AMOUNTS = words("dollars euros yen percent").union(SCALE_WORDS)
_JOINT = re.compile(r",? (?:and|but|while) (?:also )?|; ")
_BACKED = re.compile(rf"(?<={COMPANY})-[A-Za-z]+ed\b")  # in "Acme-backed Bolt", Acme does nothing
_ATTRIBUTION = re.compile(r"^.{0,60}?\b(?:say|says|said|\w+(?:s|ed) that)\b(?: that)? (?=\w)")


@dataclass(frozen=True, slots=True)
class Statement:
    """Who, and what is said of them."""

    subject: Clause
    predicate: Clause  # from the verb on

    @property
    def words(self) -> Clause:
        """All of its words."""
        return (*self.subject, *self.predicate)

    @property
    def verb_group(self) -> Clause:
        """The verb with the words that lead up to it: "has also been sued"."""
        leading = (word.stem in _BEFORE_A_VERB or word.text.endswith("ly") for word in self.predicate)
        return self.predicate[: next((at + 1 for at, leads in enumerate(leading) if not leads), 0)]

    @property
    def verb(self) -> Word | None:
        """The main verb, if one was found."""
        return self.verb_group[-1] if self.verb_group else None

    @property
    def rest(self) -> Clause:
        """The words after the verb."""
        return self.predicate[len(self.verb_group) :]

    def after(self, word: Word | None) -> Clause:
        """Return the words after the first with this one's stem, if there is one."""
        stems = [each.stem for each in self.words]
        return self.words[stems.index(word.stem) + 1 :] if word and word.stem in stems else ()

    @property
    def is_passive(self) -> bool:
        """Whether the subject has it done to them: "was sued", "faces a lawsuit"."""
        if not self.verb:
            return False
        after_be = any(word.stem == "be" for word in self.verb_group)
        return self.verb.stem in _RECEIVING or (after_be and not self.verb.text.endswith("ing"))

    @property
    def is_passive_headline(self) -> bool:
        """The same for a headline, which drops "is" and tells what its subject did in the present: "Acme sued"."""
        has_helper = len(self.verb_group) > 1
        return self.is_passive or bool(self.verb and _is_participle(self.verb) and not has_helper)


def split_statements(sentence: str) -> list[str]:
    """Return each thing that it says: "Acme hired Lee and was sued" is "Acme hired Lee" and "Acme was sued"."""
    for joint in _JOINT.finditer(sentence):
        first, rest = sentence[: joint.start()], sentence[joint.end() :]
        head, tail = single_words(first), single_words(rest)
        verb = _verb_at(head, is_headline=False)
        if verb == len(head) or len(tail) < 2:
            continue
        if tail[0].text.islower() and (_is_finite(tail[0]) or tail[0].text.endswith("ing")):
            helper = " is" if tail[0].text.endswith("ing") else ""
            subject = re.split(rf" {re.escape(head[verb].text)}\b", first)[0]
            return [f"{first}.", *split_statements(f"{subject}{helper} {rest}")]
        if joint[0][0] in ",;" and _verb_at(tail, is_headline=False) < len(tail):
            return [f"{first}.", *split_statements(with_company_named(rest[0].upper() + rest[1:]))]
    return [sentence]


def with_company_named(sentence: str) -> str:
    """Return the sentence with an opening "It" or "Its" as the company."""
    return re.sub(r"^It(s?)\b(?!['’])", lambda it: COMPANY + "'s" * bool(it[1]), sentence)


def read_sentence(sentence: str) -> Statement:
    """Return the sentence's main statement. Of "Lee said that Acme won", that is "Acme won"."""
    claim = _BACKED.sub(" partner", _ATTRIBUTION.sub("", sentence))
    said = single_words(" ".join(split_clauses(with_company_named(claim))))
    verb = _verb_at(said, is_headline=False)
    return Statement(said[:verb], said[verb:])


def read_headline(headline: str) -> list[Statement]:
    """Return a statement for each clause. One with no subject of its own has that of the clause before."""
    found: list[Statement] = []
    listed: Clause = ()  # as in "Acme, Bolt and Coil face a lawsuit"
    for clause in filter(None, map(single_words, split_clauses(_BACKED.sub(" partner", headline)))):
        verb = _verb_at(clause, is_headline=True)
        opens_with_a_verb = _is_finite(clause[0]) or clause[0].text.endswith(("s", "ing")) or clause[0].stem == "it"
        if found and not listed and opens_with_a_verb and (clause[0].known or clause[0].text.islower()):
            subject = tuple(word for word in found[-1].subject if word.stem not in SHARES)  # "stock falls after hiring"
            found.append(Statement(subject, clause[clause[0].stem == "it" :]))
        elif verb < len(clause):
            found.append(Statement((*listed, *clause[:verb]), clause[verb:]))
            listed = ()
        else:
            listed = (*listed, *clause)
    if listed and found:
        found[-1] = replace(found[-1], predicate=(*found[-1].predicate, *single_words("and"), *listed))
    return found or [Statement(listed, ())]


def content(clause: Clause) -> list[Word]:
    """Return the words that say something."""
    return [word for word in clause if word.text.lower() not in STOP_WORDS and word.stem not in _PREPOSITIONS]


def first_phrase(clause: Clause) -> Clause:
    """Return the first run of words that say something: "Ohio plant" of "in its Ohio plant for drones"."""
    unnumbered = (word for word in clause if not (word.text[0].isdigit() or word.text.lower() in _AMOUNTS))
    runs = groupby(unnumbered, key=lambda word: bool(content((word,))))
    return next((tuple(run) for says_something, run in runs if says_something), ())


def preposition_before(clause: Clause, word: Word) -> str:
    """Return the preposition that governs the word in the clause, or nothing."""
    at = [each.stem for each in clause].index(word.stem)
    return next((each.stem for each in reversed(clause[max(at - 4, 0) : at]) if each.stem in _PREPOSITIONS), "")


def _verb_at(clause: Clause, *, is_headline: bool) -> int:
    """Return the index of the first verb, or the clause's length."""
    places = [at for at in range(1, len(clause)) if clause[at - 1].stem not in _BEFORE_A_NOUN]
    finite = [at for at in places if _is_finite(clause[at]) or (is_headline and clause[at].stem == "to")]
    present = [at for at in places if re.search(r"[a-z][^su]s$", clause[at].text) and clause[at].stem != "its"]
    if is_headline:
        # With a plural subject a verb has no ending: "Acme and Bolt launch a drone".
        bare = [at for at in places if clause[at].events and len(clause) > 2]
        return min(finite + present or bare, default=len(clause))
    if finite and not (present[:1] == [1] and finite[0] > 3):
        return finite[0]
    return min(present, default=len(clause))


def _is_finite(word: Word) -> bool:
    return word.stem in _HELPERS or _is_participle(word)


def _is_participle(word: Word) -> bool:
    return (word.past and not word.text.endswith("s")) or word.text.lower() in ("hit", "set", "cut")
