"""The time and memory of `lexema index`, beside gensim Phrases plus tuned stock Whoosh.

The peers are given Lexema's passages ready-made, and need not index the phrases that they find.
"""

from argparse import Namespace
from collections.abc import Iterator
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import loky

from benchmarks.data import read_records, shared_file, write_records
from benchmarks.processes import Cost, measure_module
from benchmarks.report import print_table
from lexema.corpus.articles import split_passages
from lexema.corpus.documents import Document
from lexema.corpus.readers import clean

CORPUS = "corpora/br_laws.jsonl.xz"


def add_options(parser) -> None:
    parser.add_argument(
        "--sizes",
        nargs="+",
        type=float,
        default=[2, 0],
        metavar="MILLIONS",
        help="millions of words to index, 0 for the whole corpus (default: 2 0)",
    )
    parser.add_argument("--no-peers", action="store_true", help="measure only Lexema")


def run(options: Namespace) -> None:
    for size in options.sizes:
        acts, words = first_acts(size * 1e6 or inf)
        with TemporaryDirectory() as name:
            folder = Path(name)
            corpus = write_records(folder / "acts.jsonl", acts) if size else shared_file(CORPUS)
            costs = {"Lexema": measure_module("lexema", "-c", folder / "lexema", "index", corpus)}
            if not options.no_peers:
                costs |= _peer_costs(write_records(folder / "passages", split_acts(acts)), folder)
        print_table(
            f"Building {words / 1e6:.1f}M words of {Path(CORPUS).name} ({len(acts):,} acts)",
            ["System", "Seconds", "Words/s", "Peak PSS (MB)", "Peak RSS (MB)"],
            ([system, *_figures(cost, words)] for system, cost in costs.items()),
        )


def first_acts(most_words: float) -> tuple[list[dict], int]:
    acts, words = [], 0
    for act in read_records(shared_file(CORPUS)):
        if words >= most_words:
            break
        acts.append(act)
        words += len(act["text"].split())
    return acts, words


def split_acts(acts: list[dict]) -> Iterator[dict]:
    for act in acts:
        document = Document(act["id"], clean(act["text"]), clean(act["title"]))
        yield from map(vars, split_passages(document))


def _peer_costs(passages: Path, folder: Path) -> dict[str, Cost]:
    phrases = measure_module("benchmarks.peer_phrases", passages)
    indexes = {
        f"Whoosh, procs={count}": measure_module(
            "benchmarks.peer_whoosh", passages, folder / f"whoosh-{count}", count
        )
        for count in sorted({1, loky.cpu_count()})
    }
    both = phrases.then(min(indexes.values(), key=lambda cost: cost.seconds))
    return {"gensim Phrases + the faster Whoosh": both, "gensim Phrases": phrases, **indexes}


def _figures(cost: Cost, words: int) -> list[str]:
    counts = words / cost.seconds, cost.pss / 1e6, cost.rss / 1e6
    return [f"{cost.seconds:.1f}", *(f"{count:,.0f}" for count in counts)]
