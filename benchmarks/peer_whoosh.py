"""The peer for indexing: stock Whoosh, tuned as its guide to batch indexing advises.

As a program, it takes a JSON Lines file, a new folder and a number of processes, and
prints the seconds that writing took.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from time import perf_counter

from whoosh import analysis, fields, index

from benchmarks.data import passage_text, read_records


def write_index(
    passages: Iterable[dict], folder: Path, processes: int = 1, stop_words: Iterable[str] = ()
) -> index.Index:
    """By default function words are kept, as in Lexema: a phrase search needs them."""
    stemmer = analysis.PyStemmerFilter("portuguese", cachesize=1_000_000)
    analyser = analysis.RegexTokenizer() | analysis.LowercaseFilter()
    if stop_words:
        analyser |= analysis.StopFilter(stop_words, minsize=1)
    schema = fields.Schema(id=fields.STORED, text=fields.TEXT(analyser | stemmer))
    folder.mkdir()
    created = index.create_in(folder, schema)
    parallel = {"procs": processes, "multisegment": True} if processes > 1 else {}
    with created.writer(limitmb=1024, **parallel) as writer:
        for passage in passages:
            writer.add_document(id=passage["id"], text=passage_text(passage))
    return created


if __name__ == "__main__":
    records = list(read_records(Path(sys.argv[1])))
    start = perf_counter()
    write_index(records, Path(sys.argv[2]), int(sys.argv[3]))
    print(perf_counter() - start)
