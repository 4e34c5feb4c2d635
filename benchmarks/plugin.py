"""What the plug-in costs a Whoosh application, beside counting each term by a phrase query."""

from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from whoosh import analysis, fields, index
from whoosh.qparser import QueryParser
from whoosh.query import And, Phrase

import lexema
from benchmarks.data import read_records, shared_file
from benchmarks.report import print_table
from lexema.indexer import TermFilter
from lexema.search import suggest

QUERIES = 20


def run(options) -> None:
    texts = [each["text"] for each in read_records(shared_file("corpora/br_core.jsonl"))]
    terms = lexema.learn_terms(texts)
    with TemporaryDirectory() as folder:
        stock = analysis.LanguageAnalyzer("pt")
        plain_time, plain = _timed(_build, Path(folder, "plain"), stock, texts)
        analyzer = analysis.LanguageAnalyzer("pt") | TermFilter(terms)
        own_time, own = _timed(_build, Path(folder, "own"), analyzer, texts)
        sizes = [sum(f.stat().st_size for f in Path(folder, n).iterdir()) for n in ("plain", "own")]
        lengths = [each.field_length("text") for each in (plain, own)]
        print_table(
            "",
            [f"{len(texts):,} documents, {len(terms):,} terms", "Whoosh", "With terms", "Ratio"],
            [
                [
                    "Indexing",
                    f"{plain_time:.1f} s",
                    f"{own_time:.1f} s",
                    _ratio(plain_time, own_time),
                ],
                ["Index size", *(f"{size / 1e6:.1f} MB" for size in sizes), _ratio(*sizes)],
                ["Tokens", *(f"{length:,}" for length in lengths), _ratio(*lengths)],
            ],
        )
        with plain.searcher() as plain_searcher, own.searcher() as own_searcher:
            _suggesting(plain_searcher, own_searcher, [each.term for each in terms])


def _build(folder, analyzer, texts):
    folder.mkdir()
    built = index.create_in(folder, fields.Schema(text=fields.TEXT(analyzer)))
    with built.writer(limitmb=512) as writer:
        for text in texts:
            writer.add_document(text=text)
    return built


def _suggesting(plain, own, terms):
    heads = Counter(term.split()[0].lower() for term in terms).most_common(QUERIES)
    phrases = {term: list(plain.schema["text"].process_text(term)) for term in terms}
    own_times, peer_times, agreements = [], [], []
    for word, _ in heads:
        query = QueryParser("text", plain.schema).parse(word)
        seconds, suggestions = _timed(suggest, own, query)
        own_times.append(seconds)
        seconds, counts = _timed(_count_phrases, plain, query, phrases)
        peer_times.append(seconds)
        agreements += [counts.get(each.term) == each.count for each in suggestions]
    own_time, peer_time = median(own_times), median(peer_times)
    print_table(
        "",
        ["Median time", "`suggest`", "Phrase queries", "Times as fast", "Counts that differ"],
        [
            [
                "Suggesting",
                f"{own_time * 1000:.0f} ms",
                f"{peer_time * 1000:.0f} ms",
                f"{peer_time / own_time:.0f}",
                f"{1 - mean(agreements):.0%}",
            ]
        ],
    )


def _count_phrases(searcher, query, phrases):
    asked = {word for _, word in query.all_terms()}
    return {
        term: sum(1 for _ in searcher.docs_for_query(And([query, Phrase("text", words)])))
        for term, words in phrases.items()
        if asked.intersection(words)
    }


def _timed(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return process_time() - start, result


def _ratio(before, after):
    return f"{after / before:.2f}"
