from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexema
from lexema.corpus.ingest.scan import read_paths
from lexema.corpus.segments.corpus import build_corpus
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import load_language
from lexema.extractor import parallel, pipeline
from lexema.extractor.from_texts import as_documents, extract_candidates

from .plain_columns import plain_columns
from .plain_senta import PlainSenta

SAMPLE = Path(__file__).parents[2] / "sample_corpus"
# Each of these is its own key.
CONTENT, INSIDE_ONLY, NEVER = ["crime", "militar", "pena"], ["de", "sem"], ["que", "12"]
WORD = st.sampled_from(CONTENT * 3 + INSIDE_ONLY * 2 + NEVER)
CLAUSES = st.lists(st.lists(WORD, min_size=1, max_size=12), min_size=1, max_size=8)


def candidates_of(clauses, separator):
    with TemporaryDirectory() as scratch:
        workers = Workers(Path(scratch))
        documents = as_documents(separator.join(map(" ".join, clauses)))
        return extract_candidates(build_corpus(documents, load_language(), workers), workers)


def written_keys(candidates):
    rows = np.arange(len(candidates))
    return [" ".join(key or "_" for key in keys) for keys in candidates.keys(rows)]


def plain_phrases(clauses):
    return Counter(
        " ".join(words[start:end])
        for words in clauses
        for start in range(len(words))
        for end in range(start + 2, min(start + 7, len(words)) + 1)
        if {words[start], words[end - 1]} <= set(CONTENT) and not set(words[start:end]) & set(NEVER)
    )


def frequencies(*texts):
    return {term.term: term.frequency for term in lexema.extract(texts)}


@settings(max_examples=40)
@given(CLAUSES, st.sampled_from([", ", "; ", "\n\n"]), st.sampled_from([1, 2]), st.integers(1, 20))
def test_phrases_equal_a_plain_enumeration(clauses, separator, least, partition_size):
    with (
        patch.object(parallel, "PARTITION_SIZE", partition_size),
        patch.object(pipeline, "SINGLES_UP_TO", pipeline.SINGLES_UP_TO if least == 1 else 0),
    ):
        candidates = candidates_of(clauses, separator)
    found = zip(written_keys(candidates), candidates.usage.frequency[:].tolist(), strict=False)
    assert sorted(found) == sorted(p for p in plain_phrases(clauses).items() if p[1] >= least)


@settings(max_examples=30)
@given(CLAUSES)
def test_candidates_unite_the_phrases_and_sentas_terms(clauses):
    clauses += clauses[::2]
    candidates, plain = candidates_of(clauses, "; "), PlainSenta(clauses)
    written, terms, counts = written_keys(candidates), plain.terms(), plain_phrases(clauses)
    assert sorted(written) == sorted(terms.keys() | counts.keys())
    for row, text in enumerate(written):
        ngram = tuple((place, word) for place, word in enumerate(text.split()) if word != "_")
        assert candidates.frequency[row] == plain.frequency[ngram]
        assert candidates.expectation[row] == float(plain.mutual_expectation(ngram))
        assert candidates.is_local_maximum[row] == (text in terms)
        assert candidates.find([word.strip("_") for word in text.split()]) == row
    assert candidates.find(["que"] * 8) is None
    assert candidates.find(["crime", "eleitoral"]) is None
    assert candidates.find(["crime"]) is None


def test_no_array_depends_on_how_the_work_is_cut_up(tmp_path):
    documents = read_paths(SAMPLE / "leis")[0]

    def columns(count):
        workers = Workers(tmp_path, count=count)
        candidates = extract_candidates(build_corpus(documents, load_language(), workers), workers)
        return plain_columns(candidates)

    whole = columns(count=1)
    with patch.multiple(parallel, BLOCK_SIZE=3000, PARTITION_SIZE=400, HEAVY_FROM=1):
        assert columns(count=3) == whole


@pytest.mark.parametrize(
    ("forms", "natural"),
    [
        (["ações penais", "ações penais", "ação penal"], "ação penal"),
        (["ações penais", "ações penais"], "ações penais"),
        (["acção directa", "ação direta", "ação direta"], "ação direta"),
        (["sequestro judicial", "seqüestro judicial", "sequestro judicial"], "sequestro judicial"),
        (["ac\u0327a\u0303o penal", "AÇÃO PENAL", "ação penal"], "ação penal"),
        (["Ministério Público"] * 3 + ["ministério público"], "Ministério Público"),
    ],
)
def test_variants_are_one_candidate_in_its_natural_form(forms, natural):
    found = frequencies(*(f"Cabe, com {form}, o que se pede." for form in forms))
    same = {text: count for text, count in found.items() if text in {natural, *forms}}
    assert same == {natural: len(forms)}


@pytest.mark.parametrize("term", ["auxílio-doença acidentário", "13.º salário"])
def test_compounds_and_ordinals_are_written_as_in_the_text(term):
    frames = ["O {} é devido.", "Tem direito ao {} quem trabalha.", "Paga-se o {} em dezembro."]
    assert frequencies(*(frame.format(term) for frame in frames))[term] == 3


def test_no_phrase_splits_a_compound():
    assert set(frequencies("novo auxílio-doença acidentário")) == {
        "auxílio-doença",
        "novo auxílio-doença",
        "auxílio-doença acidentário",
        "novo auxílio-doença acidentário",
    }


def test_candidates_cross_abbreviations_but_no_sentence_end():
    text = "Nos termos do art. 5.º do Cód. Civil, pune-se o crime. Militar algum é isento."
    found = {term.lower() for term in frequencies(text, text)}
    assert "cód. civil" in found
    assert not [term for term in found if "crime" in term and "militar" in term]


@pytest.mark.parametrize("text", ["lei", "de", "...", "de a o", "12"])
def test_too_little_text_has_no_candidates(text):
    assert frequencies(text) == {}


def test_revoked_texts_give_terms_only_when_they_are_all_that_was_given():
    revoked = "Revogado pela Lei nº 2, de 1991\nO imposto predial é anual."
    current = "A taxa judiciária é paga no início de cada processo."
    warnings = []
    mixed = {each.term for each in lexema.extract([revoked, current], warn=warnings.extend)}
    assert "taxa judiciária" in mixed
    assert "imposto predial" not in mixed
    assert warnings == ["Revoked passages give no terms. Left out: 1."]
    assert "imposto predial" in {each.term for each in lexema.extract([revoked])}
