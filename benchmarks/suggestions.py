"""How many of a word's ten suggestions are listed terms, beside the peers' ten best with it.

The words are those that open five or more gold terms. A word may get fewer than ten suggestions:
"out of ten" counts each empty place as a miss, and "out of those offered" leaves it out. The target
is held to the first. No list is complete, so each share is a lower bound.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import lexema
from benchmarks.data import write_records
from benchmarks.peer_terms import stop_list
from benchmarks.report import print_table
from benchmarks.term_scoring import clauses, fold_term, fold_word
from benchmarks.term_sets import TermSet, portuguese_sets

SHOWN = 10
LEAST_OPENED = 5
SYSTEMS = ("Lexema", "Frequency", "gensim")


def run(options) -> None:
    shares, times = [], []
    for terms in islice(portuguese_sets(), 2):
        words = opening_words(terms)
        with TemporaryDirectory() as folder, lexema.Collection(Path(folder, "index")) as collection:
            collection.index(write_records(Path(folder, "records.jsonl"), terms.records))
            own = {
                word: [fold_term(each.term) for each in collection.suggest(form, limit=0)]
                for word, form in words.items()
            }
            forms = list(words.values())
            begun = [form[:size] for form in forms for size in (1, 3)]
            times.append(
                [
                    terms.name,
                    *_times(collection.suggest, forms),
                    *_times(collection.complete, begun),
                ]
            )
        peers = (_by_word(each, words) for each in (terms.by_frequency, terms.by_gensim()))
        shares += _share_rows(terms, [own, *peers])
    print_table(
        "Suggestions that are listed terms", ["Corpus", *SYSTEMS, "Over the better peer"], shares
    )
    header = ["Corpus", "suggest, median", "suggest, slowest", "complete, median"]
    print_table("Time to suggest, warm (ms)", [*header, "complete, slowest"], times)


def opening_words(terms: TermSet) -> dict[str, str]:
    """By folded word: how the texts most often write it."""
    opened = Counter(term[0] for term in terms.gold)
    minor = set(map(fold_word, stop_list(terms.lang)))
    forms = Counter(word for clause in clauses(terms.texts) for word in clause)
    usual = {fold_word(form): form for form, _ in reversed(forms.most_common())}
    return {w: usual[w] for w in sorted(opened) if opened[w] >= LEAST_OPENED and w not in minor}


def _by_word(ranking: list[str], words: Iterable[str]) -> dict[str, list[tuple]]:
    holding = {word: [] for word in words}
    for term in map(fold_term, ranking):
        for word in holding.keys() & set(term):
            holding[word].append(term)
    return holding


def _share_rows(terms: TermSet, systems: list[dict[str, list[tuple]]]) -> list[list[str]]:
    """As for term rankings, EuroVoc's terms are taken out of every list first."""
    places = SHOWN * len(systems[0])
    offered = [
        [
            term
            for ranking in system.values()
            for term in [t for t in dict.fromkeys(ranking) if t not in terms.hidden][:SHOWN]
        ]
        for system in systems
    ]
    listed = [sum(term in terms.gold for term in each) for each in offered]

    def row(measure: str, totals: list[int]) -> list[str]:
        own, *peers = shares = [hits / total for hits, total in zip(listed, totals, strict=True)]
        figures = (f"{share:.3f}" for share in shares)
        return [f"{terms.name}, {measure}", *figures, f"{own / max(peers):.2f}×"]

    filled = (f"{len(each) / places:.0%}" for each in offered)
    return [
        row(f"out of ten ({len(systems[0])} words)", [places] * len(systems)),
        row("out of those offered", list(map(len, offered))),
        [f"{terms.name}, places filled", *filled, ""],
    ]


def _times(call, texts: list[str]) -> list[str]:
    def once(text: str) -> float:
        start = perf_counter()
        call(text)
        return perf_counter() - start

    best = [1000 * min(once(text) for _ in range(5)) for text in texts]
    return [f"{median(best):.2f}", f"{max(best):.2f}"]
