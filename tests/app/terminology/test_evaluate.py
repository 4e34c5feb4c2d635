import json
from pathlib import Path

import pytest

import lexema
from lexema.corpus.ingest.scan import read_paths

SAMPLE = Path(__file__).parents[3] / "sample_corpus"
TERMS = ["ação penal", "crime militar", "bens, direitos e valores", 'a "lavagem" de bens']


@pytest.mark.parametrize("method", ["ranked", "senta"])
def test_scores_equal_a_plain_reference(laws, method):
    top = laws.terms.list(limit=9)
    laws.terms.accept(top[8].term)
    laws.terms.reject(top[0].term)
    statuses = ["accepted", "predicted", "candidate"] if method == "ranked" else None
    ranking = laws.terms.list(statuses, method=method)
    gold = {each.term for each in ranking[:3000:7]} | {top[0].term}
    hits = [each.term in gold for each in ranking]
    validated = len(ranking) if method == "senta" else len(laws.terms.list())

    listed = [*gold, top[0].term.upper(), "crime", "unicórnio azul"]
    result = laws.terms.evaluate(listed, method=method)
    assert (result.listed, result.ignored, result.occurring) == (len(gold) + 1, 1, len(gold))
    precisions = [sum(hits[: n + 1]) / (n + 1) for n, hit in enumerate(hits) if hit]
    assert result.average_precision == pytest.approx(sum(precisions) / len(gold))
    assert result.precision_at[100] == sum(hits[:100]) / 100
    assert result.recall == sum(hits) / len(gold)
    assert result.validated_precision == sum(hits[:validated]) / validated
    assert result.validated_recall == sum(hits[:validated]) / len(gold)
    if method == "ranked":
        assert (top[0].term, top[0].frequency, None) in [
            tuple(vars(m).values()) for m in result.misses
        ]


def test_files_score_as_their_collection_does(sample):
    terms = ["crimes militares", "prisão preventiva", "de acordo"]
    assert lexema.evaluate(terms, read_paths(SAMPLE)[0]) == sample.terms.evaluate(terms)


def test_senta_as_written_counts_a_term_once_and_not_with_punctuation():
    texts = ["crime militar", "Crimes militares", "pena grave ;"] * 2
    assert len(lexema.extract(texts, method="senta")) == 3
    result = lexema.evaluate(["crime militar", "pena grave"], texts, method="senta")
    assert (result.ranked, result.recall) == (2, 0.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join(TERMS),
        "\r\n\r\n".join(f" {term}\t" for term in TERMS),
        "\r".join('"{}";;'.format(term.replace('"', '""')) for term in TERMS) + "\r;;",
    ],
)
def test_lists_as_people_save_them(tmp_path, encoding, text):
    (tmp_path / "list").write_bytes(text.encode(encoding))
    assert lexema.read_term_list(tmp_path / "list") == TERMS


def test_the_command(run, tmp_path):
    path = tmp_path / "list.txt"
    assert "list.txt" in run("evaluate", path, code=1)
    for text, message in {
        "\n": "no terms",
        "crime militar;12\npena grave;3": "line 1: this looks like a table",
        '"crime militar","a"\n"pena grave","b"': "looks like a table",
        "blue unicorn": "None of the list's 1",
    }.items():
        path.write_text(text)
        assert message in run("evaluate", path, code=1)
    path.write_text("crime militar")
    assert "lower bound" in run("evaluate", path)
    assert json.loads(run("evaluate", path, SAMPLE, "--lang", "pt", "--json"))["recall"] == 1
    assert "--lang goes with PATH" in run("evaluate", path, "--lang", "en", code=2)
