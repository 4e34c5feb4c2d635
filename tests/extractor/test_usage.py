from collections import Counter, defaultdict
from math import log2
from unittest.mock import patch

import numpy as np
import pytest

from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import Kind
from lexema.extractor import parallel
from lexema.extractor.from_texts import extract_candidates
from lexema.extractor.phrases.occurrences import INSIDE
from lexema.extractor.stream.token_stream import ROLES

from .plain_text import Slot, plain_slots

LINKS = (Kind.ARTICLE, Kind.OF, Kind.PREPOSITION, Kind.CONJUNCTION)


def plain_occurrences(slots):
    """By phrase: each occurrence's slots, and the three on either side, nearest first."""
    slots, found = [Slot()] * 3 + slots + [Slot()] * 9, defaultdict(list)
    for start in range(3, len(slots) - 9):
        for end in range(start + 2, start + 8):
            own = slots[start:end]
            if (
                own[0].role == own[-1].role == Kind.CONTENT
                and all(slot.role in INSIDE for slot in own)
                and not (own[0].is_hyphened or slots[end].is_hyphened)
            ):
                sides = slots[start - 3 : start][::-1], slots[end : end + 3]
                found[tuple(slot.word for slot in own)].append((own, sides))
    return found


def extension(outside):
    slot = next((each for each in outside if each.role not in LINKS), Slot())
    return slot if slot.role == Kind.CONTENT else Slot()


def plain_side(occurrences, side):
    edges = [own[-1] if side else own[0] for own, _ in occurrences]
    outsides = [sides[side] for _, sides in occurrences]
    words = Counter(outside[0].word or number for number, outside in enumerate(outsides))
    extensions = Counter(filter(None, (extension(outside).word for outside in outsides)))
    joining = (Kind.CONTENT, Kind.OF) if side else (Kind.CONTENT,)
    return {
        "neighbours": [sum(each[0].role == role for each in outsides) for role in range(ROLES)],
        "entropy": pytest.approx(
            -sum(n / len(edges) * log2(n / len(edges)) for n in words.values()), abs=1e-5
        ),
        "extended": max(extensions.values(), default=0),
        "capitals": sum(edge.is_capital for edge in edges),
        "in_name": sum(
            edge.is_capital and outside[0].role in joining and extension(outside).is_capital
            for edge, outside in zip(edges, outsides, strict=True)
        ),
        "plurals": sum(edge.is_plural for edge in edges),
    }


def plain_usage(occurrences):
    firsts = [own[0] for own, _ in occurrences]
    contexts = [tuple(s.word for s in left[:2] + right[:2]) for _, (left, right) in occurrences]
    left, right = plain_side(occurrences, 0), plain_side(occurrences, 1)
    return {name: [left[name], right[name]] for name in left} | {
        "length": len(occurrences[0][0]),
        "frequency": len(occurrences),
        "passages": len({slot.passage for slot in firsts}),
        "acts": len({slot.act for slot in firsts}),
        "contexts": len(set(contexts)),
        "headings": sum(slot.is_heading for slot in firsts),
        "alone": sum(not (context[0] or context[2]) for context in contexts),
    }


def natural_forms(occurrences):
    """The ways to write a phrase that have the best claim."""
    ways = defaultdict(list)
    for own, _ in occurrences:
        ways["".join(" -"[slot.is_hyphened] + slot.form for slot in own)[1:]].append(own)

    def claim(way):
        count, own = len(ways[way]), ways[way][0]
        if own[-1].is_capital:
            return 2 * (count > len(occurrences) / 2 and count > 2), count
        return not own[0].is_plural and count >= 0.02 * len(occurrences), count

    return {way for way in ways if claim(way) == max(map(claim, ways))}


def test_each_phrases_usage_and_form_equal_the_plain_ones(tangled_corpus, tmp_path):
    with patch.multiple(parallel, BLOCK_SIZE=300, PARTITION_SIZE=150):
        candidates = extract_candidates(tangled_corpus, Workers(tmp_path))
    expected, rows = plain_occurrences(plain_slots(tangled_corpus)), np.arange(candidates.phrases)
    phrases = list(map(tuple, candidates.keys(rows)))
    assert phrases == sorted(expected)
    for row, phrase, text in zip(rows, phrases, candidates.texts(rows), strict=True):
        usage = {name: column[row].tolist() for name, column in vars(candidates.usage).items()}
        assert usage == plain_usage(expected[phrase]), phrase
        assert text in natural_forms(expected[phrase])
    assert all(column[:].any() for column in vars(candidates.usage).values())
