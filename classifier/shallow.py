"""A shallow parser on arrays: it chunks the text, and relates each noun phrase to its neighbours.

Where a noun phrase has several readings, they share the plausibility of a CERTAIN one.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path

import numpy as np

from lexema.classifier.contexts import Contexts, Observations, Relation, pool_contexts
from lexema.classifier.features import Evidence
from lexema.classifier.lemmas import Conjugation
from lexema.corpus import tables
from lexema.corpus.arrays import Array, shifted
from lexema.corpus.language import Kind
from lexema.corpus.tables import number_strings
from lexema.corpus.work import Workshop
from lexema.extractor.blocks import Block, RunningText
from lexema.extractor.stream import ROLES, Role

CERTAIN = 420  # any number of readings divides it, so sums are exact in any order
NOUNS_IN_REACH = 3  # how many nouns back a prepositional phrase may attach
NONE = -1


class Tag(IntEnum):
    """A slot's part of speech. Up to PAUSE, they are also the kinds of chunk."""

    BREAK = 0
    NOUN = 1
    FINITE = 2
    INFINITIVE = 3
    PARTICIPLE = 4
    PASSIVE = 5  # a chunk only: a finite verb, then a participle
    PREPOSITION = 6
    AND = 7
    PARTICLE = 8  # a pronoun, an adverb or a subordinator
    PAUSE = 9
    DETERMINER = 10
    MODIFIER = 11
    NOUN_OR_VERB = 12


_TAG_OF_ROLE = np.zeros(ROLES, np.uint8)
for _tag, _roles in {
    Tag.FINITE: [Kind.AUXILIARY, Role.VERB],
    Tag.PREPOSITION: [Kind.OF, Kind.PREPOSITION],
    Tag.AND: [Kind.CONJUNCTION],
    Tag.PARTICLE: [Kind.PRONOUN, Kind.ADVERB],
    Tag.PAUSE: [Role.PAUSE],
    Tag.DETERMINER: [Kind.ARTICLE, Kind.DETERMINER],
    Tag.MODIFIER: [Kind.NUMBER],
}.items():
    _TAG_OF_ROLE[np.array(_roles)] = _tag

# Later entries win. A content word that has none of these features is a noun.
_WORD_FEATURES = {
    Tag.MODIFIER: "is_adjective is_vague is_classifying_participle is_other ends_adverb ends_able",
    Tag.NOUN_OR_VERB: "is_noun_or_verb",
    Tag.FINITE: "is_verb ends_finite",
    Tag.INFINITIVE: "is_infinitive ends_infinitive ends_gerund",
    Tag.PARTICIPLE: "is_participle ends_participle",
}


@dataclass(frozen=True)
class _Words:
    """What the parser knows of the vocabulary."""

    tag: Array  # by word
    citation_form: Array  # by word
    is_article: Array  # by form


def shallow_contexts(text: RunningText, evidence: Evidence, workshop: Workshop) -> Contexts:
    vocabulary, language = text.vocabulary, evidence.language
    word_tag = np.full(len(vocabulary.words), Tag.NOUN, np.uint8)
    for tag, names in _WORD_FEATURES.items():
        word_tag[np.any([evidence.by_word[name] for name in names.split()], axis=0)] = tag
    forms = [form.lower() for form in vocabulary.forms]
    # An article may share its key, and so its role, with a preposition: "a" and "à".
    articles = set(language.data.get("function_words", {}).get("article", "").split())
    is_article = np.array([form in articles for form in forms], bool)
    words = _Words(word_tag, vocabulary.profiles.citation_form, is_article)
    file = tables.save(words, workshop.new_folder("contexts") / "words")
    tasks = [(block, file, language.head_is_first) for block in text.blocks]
    seen = tables.concatenate(workshop.run("Finding contexts", _observe, tasks)).summed()
    return pool_contexts(*_lemmatise(seen, forms, evidence), len(vocabulary.words))


