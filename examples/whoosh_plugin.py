"""Adds concept search to a Whoosh application.

python examples/whoosh_plugin.py crime
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from whoosh.fields import ID, TEXT, Schema
from whoosh.highlight import UppercaseFormatter
from whoosh.index import create_in
from whoosh.qparser import QueryParser

import lexema
from lexema.indexer import set_terms
from lexema.search import suggest

LAWS = Path(__file__).parents[1] / "sample_corpus" / "leis"


def build_index(folder):
    """The application as it was: a document for each paragraph, and nothing of Lexema."""
    index = create_in(folder, Schema(law=ID(stored=True), text=TEXT(lang="pt", stored=True)))
    with index.writer() as writer:
        for file in sorted(LAWS.glob("*.txt")):
            for paragraph in filter(None, file.read_text("utf-8").splitlines()):
                writer.add_document(law=file.stem, text=paragraph)
    return index


def search(index, typed):
    with index.searcher() as searcher:
        query = QueryParser("text", index.schema).parse(typed)
        print(f"{typed}: {len(searcher.search(query))} hits")
        for suggestion in suggest(searcher, query, limit=5, typed=typed):
            print(f"\n{suggestion.term} ({suggestion.count})")
            results = searcher.search(suggestion.query, limit=2)
            results.formatter = UppercaseFormatter()
            for hit in results:
                print(f"  {hit['law']}: {hit.highlights('text', top=1)}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        index = build_index(folder)
        set_terms(index, "text", lexema.learn_terms(index, "text"))
        search(index, " ".join(sys.argv[1:]) or "crime")
