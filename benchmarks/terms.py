"""The quality of the terms, beside phrase frequency and gensim Phrases.

No list is complete, so each precision is a lower bound.
"""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import lexema
from benchmarks.data import write_records
from benchmarks.report import print_table
from benchmarks.term_review import BATCH, DECISIONS, simulate_review
from benchmarks.term_scoring import DEPTH, average_precision, fold_ranking, gold_terms, precision_at
from benchmarks.term_sets import TermSet, acter_sets, italian_set, portuguese_sets
from lexema.classifier.learning import LEARNERS
from lexema.corpus.scan import read_paths

UNKNOWN_CODE = "qaa"  # ISO 639 keeps it for private use
SYSTEMS = ("Lexema", "Frequency", "gensim")


def add_options(parser) -> None:
    parser.add_argument("--no-review", action="store_true", help="skip the simulated decisions")


def run(options: Namespace) -> None:
    portuguese, acter, italian = list(portuguese_sets()), list(acter_sets()), italian_set()
    with TemporaryDirectory() as name:
        files = {
            each.name: write_records(Path(name, f"{number}.jsonl"), each.records)
            for number, each in enumerate([*portuguese, *acter, italian])
        }
        _report_rankings(portuguese, acter, italian, files)
        if not options.no_review:
            _report_reviews(portuguese[0], acter, files)


def _report_rankings(
    portuguese: list[TermSet], acter: list[TermSet], italian: TermSet, files: dict[str, Path]
) -> None:
    runs = {each.name: (each, each.lang) for each in [*portuguese, *acter, italian]}
    runs[f"{italian.name}, as an unknown language"] = italian, UNKNOWN_CODE
    scores, sizes = {}, []
    for name, (terms, lang) in runs.items():
        found = lexema.extract(read_paths(files[terms.name])[0], lang=lang, limit=DEPTH)
        rankings = [each.term for each in found], terms.by_frequency, terms.by_gensim()
        scores[name] = np.array([_score(ranking, terms) for ranking in rankings]).T
        words = sum(len(text.split()) for text in terms.texts)
        predicted = sum(each.status == "predicted" for each in found)
        sizes.append([name, *(f"{count:,}" for count in (words, len(terms.gold), predicted))])
    scores["acter, mean"] = np.mean([scores[each.name] for each in acter], axis=0)

    print_table("Term corpora", ["Corpus", "Words", "Gold terms", "Predicted terms"], sizes)
    for index, measure in enumerate(("Average precision (%)", "Precision at 500 (%)")):
        print_table(
            measure,
            ["Corpus", *SYSTEMS, "Over the better peer"],
            ([name, *_with_ratio(*both[index])] for name, both in scores.items()),
        )


def _score(ranking: list[str], terms: TermSet) -> tuple[float, float]:
    folded = fold_ranking(ranking, terms.hidden)
    return average_precision(folded, terms.gold), precision_at(folded, terms.gold, 500)


def _with_ratio(own: float, *peers: float) -> list[str]:
    return [*(f"{100 * each:.1f}" for each in (own, *peers)), f"{own / max(peers):.2f}×"]


def _report_reviews(core: TermSet, acter: list[TermSet], files: dict[str, Path]) -> None:
    with_eurovoc = gold_terms(core.listed + core.seen, core.texts)
    runs = {
        f"{core.name}, EuroVoc hidden": (core, core.gold, core.hidden),
        f"{core.name}, EuroVoc as gold": (core, with_eurovoc, frozenset()),
    } | {each.name: (each, each.gold, each.hidden) for each in acter}
    reviews, accepted = {}, {}
    for name, (terms, gold, hidden) in runs.items():
        reviews[name] = [
            simulate_review(files[terms.name], terms.lang, each, gold, hidden) for each in LEARNERS
        ]
        peer = sum(term in gold for term in fold_ranking(terms.by_frequency, hidden)[:DECISIONS])
        accepted[name] = [peer, *(review.accepted for review in reviews[name])]
    accepted["acter, mean"] = np.mean([accepted[each.name] for each in acter], axis=0)

    print_table(
        f"Terms accepted in {DECISIONS} simulated decisions, in batches of {BATCH}",
        ["Corpus", "Frequency order", *LEARNERS],
        (
            [name, f"{peer:.0f}", *(f"{each:.0f} ({each / peer:.2f}×)" for each in own)]
            for name, (peer, *own) in accepted.items()
        ),
    )
    times = [(each.build_seconds, each.relearn_seconds) for each in next(iter(reviews.values()))]
    print_table(
        f"Relearning after a batch on {core.name}, with rewriting the term index",
        ["Learner", "Full build (s)", "Relearning (s)", "Share"],
        (
            [learner, f"{build:.2f}", f"{relearn:.2f}", f"{relearn / build:.0%}"]
            for learner, (build, relearn) in zip(LEARNERS, times, strict=True)
        ),
    )
