import json
import random
from math import log2
from statistics import mean

import pytest
from scipy.stats import chi2_contingency

WORDS = ["crime", "militar", "pena", "grave", "de", "juiz"]


def plain_count(sentences, pattern):
    pattern = " ".join(pattern).strip("_ ").split()
    return sum(
        all(wanted in ("_", word) for wanted, word in zip(pattern, words[start:], strict=False))
        for words in sentences
        for start in range(len(words) - len(pattern) + 1)
    )


def plain_measures(sentences, pattern):
    size, frequency = sum(map(len, sentences)), plain_count(sentences, pattern)
    slots = [slot for slot, word in enumerate(pattern) if word != "_"]
    subs = [plain_count(sentences, [*pattern[:n], "_", *pattern[n + 1 :]]) for n in slots]
    cuts = [
        [plain_count(sentences, part) for part in (pattern[:n], pattern[n:])] for n in slots[1:]
    ]
    left, right = map(mean, zip(*cuts, strict=True))
    table = [[frequency, left - frequency], [right - frequency, size - left - right + frequency]]
    longer = {
        tuple(words[start:end])
        for words in sentences
        for start in range(len(words))
        for end in range(start + len(pattern) + 1, min(start + 7, len(words)) + 1)
        if "de" not in (words[start], words[end - 1]) and plain_count([words[start:end]], pattern)
    }
    nesting = [n for n in (plain_count(sentences, each) for each in longer) if n >= 2]
    return {
        "mutual_expectation": frequency / size * frequency / mean(subs),
        "dice": 2 * frequency / (left + right),
        "mutual_information": log2(frequency / size / mean(a * b / size**2 for a, b in cuts)),
        "log_likelihood": chi2_contingency(table, False, "log-likelihood").statistic,
        "c_value": log2(len(slots)) * (frequency - mean(nesting or [0])),
    }


def test_measures_equal_a_plain_reference_after_updates(make_collection, tmp_path):
    rng = random.Random(1)
    parts = [[rng.choices(WORDS, k=rng.randint(2, 9)) for _ in range(40)] for _ in range(7)]
    texts = [". ".join(" ".join(words).capitalize() for words in part) for part in parts]
    laws = make_collection(**{f"d{n}": text for n, text in enumerate(texts[:6])})
    laws.remove("d0.txt")
    (tmp_path / "later.txt").write_text(texts[6])
    laws.index(tmp_path / "later.txt")
    sentences = [words for part in parts[1:] for words in [["title"], *part]]
    for phrase in ["crime militar", "pena de juiz", "de de", "crime _ grave", "de _ _ pena juiz"]:
        report = laws.terms.show(phrase, lines=0)
        assert report.frequency == plain_count(sentences, phrase.split())
        assert report.frequency == len(report.concordance) == sum(f.count for f in report.forms)
        assert vars(report.measures) == pytest.approx(plain_measures(sentences, phrase.split()))


def test_counts_and_expectation_agree_with_senta(sample):
    for term in sample.terms.list(method="senta")[::23]:
        report = sample.terms.show(term.term, lines=1)
        assert report.measures.mutual_expectation == pytest.approx(term.score), term


def test_forms_and_lines_are_as_written(make_collection):
    laws = make_collection(
        a="Pune o crime. Militar algum escapa.\nAs ações penais, e\tas ações penais.",
        b="Cabe Acção Penal por crime, militar ou não.",
    )
    report = laws.terms.show("acao penal")
    assert [(f.form, f.count) for f in report.forms] == [("ações penais", 2), ("Acção Penal", 1)]
    assert report.passages == 2
    line = report.concordance[-1]
    assert (line.left, line.match, line.id) == ("Cabe ", "Acção Penal", "b.txt")
    absent = laws.terms.show("crime militar")
    assert (absent.frequency, absent.measures, absent.extracted) == (0, None, False)
    assert laws.terms.show("crime, militar").frequency == 1
    assert laws.terms.show("penais. Cabe").frequency == 0


def test_occurrences_are_the_same_by_every_route(make_collection):
    laws = make_collection(
        a="Do crime, militar ou não.",
        b="Revogado pela Lei nº 1, de 2000\nO crime militar.",
        c="Sem crime.",
        d="O crime militar e o crime militar.",
    )
    for decide in laws.terms.reject, laws.terms.accept:  # by its words, then by the term index
        decide("crime militar")
        for phrase, ids in ("crime militar", "dd"), ("crime, militar", "add"):
            assert "".join(line.id[0] for line in laws.terms.show(phrase).concordance) == ids


def test_lines_vary(make_collection):
    text = "Julga o crime militar em tempo de paz. "
    laws = make_collection(a=text * 7 + "Nenhum outro crime militar prescreve assim. " + text * 9)
    lines = laws.terms.show("crime militar", lines=2).concordance
    assert {line.right.split()[0] for line in lines} == {"em", "prescreve"}


def test_the_command(run):
    report = json.loads(run("terms", "show", "crimes militares", "--json"))
    assert report["term"] == "crime militar"
    assert report["measures"]["c_value"] > 0
    assert "Log-likelihood" in run("terms", "show", "crime", "militar")
    assert "does not occur" in run("terms", "show", "unicórnio azul")
    assert "2 to 40 words" in run("terms", "show", "crime", code=2)
