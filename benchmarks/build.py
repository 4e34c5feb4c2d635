"""The time and memory of `lexema index` and of its main parts, beside what a user would assemble.

The peers are given Lexema's passages ready-made, and need not index the phrases that they find.
"""

from argparse import Namespace
from contextlib import suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import loky

import lexema
from benchmarks.acts import first_acts, split_acts
from benchmarks.data import folder_size, read_records, shared_file, write_records
from benchmarks.processes import Cost, measure_module
from benchmarks.report import headline, print_table
from lexema.corpus.segments.corpus import build_corpus
from lexema.corpus.support.workers import open_workers
from lexema.corpus.text.language import load_language
from lexema.derived.cache import Cache
from lexema.derived.stages.segments_stage import STAGE
from lexema.extractor.from_texts import as_documents
from lexema.extractor.senta.local_maxima import find_terms
from lexema.extractor.stream.blocks import build_stream

WHOLE, SENTA, WORDS = "Whole `lexema index`", "SENTA on word ids", "Tokenising and writing"
PAGES, FASTEST = "From raw pages", "gensim + tantivy"
TARGETS = {WHOLE: 2, SENTA: 3, WORDS: 4, PAGES: 1.5}
MOST_BYTES = 45  # a word, for the whole corpus


class _EnoughError(Exception):
    pass


def add_options(parser) -> None:
    parser.add_argument(
        "--sizes",
        nargs="+",
        type=float,
        default=[2, 0],
        metavar="MILLIONS",
        help="millions of words to index, 0 for the whole corpus (default: 2 0)",
    )


def run(options: Namespace) -> None:
    rows, memory, disk = [], [], []
    for size in options.sizes:
        acts, words = first_acts(size * 1e6 or inf)
        millions = f"{words / 1e6:.1f}M"
        with TemporaryDirectory() as name:
            folder = Path(name)
            corpus = write_records(folder / "acts.jsonl", acts)
            own = measure_module("lexema", "-c", folder / "lexema", "index", corpus)
            passages = write_records(folder / "passages", split_acts(acts))
            gensim = measure_module("benchmarks.peer_phrases", passages)
            whoosh = _tuned_whoosh(passages, folder)
            tantivy = measure_module("benchmarks.peer_tantivy", passages, folder / "tantivy")
            splitting, learning = map(float, gensim.printed.split())
            texts = [act["text"] for act in acts]
            races = [
                (WHOLE, own.seconds, FASTEST, gensim.then(tantivy).seconds),
                ("The same", own.seconds, "gensim + Whoosh", gensim.then(whoosh).seconds),
                (SENTA, _senta(texts), "gensim on split sentences", learning),
                ("SENTA on text as written", _written(texts), "gensim", splitting + learning),
                (WORDS, _word_index(corpus, folder), "Whoosh", whoosh.working_seconds),
            ]
            disk.append([millions, *(f"{size / words:.1f}" for size in _sizes(folder / "lexema"))])
        rows += [_row(millions, *race) for race in races]
        peaks = own, gensim.then(whoosh), gensim.then(tantivy)
        memory.append([millions, *(f"{cost.memory / 1e9:.1f} GB" for cost in peaks)])
    rows.append(_from_pages())
    print_table("", ["Job", "Words", "Lexema", "Peer", "Its time", "Times as fast", "Target"], rows)
    print_table("Peak memory", ["Words", "Lexema", "gensim + Whoosh", FASTEST], memory)
    parts = ["Words", "Store", "Whoosh indexes", "Tables", "Whole collection"]
    print_table("Bytes a word on disk", parts, [*disk, ["Target", "", "", "", MOST_BYTES]])


def _row(millions: str, job: str, seconds: float, peer: str, theirs: float) -> list:
    if job in TARGETS:
        label = f"{job.replace('`', '')}, {millions} words"
        headline(label, peer.partition(" on ")[0], theirs / seconds, TARGETS[job])
    figures = f"{seconds:.1f} s", peer, f"{theirs:.1f} s", f"{theirs / seconds:.1f}"
    return [job, millions, *figures, TARGETS.get(job, "")]


def _from_pages() -> list:
    pages = shared_file("corpora/planalto_pages.zip")
    with TemporaryDirectory() as name:
        folder = Path(name)
        # Some are error pages, so `index` exits with 1. The search shows that it finished.
        own = measure_module("lexema", "-c", folder / "lexema", "index", pages, status=1)
        with lexema.Collection(folder / "lexema", create=False) as laws:
            assert laws.suggest("crime")
        reading = measure_module("benchmarks.peer_pages", pages, passages := folder / "passages")
        gensim = measure_module("benchmarks.peer_phrases", passages)
        tantivy = measure_module("benchmarks.peer_tantivy", passages, folder / "tantivy")
        words = sum(len(passage["text"].split()) for passage in read_records(passages))
    theirs = reading.then(gensim).then(tantivy).seconds
    return _row(f"{words / 1e6:.1f}M", PAGES, own.seconds, f"selectolax + {FASTEST}", theirs)


def _sizes(collection: Path) -> tuple[int, int, int, int]:
    """Those of the store, the Whoosh indexes, the rest of the cache, and all of them."""
    cache = Cache(collection)
    whole, cached = folder_size(collection), folder_size(cache.folder)
    indexes = folder_size(cache.words) + folder_size(cache.terms)
    return whole - cached, indexes, cached - indexes, whole


def _tuned_whoosh(passages: Path, folder: Path) -> Cost:
    return measure_module("benchmarks.peer_whoosh", passages, folder / "whoosh", loky.cpu_count())


def _word_index(corpus: Path, folder: Path) -> float:
    """That stage of a build, which is then abandoned. The workers are new, and know no word yet."""
    times = []

    def progress(stage: str, done: int, total: int) -> None:
        if stage == STAGE:
            times.append(perf_counter())
            if done == total:
                raise _EnoughError

    loky.get_reusable_executor().shutdown()
    with lexema.Collection(folder / "words", progress=progress) as laws, suppress(_EnoughError):
        laws.index(corpus)
    return times[-1] - times[0]


def _senta(texts: list[str]) -> float:
    """Counting all 64 shapes and selecting the terms, as a build does."""
    with open_workers(sum(map(len, texts))) as workers:
        text = build_stream(build_corpus(as_documents(texts), load_language(), workers), workers)
        start = perf_counter()
        find_terms(text.blocks, text.vocabulary.profiles.frequency, workers)
        return perf_counter() - start


def _written(texts: list[str]) -> float:
    start = perf_counter()
    lexema.extract(texts, method="senta", limit=1000)
    return perf_counter() - start
