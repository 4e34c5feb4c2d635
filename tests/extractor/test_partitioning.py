from concurrent.futures import Future
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexema.corpus.support.workers import Workers
from lexema.extractor import parallel
from lexema.extractor.from_texts import extract_candidates
from lexema.extractor.parallel import (
    HEAVY,
    Partitioning,
    RangePartitioner,
    Shuffle,
    plan_blocks,
    rows_by_receiver,
)
from lexema.extractor.senta.raw_text import written_terms

from .plain_columns import plain_columns

USES = st.lists(st.integers(1, 60), min_size=1, max_size=8).map(lambda uses: [0, *uses])


@settings(max_examples=50)
@given(st.lists(st.integers(1, 30), max_size=30), st.integers(1, 3))
def test_blocks_take_every_passage_once_and_are_small(sizes, workers):
    with patch.object(parallel, "BLOCK_SIZE", 40):
        blocks = [sizes[run] for run in plan_blocks(np.array(sizes, np.int64), workers)]
    assert [size for block in blocks for size in block] == sizes
    assert blocks
    assert all(sum(block[:-1]) <= 40 for block in blocks)


@settings(max_examples=50)
@given(USES, st.sampled_from([1, 4, 32]), st.sampled_from([1, 2**32]))
def test_ranges_equal_exact_fractions_and_keep_the_order_of_words(uses, size, scale):
    uses, size = [each * scale for each in uses], size * scale
    ranges = RangePartitioner.of(np.array(uses), np.array(uses), size)
    pairs = list(product(range(1, len(uses)), range(len(uses))))
    found = ranges.partition(*np.array(pairs).T).tolist()
    for (first, second), partition in zip(pairs, found, strict=True):
        place = sum(uses[:first]) + uses[first] * Fraction(sum(uses[:second]), sum(uses) + 1)
        assert partition - 1e-9 <= place / size <= partition + 1 + 1e-9
    assert found == sorted(found)
    assert found[-1] < ranges.partitions


def test_the_last_words_of_billions_go_to_a_partition_that_exists():
    uses = np.array([0, 2**32 - 1, 1])
    ranges = RangePartitioner.of(uses, uses, 2**20)
    assert ranges.partition(np.array([2]), np.array([2])).item() < ranges.partitions


@settings(max_examples=50)
@given(USES)
def test_words_fill_partitions_in_order_and_heavy_ones_stay_out(uses):
    with patch.multiple(parallel, PARTITION_SIZE=10, HEAVY_FROM=3):
        assigned = Partitioning.of(np.array(uses))
    light = [each if each <= 30 else 0 for each in uses]
    starts = [sum(light[:word]) // 10 for word in range(len(uses))]
    expected = [sorted(set(starts)).index(start) for start in starts]
    assert assigned.partition.tolist() == [
        HEAVY if each > 30 else own for each, own in zip(uses, expected, strict=True)
    ]


@settings(max_examples=30)
@given(st.lists(st.integers(0, 3)))
def test_each_receiver_gets_its_rows_in_order(receiver):
    found = rows_by_receiver(np.array(receiver, np.int32), 5)
    expected = [[row for row, to in enumerate(receiver) if to == each] for each in range(5)]
    assert [rows.tolist() for rows in found] == expected


def test_a_sender_that_fails_midway_leaves_its_earlier_payloads(tmp_path):
    def failing():
        yield "half"
        raise OSError

    shuffle = Shuffle.open(Workers(tmp_path), "letters", senders=2, receivers=3)
    shuffle.send(1, ["", "b" * 9999, None])
    shuffle.send(0, "xyz")
    with pytest.raises(OSError):
        shuffle.send(0, failing())
    received = [list(shuffle.receive(each)) for each in range(3)]
    assert received == [["x", ""], ["y", "b" * 9999], ["z", None]]


def test_a_task_that_runs_twice_changes_no_result_and_no_file_in_use(tangled_corpus, tmp_path):
    def twice(function, *arguments):
        earlier = set(tmp_path.rglob("*"))
        function(*arguments)
        written = {path: path.stat().st_ino for path in set(tmp_path.rglob("*")) - earlier}
        task = Future()
        task.set_result(function(*arguments))
        assert all(path.stat().st_ino != inode for path, inode in written.items())
        return task

    def results(workers):
        columns = plain_columns(extract_candidates(tangled_corpus, workers))
        return columns, list(written_terms(tangled_corpus.segments[0].passage_text, workers))

    assert results(Workers(tmp_path, twice, count=2)) == results(Workers(tmp_path))
