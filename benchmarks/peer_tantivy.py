"""The compiled peer for indexing. As a program, it takes a JSON Lines file and a new folder."""

import sys
from collections.abc import Iterable
from pathlib import Path

import tantivy

from benchmarks.data import passage_text, read_records


def open_index(folder: Path) -> tantivy.Index:
    folder.mkdir(exist_ok=True)
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("id", stored=True, tokenizer_name="raw")
    schema.add_text_field("text", tokenizer_name="pt")
    index = tantivy.Index(schema.build(), str(folder))
    analyser = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    for step in tantivy.Filter.lowercase(), tantivy.Filter.stemmer("portuguese"):
        analyser = analyser.filter(step)
    index.register_tokenizer("pt", analyser.build())
    return index


def write_index(passages: Iterable[dict], index: tantivy.Index, threads: int = 0) -> None:
    """With no number of threads, tantivy takes all cores."""
    writer = index.writer(1_000_000_000, num_threads=threads)
    for passage in passages:
        writer.add_document(tantivy.Document(id=passage["id"], text=passage_text(passage)))
    writer.commit()
    index.reload()


if __name__ == "__main__":
    write_index(read_records(Path(sys.argv[1])), open_index(Path(sys.argv[2])))
