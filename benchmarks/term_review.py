"""A simulated terminologist, who accepts a term if and only if it is listed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.term_scoring import fold_term
from lexema import Collection

DECISIONS, BATCH = 500, 25
UNDECIDED = ("predicted", "candidate")


@dataclass(frozen=True)
class Review:
    accepted: int
    build_seconds: float
    relearn_seconds: float  # the median over the batches, with rewriting the term index


def simulate_review(corpus: Path, lang: str, learner: str, gold: set, hidden: frozenset) -> Review:
    """Hidden terms, and other forms of a decided one, are passed over, as they are for the peer."""
    with TemporaryDirectory() as folder, Collection(folder) as collection:
        start = perf_counter()
        collection.index(corpus, lang=lang)
        build_seconds = perf_counter() - start
        collection.configure(learner=learner)
        passed, accepted, seconds = set(hidden), 0, []
        for _ in range(DECISIONS // BATCH):
            batch = list(_next_batch(collection, passed))
            right = [term for term in batch if fold_term(term) in gold]
            collection.terms.accept(right)
            collection.terms.reject([term for term in batch if term not in right])
            accepted += len(right)
            start = perf_counter()
            collection.terms.learn()
            seconds.append(perf_counter() - start)
    return Review(accepted, build_seconds, median(seconds))


def _next_batch(collection: Collection, passed: set) -> Iterator[str]:
    wanted = len(passed) + BATCH
    for each in collection.terms.list(UNDECIDED, limit=4 * DECISIONS):
        if len(passed) < wanted and fold_term(each.term) not in passed:
            passed.add(fold_term(each.term))
            yield each.term
