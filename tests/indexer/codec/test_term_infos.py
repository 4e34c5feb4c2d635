"""Posting lists with numbers at the edge of every encoding, read by Whoosh and by Lexema."""

import sys

import numpy as np
import pytest
from whoosh.codec.whoosh3 import W3Codec, W3TermInfo
from whoosh.filedb.filestore import FileStorage
from whoosh.formats import Positions

from lexema.corpus.support.tables import Strings, map_file
from lexema.indexer.codec import term_infos
from lexema.indexer.postings import invert

SURROGATE = 0xD800
EDGES = [1, 46, 127, 128, 255, 256, 2048, SURROGATE, 65_535, 65_536, sys.maxunicode]
LISTS = [  # of a passage, its weight and its positions
    [(0, 1, [0])],
    *([(edge, 0.25, [0, edge]), (edge + 1, 1, [edge])] for edge in EDGES),
    *([(0, edge / 4, [3]), (edge, edge, [1, 2, 3, 4])] for edge in EDGES),
    [(SURROGATE, 1, [SURROGATE, 2 * SURROGATE + 0x400]), (2 * SURROGATE + 0x400, 1, [0])],
    [(5, 300, list(range(300))), (6, 2, [sys.maxunicode + 1])],
    [(passage, 1, [passage]) for passage in range(9)],
    *([(0, 1, [0]), (1, weight, [0])] for weight in (2, 31, 32, 33)),
    [(n, 1 + n % 3, [n % 7, 9, 9 + SURROGATE][: n % 3 + 1]) for n in range(2000)],
]


@pytest.mark.parametrize("most", [0, 1, 100])
def test_both_readers_get_back_what_was_written(tmp_path, monkeypatch, most):
    monkeypatch.setattr(term_infos, "MOST_INLINED", most)
    occurrences = sorted(
        (passage, position, token, weight * (position == positions[0]))
        for token, postings in enumerate(LISTS)
        for passage, weight, positions in postings
        for position in positions
    )
    passage, position, token, weight = map(np.array, zip(*occurrences, strict=True))
    inverted = invert(Strings.of(["token"] * len(LISTS)), token, passage, weight, position)
    with (tmp_path / "blocks").open("wb") as file:
        file.write(b"\0")
        infos = term_infos.write_postings(file, inverted, np.ones(passage.max() + 1, np.uint8))

    blocks = FileStorage(str(tmp_path)).open_file("blocks")
    for info, expected in zip(infos, LISTS, strict=True):
        matcher = W3Codec().postings_reader(blocks, W3TermInfo.from_bytes(info), Positions())
        found = []
        while matcher.is_active():
            found.append((matcher.id(), matcher.weight(), matcher.value_as("positions")))
            matcher.next()
        assert found == expected
    blocks.close()

    data = map_file(tmp_path / "blocks")
    read = term_infos.read_postings((data, info, first) for first, info in enumerate(infos))
    assert list(zip(*read, strict=True)) == [
        (first + passage, weight) for first, own in enumerate(LISTS) for passage, weight, _ in own
    ]
