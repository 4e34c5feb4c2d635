"""How many of the definitions in some acts are found, and what finding them adds to a build."""

import csv
import os
import re
from argparse import Namespace
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.acts import LAWS
from benchmarks.data import shared_file
from benchmarks.report import print_table
from lexema import Collection
from lexema.classifier.terms.defined_terms import defined_terms
from lexema.classifier.terms.definition_table import DefinitionTable
from lexema.classifier.terms.term import read_term
from lexema.corpus.legal.patterns import article_numbers
from lexema.corpus.segments.corpus import Corpus
from lexema.derived.cache import Cache
from lexema.derived.snapshot import open_snapshot

LISTED = Path(__file__).parent / "data" / "legal_definitions.tsv"
PORTUGAL = [
    "corpora/pt_codes.jsonl",
    "native/pt_dl_314_2003_consolidado.pdf",
    "native/dre_lei_8_2022.pdf",
]
SHOWN = 200  # characters of a sampled definition


def add_options(parser) -> None:
    parser.add_argument(
        "--sample-definitions",
        nargs=2,
        type=int,
        default=(0, 0),
        metavar=("COUNT", "SEED"),
        help="also print so many random definitions, to be read, and those that are missed",
    )


def run(options: Namespace) -> None:
    with TemporaryDirectory() as folder:
        start = _cpu_time()
        with Collection(folder) as collection:
            collection.index(list(map(shared_file, [LAWS, *PORTUGAL])))
        whole = _cpu_time() - start
        corpus = open_snapshot(Cache(Path(folder))).searchable.corpus
        start = process_time()
        shares = [defined_terms(segment, corpus.language) for segment in corpus.segments]
        table = DefinitionTable.of(corpus, shares)
        share = (process_time() - start) / whole
        count, seed = options.sample_definitions
        rows = [
            ("Definitions", f"{len(table.term):,}"),
            ("Distinct terms", f"{len(table.tokens):,}"),
            *recall(corpus, table, print_missed=count > 0),
            ("Share of the build's CPU time", f"{share:.1%}"),
        ]
        print_table("", ["Measure", "Lexema"], rows)
        print_sample(corpus, table, count, seed)


def _cpu_time() -> float:
    """Of this process and of its workers, whether or not they have ended."""
    import psutil

    workers = psutil.Process().children(recursive=True)
    return sum(os.times()[:4]) + sum(sum(each.cpu_times()[:2]) for each in workers)


def recall(corpus: Corpus, table: DefinitionTable, print_missed: bool) -> list[tuple[str, str]]:
    """A listed definition is found if the same article defines the same term, word for word."""
    by_set = defaultdict(list)
    with LISTED.open(encoding="utf-8") as file:
        for listed in csv.DictReader(file, delimiter="\t"):
            rows = table.rows_of(read_term(listed["term"], corpus.language).token)
            places = {
                (re.sub(r"-art\d.*", "", each.document_id), number)
                for each in map(corpus.passage, table.places.passage[rows].tolist())
                for number in article_numbers(each.article)
            }
            is_found = (listed["act"], listed["article"].lower()) in places
            by_set[listed["set"]].append(is_found)
            if print_missed and not is_found:
                print("Missed:", *listed.values())
    return [
        (f"Found of the {len(own)} in set {name}, since mended", f"{sum(own) / len(own):.1%}")
        for name, own in by_set.items()
    ]


def print_sample(corpus: Corpus, table: DefinitionTable, count: int, seed: int) -> None:
    places = table.places
    rows = Random(seed).sample(range(len(table.term)), min(count, len(table.term)))
    for number, row in enumerate(rows, 1):
        passage = corpus.passage(places.passage.item(row))
        text = " ".join(passage.text[places.start[row] : places.end[row]].split())
        print(f"{number}. [[{table.term[row]}]] {text[:SHOWN]} ({passage.id})")
