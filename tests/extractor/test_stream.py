from collections import Counter, defaultdict
from unittest.mock import patch

import numpy as np
import pytest

from lexema.corpus.support.workers import Workers
from lexema.extractor import parallel
from lexema.extractor.shapes import WINDOW
from lexema.extractor.stream.blocks import build_stream
from lexema.extractor.stream.token_stream import ROLES, Role, TokenFlag

from .plain_text import plain_slots


@pytest.fixture(scope="module")
def text(tangled_corpus, tmp_path_factory):
    with patch.object(parallel, "BLOCK_SIZE", 200):
        return build_stream(tangled_corpus, Workers(tmp_path_factory.mktemp("text")))


@pytest.fixture(scope="module")
def slots(tangled_corpus):
    return plain_slots(tangled_corpus)


def listed(stream, vocabulary):
    marks = [TokenFlag.HYPHENED, TokenFlag.PLURAL, TokenFlag.CAPITAL, TokenFlag.HEADING]
    columns = [
        [vocabulary.words[each] for each in stream.word],
        [vocabulary.forms[each] for each in stream.form],
        stream.role.tolist(),
        *(stream.has(mark).tolist() for mark in marks),
    ]
    return list(zip(*columns, strict=True))[WINDOW:-WINDOW]


def plainly_listed(slots):
    return [
        (s.word, s.form, s.role, s.is_hyphened, s.is_plural, s.is_capital, s.is_heading)
        for s in slots
    ]


def test_blocks_hold_the_plain_slots_in_the_collections_order(text, slots):
    assert len(text.blocks) > 3
    assert {Role.VERB, Role.PAUSE} <= {slot.role for slot in slots}
    found = [row for block in text.blocks for row in listed(block.read(), text.vocabulary)]
    assert found == plainly_listed(slots)


def test_each_word_is_placed_in_its_passage_and_act(text, slots):
    passages, acts = [], []
    for block in text.blocks:
        passage, act = block.passages(np.flatnonzero(block.ids()))
        passages += passage.tolist()
        acts += act.tolist()
    words = [slot for slot in slots if slot.word]
    assert passages == sorted(passages)
    for found, expected in (passages, [s.passage for s in words]), (acts, [s.act for s in words]):
        assert list(map(found.index, found)) == list(map(expected.index, expected))


@pytest.mark.parametrize("size", [1, 300, 10**6])
def test_the_head_is_the_fewest_passages_with_that_many_slots(text, slots, size):
    ends = np.cumsum(np.concatenate([block.sizes for block in text.blocks])).tolist()
    end = next((end for end in ends if end >= size), len(slots))
    assert listed(text.head(size), text.vocabulary) == plainly_listed(slots[:end])


def test_the_vocabulary_has_only_what_is_in_use(text, slots):
    assert list(text.vocabulary.words) == sorted({slot.word for slot in slots})
    assert list(text.vocabulary.forms) == sorted({slot.form for slot in slots})


def test_profiles_equal_plain_counts(text, slots):
    vocabulary, profiles = text.vocabulary, text.vocabulary.profiles
    places = defaultdict(list)
    for place, slot in enumerate(slots):
        places[slot.word].append(place)
    assert profiles.frequency[0] == 0
    for word in range(1, len(vocabulary.words)):
        own_places = places[vocabulary.words[word]]
        own = [slots[place] for place in own_places]
        assert profiles.frequency[word] == len(own)
        assert profiles.capitals[word] == sum(slot.is_capital for slot in own)
        assert profiles.plurals[word] == sum(slot.is_plural for slot in own)
        for side, step in enumerate([-1, 1]):
            roles = [slots[place + step].role for place in own_places]
            assert profiles.neighbours[word, side].tolist() == list(map(roles.count, range(ROLES)))
        uses = Counter(slot.form for slot in own)
        singulars = uses.keys() - {slot.form for slot in own if slot.is_plural}
        assert vocabulary.forms[profiles.form[word]] == max(sorted(uses), key=uses.get)
        citation_form = max(sorted(singulars or uses), key=uses.get)
        assert vocabulary.forms[profiles.citation_form[word]] == citation_form
