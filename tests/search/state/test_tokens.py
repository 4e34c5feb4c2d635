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
