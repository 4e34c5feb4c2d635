"""Compressed columns against the plain arrays and lists that they stand for."""

import pickle
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lexema.corpus.support import packed, tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.packed import Packable, Packed
from lexema.corpus.support.tables import Texts

quick = settings(max_examples=60)
BLOCK_BYTES = st.integers(1, 40)


@dataclass(frozen=True)
class Table:
    plain: Array
    small: Packable


@quick
@given(st.lists(st.integers(0, 12), min_size=1, max_size=4), BLOCK_BYTES, st.data())
def test_joined_parts_read_as_their_concatenation(sizes, block_bytes, data):
    chance = np.random.default_rng(0)
    parts = [chance.integers(-9, 9, (size, 3), np.int16) for size in sizes]
    with patch.object(packed, "BLOCK_BYTES", block_bytes):
        column = Packed.joined(list(map(Packed.of, parts)))
    plain = np.concatenate(parts)
    assert len(column) == len(plain)
    span = slice(data.draw(st.integers(0, 50)), data.draw(st.none() | st.integers(0, 50)))
    rows = data.draw(st.lists(st.integers(0, len(plain) - 1))) if len(plain) else []
    for index in span, np.array(rows, np.int64), *rows:
        assert column[index].dtype == plain.dtype
        assert np.array_equal(column[index], plain[index])


@quick
@given(st.lists(st.text(max_size=30), max_size=8), BLOCK_BYTES)
def test_texts_read_back_although_blocks_cut_their_characters(strings, block_bytes):
    with patch.object(packed, "BLOCK_BYTES", block_bytes):
        texts = Texts.of(strings)
    assert [texts[index] for index in range(len(texts))] == strings
    assert list(pickle.loads(pickle.dumps(texts))) == strings


def test_a_packable_column_is_saved_compressed(tmp_path):
    column = np.arange(100_000) // 1000
    file = tables.save(tables.chain([Table(column[:3], column)] * 2), tmp_path / "table")
    assert file.stat().st_size < column.nbytes / 4
    assert tables.load(Table, file).small[:].tolist() == 2 * column.tolist()
