import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lexema.classifier.features.contexts import Relation
from lexema.classifier.syntax.chunker import (
    NOUNS_IN_REACH,
    Tag,
    find_chunks,
    relate_chunks,
    resolve_tags,
)

VERBS = (Tag.FINITE, Tag.INFINITIVE)


def sentences(pieces):
    """Tags between breaks, as a block has them."""
    lists = st.lists(st.sampled_from(pieces), max_size=25)
    return lists.map(lambda own: [Tag.BREAK, *(t for piece in own for t in piece), Tag.BREAK])


def plain_tag(before, tag, after):
    is_opened = before in (Tag.DETERMINER, Tag.PREPOSITION)
    if tag == Tag.NOUN_OR_VERB:
        is_verb = after == Tag.DETERMINER and not is_opened and before != Tag.BREAK
        return Tag.FINITE if is_verb else Tag.NOUN
    if tag in (Tag.MODIFIER, Tag.PARTICIPLE) and after not in (Tag.NOUN, Tag.MODIFIER):
        return Tag.NOUN if is_opened else tag
    return tag


def plain_chunks(tags, head_is_first):
    words = [(slot, tag) for slot, tag in enumerate(tags) if tag != Tag.MODIFIER]
    chunks, last_tag = [], Tag.BREAK
    for index, (slot, tag) in enumerate(words):
        if tag == Tag.DETERMINER:
            continue
        if tag == Tag.NOUN and words[index + (-1 if head_is_first else 1)][1] == Tag.NOUN:
            continue
        if tag == Tag.PARTICLE and next(t for _, t in words[index:] if t != tag) in VERBS:
            continue
        kind = tag
        if last_tag in VERBS and tag in (*VERBS, Tag.PARTICIPLE):
            _, kind = chunks.pop()
            if kind == Tag.FINITE and tag == Tag.PARTICIPLE:
                kind = Tag.PASSIVE
        chunks.append((slot, kind))
        last_tag = tag
    return chunks


def plain_readings(kinds, noun):
    """Each relation and governor of a noun chunk, where no nouns are joined by "and"."""
    link = [Tag.NOUN, Tag.PREPOSITION, Tag.NOUN]
    first = last = noun
    while kinds[first - 2 : first + 1] == link:
        first -= 2
    while kinds[last : last + 3] == link:
        last += 2
    before = first - 2 if kinds[first - 1] == Tag.PREPOSITION else first - 1
    follows_verb = kinds[before] in (*VERBS, Tag.PASSIVE)
    if kinds[noun - 1] == Tag.PREPOSITION:
        nouns = range(noun - 2, first - 1, -2)[:NOUNS_IN_REACH]
        found = [(Relation.NOUN_MODIFIER, each) for each in nouns]
        if follows_verb or kinds[before] == Tag.PARTICIPLE:
            found.append((Relation.VERB_MODIFIER, before))
        return found
    found = [(Relation.OBJECT, before)] if follows_verb else []
    stop = last + 1
    while kinds[stop] not in (Tag.FINITE, Tag.PASSIVE, Tag.BREAK):
        stop += 1
    verb = stop if kinds[before] == Tag.BREAK and kinds[stop - 1] == Tag.PAUSE else last + 1
    if kinds[verb] in (Tag.FINITE, Tag.PASSIVE):
        found.append((Relation.SUBJECT if kinds[verb] == Tag.FINITE else Relation.OBJECT, verb))
    return found


@settings(max_examples=60)
@given(sentences([[tag] for tag in Tag if tag != Tag.PASSIVE]), st.booleans())
def test_tags_and_chunks_equal_the_plain_ones(tags, head_is_first):
    resolved = resolve_tags(np.array(tags, np.uint8))
    expected = [Tag.BREAK, *map(plain_tag, tags, tags[1:], tags[2:]), Tag.BREAK]
    assert resolved.tolist() == expected
    slot, kind = find_chunks(resolved, head_is_first)
    assert list(zip(slot, kind, strict=True)) == plain_chunks(expected, head_is_first)


CHUNKS = [[tag] for tag in Tag if tag <= Tag.PAUSE]
PHRASES = [[Tag.NOUN], [Tag.AND, Tag.NOUN], [Tag.PREPOSITION, Tag.NOUN] * 2]


@settings(max_examples=60)
@given(sentences(CHUNKS + PHRASES * 2))
def test_readings_equal_the_plain_ones(kinds):
    kept, stands_for = [], {}
    for chunk, kind in enumerate(kinds):
        if kinds[max(chunk - 2, 0) : chunk + 1] == [Tag.NOUN, Tag.AND, Tag.NOUN]:
            kept.pop()
        else:
            kept.append(chunk)
        if kind == Tag.NOUN:
            stands_for[chunk] = len(kept) - 1
    expected = []
    for noun, index in stands_for.items():
        own = plain_readings([kinds[each] for each in kept], index)
        expected += [(noun, relation, kept[governor], len(own)) for relation, governor in own]
    found = relate_chunks(np.array(kinds, np.uint8))
    assert sorted(zip(*vars(found).values(), strict=True)) == sorted(expected)
