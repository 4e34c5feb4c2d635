from itertools import islice, product

import numpy as np
import pytest

from lexema.corpus.support.arrays import bounds_of, split
from lexema.search.state.token_columns import ROW, Column


@pytest.mark.parametrize("sizes", [[1], [ROW], [0, 3, 2 * ROW, 0, 3 * ROW + 1]])
def test_a_column_reads_as_its_segments_padded_to_whole_rows(sizes):
    chance = np.random.default_rng(0)
    arrays = [chance.integers(1, 100, size) for size in sizes]
    padded = [np.pad(each, (0, -len(each) % ROW)) for each in arrays]
    plain, bounds = np.concatenate(padded), bounds_of(list(map(len, padded)))
    column, rows = Column(arrays, bounds), np.arange(len(plain) // ROW)
    for chosen in rows, rows[::2], rows[-1:], rows[:0]:
        expected = plain.reshape(-1, ROW)[chosen].reshape(-1)
        assert column.copy(split(chosen, bounds // ROW)).tolist() == expected.tolist()
    tokens = plain.nonzero()[0]
    for chosen in tokens, tokens[::7], tokens[:0], tokens[:, None]:
        assert column.take(chosen).tolist() == plain[chosen].tolist()


def test_a_column_joins_segments_whose_values_have_different_widths():
    arrays = [np.full(ROW, 65_000, np.uint16), np.full(ROW, 70_000, np.int32)]
    bounds = bounds_of([ROW, ROW])
    copied = Column(arrays, bounds).copy(split(np.arange(2), bounds // ROW))
    assert copied.tolist() == [65_000] * ROW + [70_000] * ROW


def test_words_are_found_in_a_segment_of_very_many_words_and_in_one_of_few(
    make_collection, tmp_path
):
    laws = make_collection(few="Art. 1º O zimbro é protegido.")
    words = [
        "".join(letters) for letters in islice(product("bcdfghjklmnpqrtvxz", repeat=4), 70_000)
    ]
    articles = (f"Art. {n + 1}. {' '.join(words[n::700])}." for n in range(700))
    many = tmp_path / "many.txt"
    many.write_text("\n\n".join([*articles, "Art. 701. O zimbro é protegido."]), "utf-8")
    laws.index(many)
    hits = laws.search('"zimbro é protegido"').hits
    assert len(hits) == 2
    assert all("zimbro" in hit.snippet for hit in hits)
