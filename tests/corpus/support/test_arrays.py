"""Each vectorised step against the plain Python that it stands for."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexema.corpus.support import arrays, tables
from lexema.corpus.support.tables import Strings

quick = settings(max_examples=40)
SMALL = st.lists(st.integers(0, 5), max_size=20)
# Keys too wide to share an integer with their index take another path.
KEYS = SMALL | st.lists(st.sampled_from([0, 1, 2**31, 2**58, 2**59, 2**62, 2**63 - 1]), max_size=20)
ID = st.sampled_from([0, 1, 2**31 - 1])
RUNS = st.lists(st.lists(st.integers(-3, 3), min_size=1, max_size=4), max_size=6)


def ints(values, dtype=np.int64):
    return np.array(values, dtype)


def cut(values, bounds):
    return [values[start:end].tolist() for start, end in pairwise(bounds)]


def plain_groups(keys):
    return [[n for n, key in enumerate(keys) if key == each] for each in sorted(set(keys))]


@quick
@given(SMALL)
def test_bounds_and_owners(lengths):
    bounds = arrays.bounds_of(lengths)
    assert bounds.tolist() == [0, *accumulate(lengths)]
    assert arrays.owners(bounds).tolist() == [n for n, k in enumerate(lengths) for _ in range(k)]


def test_bounds_do_not_overflow_narrow_lengths():
    assert arrays.bounds_of(ints([200, 200], np.uint8)).tolist() == [0, 200, 400]


@quick
@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 4))))
def test_ranges(pairs):
    found = arrays.ranges(*ints(pairs).reshape(-1, 2).T)
    assert found.tolist() == [n for start, size in pairs for n in range(start, start + size)]


@quick
@given(st.lists(st.integers(0, 3), min_size=6, max_size=6), SMALL)
def test_members(lengths, chosen):
    owner = [run for run, size in enumerate(lengths) for _ in range(size)]
    items, sizes = arrays.members(arrays.bounds_of(lengths), ints(chosen))
    assert items.tolist() == [n for run in chosen for n, own in enumerate(owner) if own == run]
    assert sizes.tolist() == [lengths[run] for run in chosen]


@quick
@given(SMALL)
def test_run_bounds(values):
    lengths = [len(list(run)) for _, run in groupby(values)]
    assert arrays.run_bounds(ints(values)).tolist() == [0, *accumulate(lengths)]


@quick
@given(KEYS)
def test_stable_sort(keys):
    ordered, order = arrays.stable_sort(ints(keys))
    assert ordered.tolist() == sorted(keys)
    assert order.tolist() == sorted(range(len(keys)), key=keys.__getitem__)


@quick
@given(st.lists(st.tuples(ID, ID)))
def test_pair_keys_order_as_pairs_do(pairs):
    keys = arrays.pair_keys(*ints(pairs, np.int32).reshape(-1, 2).T)
    assert plain_groups(keys.tolist()) == plain_groups(pairs)


@quick
@given(KEYS)
def test_group_and_group_ids(keys):
    order, bounds = arrays.group(ints(keys))
    assert cut(order, bounds) == plain_groups(keys)
    assert arrays.group_ids(order, bounds).tolist() == [sorted(set(keys)).index(k) for k in keys]


@quick
@given(st.lists(st.tuples(*[ID] * 5), max_size=30))
def test_group_rows_wider_than_an_integer(rows):
    assert cut(*arrays.group_rows(ints(rows, np.int32).reshape(-1, 5).T)) == plain_groups(rows)


@quick
@given(RUNS)
def test_reduce_runs_and_best_in_runs(runs):
    values = ints([value for run in runs for value in run])
    bounds = arrays.bounds_of(list(map(len, runs)))
    assert arrays.reduce_runs(np.add, values, bounds).tolist() == list(map(sum, runs))
    best = arrays.best_in_runs(values, bounds) - bounds[:-1]
    assert best.tolist() == [run.index(max(run)) for run in runs]


@quick
@given(SMALL.map(sorted), st.lists(st.integers(-1, 6)))
def test_locate(values, wanted):
    places, is_there = arrays.locate(ints(values), ints(wanted))
    assert is_there.tolist() == [each in values for each in wanted]
    assert places[is_there].tolist() == [values.index(each) for each in wanted if each in values]


@quick
@given(SMALL, st.integers(-25, 25))
def test_shifted(values, steps):
    expected = [dict(enumerate(values)).get(n + steps, -1) for n in range(len(values))]
    assert arrays.shifted(ints(values), steps, -1).tolist() == expected


@pytest.mark.parametrize("repeats", [0, 1, 1_500_000])
def test_count_values(repeats):
    values = [3, 0, 3]
    counts = arrays.count_values(np.tile(ints(values, np.uint8), repeats), 5)
    assert counts.tolist() == [Counter(values)[each] * repeats for each in range(5)]


@dataclass(frozen=True)
class Table:
    names: Strings
    flags: np.ndarray
    grid: np.ndarray


@pytest.mark.parametrize("names", [[], [""], ["ação", "", "𝔸\0"]])
def test_a_table_survives_saving(names, tmp_path):
    size = len(names)
    grid = np.arange(6 * size, dtype=np.float32).reshape(3, 2, size).T
    table = Table(Strings.of(names), np.arange(2 * size)[::2] > 0, grid)
    loaded = tables.load(Table, tables.save(table, tmp_path / "table"))
    assert list(loaded.names) == [loaded.names[n] for n in range(size)] == names
    np.testing.assert_array_equal(loaded.flags, table.flags, strict=True)
    np.testing.assert_array_equal(loaded.grid, table.grid, strict=True)


@pytest.mark.parametrize("kept", [0, 5, 70, -1])
def test_a_truncated_table_is_refused(kept, tmp_path):
    path = tables.save(Strings.of(["lei"] * 20), tmp_path / "table")
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(ValueError):
        tables.load(Strings, path)


@quick
@given(st.lists(st.text("aç𝔸", max_size=2)), st.text("aç𝔸", max_size=2))
def test_numbering_and_finding_strings(strings, wanted):
    distinct, numbers = tables.number_strings(strings)
    assert distinct == sorted(set(strings))
    assert [distinct[number] for number in numbers] == strings
    expected = distinct.index(wanted) if wanted in distinct else None
    assert Strings.of(distinct).find(wanted) == expected


@pytest.mark.parametrize("signposts", [1, 7, 1000])
def test_strings_are_found_between_the_sampled_ones(signposts, monkeypatch):
    monkeypatch.setattr(tables, "SAMPLE_SIZE", signposts)
    every = sorted(a + b + c for a in "aç𝔸" for b in ("", *"aç𝔸") for c in ("", "z", "zz"))
    held = every[1::2]
    strings = Strings.of(held)
    for wanted in ["", *every]:
        assert strings.find(wanted) == (held.index(wanted) if wanted in held else None)
        assert [held[n] for n in strings.starting(wanted)] == [
            each for each in held if each.startswith(wanted)
        ]


def test_take_and_concatenate_keep_rows_together():
    @dataclass
    class Rows:
        number: np.ndarray
        pair: np.ndarray

    rows = Rows(ints([1, 2, 3]), ints([[1, 10], [2, 20], [3, 30]]))
    joined = tables.concatenate([tables.take(rows, ints([2])), tables.take(rows, slice(1))])
    assert (joined.number.tolist(), joined.pair.tolist()) == ([3, 1], [[3, 30], [1, 10]])


@given(st.lists(st.tuples(st.binary(max_size=4), st.binary(min_size=2, max_size=2)), max_size=9))
def test_interleave_joins_each_records_parts(records):
    varied, fixed = (b"".join(record[part] for record in records) for part in (0, 1))
    sizes = np.array([len(first) for first, _ in records], int)
    joined = arrays.interleave((varied, sizes), (fixed, 2))
    assert joined.tobytes() == b"".join(map(b"".join, records))


@given(st.text("abc", max_size=9))
def test_number_as_seen(text):
    distinct, index = arrays.number_as_seen(text)
    assert distinct == sorted(set(text), key=text.index)
    assert [distinct[each] for each in index] == list(text)
