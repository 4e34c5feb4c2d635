"""Ranking quality on judged queries, beside tantivy's BM25."""

import re
from collections import defaultdict
from math import log2
from statistics import mean
from tempfile import TemporaryDirectory

import tantivy

import lexema
from benchmarks.data import read_records, shared_file
from benchmarks.report import headline, print_table

# By folder: its name, and the target for the ratio to tantivy.
SETS = {"juristcu": ("JurisTCU", 1.05), "oab_ethics": ("Bar exam", 1)}
DEPTH = 10


def run(options) -> None:
    rows = []
    for name, (title, target) in SETS.items():
        queries, grades = read_judgements(name)
        path = shared_file(f"retrieval/{name}/docs.jsonl")
        with TemporaryDirectory() as folder, lexema.Collection(folder) as collection:
            collection.index(path)
            systems = [tantivy_rankings(path, queries), lexema_rankings(collection, queries)]
            collection.configure(accepted_only=True)  # with no decisions, so no phrase tokens
            systems.append(lexema_rankings(collection, queries))
        ids = list(queries)
        # The ranking's constants were chosen on the odd rows alone, but for WHOLE_WEIGHT.
        for part, own in {len(ids): ids, "even rows": ids[1::2]}.items():
            peer, ours, plain = (mean(ndcg(each[i], grades[i]) for i in own) for each in systems)
            figures = f"{peer:.3f}", f"{ours:.3f}", f"{ours / peer:.2f}", f"{plain:.3f}"
            rows.append([f"{title}, {part}", *figures])
            if own is ids:
                headline(f"Ranking, {title}", "tantivy", ours / peer, target, quality=True)
    print_table(
        "", ["Queries", "tantivy", "`search --any`", "Ratio", "Without phrase tokens"], rows
    )


def read_judgements(name: str) -> tuple[dict[str, str], dict[str, dict[str, int]]]:
    lines = shared_file(f"retrieval/{name}/queries.tsv").read_text("utf-8").splitlines()
    grades = defaultdict(dict)
    for line in shared_file(f"retrieval/{name}/qrels.txt").read_text("utf-8").splitlines():
        query, *_, document, grade = line.split()
        grades[query][document] = int(grade)
    return dict(line.split("\t", 1) for line in lines), grades


def ndcg(ranking: list[str], grades: dict[str, int]) -> float:
    def gain(ordered) -> float:
        return sum((2**grade - 1) / log2(rank + 2) for rank, grade in enumerate(ordered[:DEPTH]))

    return gain([grades.get(each, 0) for each in ranking]) / gain(sorted(grades.values())[::-1])


def lexema_rankings(collection, queries: dict[str, str]) -> dict[str, list[str]]:
    pages = {
        id_: collection.search(text, any=True, limit=2 * DEPTH) for id_, text in queries.items()
    }
    return {
        id_: list(dict.fromkeys(hit.document for hit in page.hits)) for id_, page in pages.items()
    }


def tantivy_rankings(path, queries: dict[str, str]) -> dict[str, list[str]]:
    """With its Portuguese stop words and stemmer."""
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("id", stored=True, tokenizer_name="raw")
    schema.add_text_field("text", tokenizer_name="pt")
    index = tantivy.Index(schema.build())
    analyser = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    filters = tantivy.Filter
    for step in filters.lowercase(), filters.stopword("portuguese"), filters.stemmer("portuguese"):
        analyser = analyser.filter(step)
    index.register_tokenizer("pt", analyser.build())
    writer = index.writer(num_threads=1)
    for record in read_records(path):
        writer.add_document(
            tantivy.Document(id=record["id"], text=f"{record['title']} {record['text']}")
        )
    writer.commit()
    index.reload()
    searcher = index.searcher()

    def ranking(text: str) -> list[str]:
        query = index.parse_query(" ".join(re.findall(r"\w+", text.lower())), ["text"])
        return [searcher.doc(address)["id"][0] for _, address in searcher.search(query, DEPTH).hits]

    return {id_: ranking(text) for id_, text in queries.items()}