def _observe(block: Block, words_file: Path, head_is_first: bool) -> Observations:
    stream, words = block.read(), tables.load(_Words, words_file)
    is_content = stream.role == int(Kind.CONTENT)
    tags = np.where(is_content, words.tag.take(stream.word), _TAG_OF_ROLE.take(stream.role))
    tags[words.is_article.take(stream.form) & _is(tags, Tag.PREPOSITION)] = Tag.DETERMINER
    slot, kind = find_chunks(resolve_tags(tags), head_is_first)
    head, relation, governor, readings = relate_chunks(kind)
    word, form = stream.word.take(slot), stream.form.take(slot)
    lemma = np.where(_is(kind, Tag.NOUN), words.citation_form.take(word), form).take(governor)
    return Observations(word.take(head), relation, lemma, CERTAIN // readings).summed()


def resolve_tags(tag: Array) -> Array:
    """Tell nouns from verbs and adjectives by the word on either side."""
    before, after = shifted(tag, -1, Tag.BREAK), shifted(tag, 1, Tag.BREAK)
    is_opened = _is(before, Tag.DETERMINER, Tag.PREPOSITION)
    is_either = _is(tag, Tag.NOUN_OR_VERB)
    is_verb = is_either & ~is_opened & _is(after, Tag.DETERMINER) & ~_is(before, Tag.BREAK)
    stands_for_noun = _is(tag, Tag.MODIFIER, Tag.PARTICIPLE) & ~_is(after, Tag.NOUN, Tag.MODIFIER)
    resolved = tag.copy()
    resolved[is_either | (is_opened & stands_for_noun)] = Tag.NOUN
    resolved[is_verb] = Tag.FINITE
    return resolved


def find_chunks(tag: Array, head_is_first: bool) -> tuple[Array, Array]:
    """By chunk: the slot of its head, and its kind."""
    slot = np.flatnonzero(~_is(tag, Tag.MODIFIER))
    tag = tag[slot]
    is_noun = _is(tag, Tag.NOUN)
    is_dependent = is_noun & shifted(is_noun, -1 if head_is_first else 1, False)
    # Particles belong to a verb that follows (que não se aplica), and else start a clause.
    is_particle, is_verb = _is(tag, Tag.PARTICLE), _is(tag, Tag.FINITE, Tag.INFINITIVE)
    next_is_verb = is_verb[::-1][_last(~is_particle[::-1])][::-1]
    kept = np.flatnonzero(~(is_dependent | _is(tag, Tag.DETERMINER) | (is_particle & next_is_verb)))
    slot, tag = slot[kept], tag[kept]

    # A group of verbs is about its last (pode ser punido), and finite if its first is.
    is_verb = _is(tag, Tag.FINITE, Tag.INFINITIVE)
    goes_on = is_verb & shifted(is_verb | _is(tag, Tag.PARTICIPLE), 1, False)
    kind = tag[_last(~shifted(goes_on, -1, False))]
    kind[_is(kind, Tag.FINITE) & _is(tag, Tag.PARTICIPLE)] = Tag.PASSIVE
    return slot[~goes_on], kind[~goes_on]


def relate_chunks(kind: Array) -> tuple[Array, Array, Array, Array]:
    """By reading: a noun chunk, its relation, the chunk that governs it, and its readings."""
    is_noun = _is(kind, Tag.NOUN)
    # Nouns joined by "and" or "or" have the readings of the first.
    is_conjunct = is_noun & shifted(_is(kind, Tag.AND), -1, False) & shifted(is_noun, -2, False)
    is_kept = ~(is_conjunct | shifted(is_conjunct, 1, False))
    kept, noun = np.flatnonzero(is_kept), np.flatnonzero(is_noun)
    first_conjunct = np.cumsum(~is_conjunct[noun]) - 1
    relations, governors = zip(*_readings(kind[kept]), strict=True)
    governor = np.stack(governors)[:, first_conjunct]  # by [reading, noun]
    is_possible = governor != NONE
    reading, which = np.nonzero(is_possible)
    relation = np.array(relations, np.uint8)[reading]
    return noun[which], relation, kept[governor[is_possible]], is_possible.sum(axis=0)[which]


def _readings(kind: Array) -> list[tuple[Relation, Array]]:
    """Each way to read a noun chunk; by noun, the chunk that then governs it, or NONE."""
    kind = np.append(kind, np.zeros(2, kind.dtype))  # breaks, found past either end
    noun = np.flatnonzero(_is(kind, Tag.NOUN))
    is_linked = _is(kind[noun - 1], Tag.PREPOSITION)
    # A chain is a noun and the prepositional phrases after it: the sale of goods to consumers.
    starts_chain = ~(is_linked & _is(kind[noun - 2], Tag.NOUN))
    root = _last(starts_chain)
    depth = np.arange(len(noun)) - root
    before = (noun - 1 - is_linked)[root]
    after = noun[shifted(starts_chain, 1, True)][np.cumsum(starts_chain) - 1] + 1
    follows_verb = _is(kind[before], Tag.FINITE, Tag.INFINITIVE, Tag.PASSIVE)
    is_object = ~is_linked & follows_verb
    modifies_verb = is_linked & (follows_verb | _is(kind[before], Tag.PARTICIPLE))

    # A sentence's first noun waits for its verb, past any asides: O juiz, se puder, decide.
    stops = np.flatnonzero(_is(kind, Tag.FINITE, Tag.PASSIVE, Tag.BREAK))
    stop = stops[stops.searchsorted(after)]
    verb = np.where(_is(kind[before], Tag.BREAK) & _is(kind[stop - 1], Tag.PAUSE), stop, after)
    is_active, is_passive = (~is_linked & _is(kind[verb], tag) for tag in (Tag.FINITE, Tag.PASSIVE))
    readings = [
        (Relation.SUBJECT, is_active, verb),
        (Relation.OBJECT, is_passive, verb),
        (Relation.OBJECT, is_object, before),
        (Relation.VERB_MODIFIER, modifies_verb, before),
        *((Relation.NOUN_MODIFIER, depth > n, noun - 2 * n - 2) for n in range(NOUNS_IN_REACH)),
    ]
    return [(relation, np.where(holds, chunk, NONE)) for relation, holds, chunk in readings]


def _lemmatise(
    seen: Observations, forms: list[str], evidence: Evidence
) -> tuple[Observations, list[str]]:
    """Replace the governors' forms by their lemmas."""
    written, conjugation = set(forms), Conjugation(evidence.language)
    is_verb = seen.relation != Relation.NOUN_MODIFIER
    governor = seen.lemma * 2 + is_verb
    used = np.flatnonzero(np.bincount(governor))
    lemmas, numbers = number_strings(
        [
            conjugation.infinitive(forms[each // 2], written) if each % 2 else forms[each // 2]
            for each in used.tolist()
        ]
    )
    lemma = np.zeros(2 * len(forms), np.int32)
    lemma[used] = numbers
    return replace(seen, lemma=lemma[governor]), lemmas


def _is(tags: Array, first: Tag, *others: Tag) -> Array:
    found: Array = tags == first.value
    for other in others:
        found |= tags == other.value
    return found


def _last(holds: Array) -> Array:
    """For each item, the last one up to it for which this holds; else the first."""
    return np.maximum.accumulate(np.arange(len(holds), dtype=np.int32) * holds)
