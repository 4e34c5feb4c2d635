"""The prefix searches, beside plain loops."""

import re

import pytest

from lexema.corpus.text.normaliser import fold, spelling
from lexema.search.suggestions.completion import TermSpellings, WordSpellings

ODD = "Ética e ﬁança. A Ação d'água, o auxílio-doença, Ωμέγα e 𐐀𐐨𐐩. Acção de acionista."
PREFIXES = ["a", "ac", "acc", "e", "eti", "fi", "d", "d agua", "auxilio d", "ω", "𐐨", "z", "de z"]


@pytest.fixture
def state(with_terms):
    terms = ["ação d'água", "auxílio-doença", "acção de acionista", "Ética _ ﬁança"]
    return with_terms([ODD, "O acionista e o acordo."], terms)._workspace.snapshot().searchable


def test_words_start_as_their_usual_forms_do(state):
    candidates, language = state.candidates, state.corpus.language
    profiles = zip(candidates.profiles.form, candidates.profiles.frequency.tolist(), strict=True)
    words = sorted(
        (-frequency, spelling(candidates.forms[form]), candidates.forms[form])
        for key, (form, frequency) in zip(candidates.words, profiles, strict=True)
        if len(key) > 2 and key.isalpha() and not language.is_function_word(key)
    )
    for prefix in PREFIXES:
        expected = [form for _, spelt, form in words if spelt.startswith(prefix)]
        assert list(state.of_text(WordSpellings).starting(prefix)) == expected, prefix
    assert list(state.of_text(WordSpellings).starting("ac")) == ["Ação", "acionista", "acordo"]


def test_terms_start_as_they_are_shown_or_as_their_keys(state):
    both = zip(state.glossary.text, state.glossary.token, strict=True)
    typed = [(n, re.sub("[-_']", " ", fold(each))) for n, own in enumerate(both) for each in own]
    for prefix in [*PREFIXES, "acao de acionista", "etica   fianca e mais"]:
        opening = {term for term, text in typed if text.startswith(prefix)}
        inside = {term for term, text in typed if f" {prefix}" in f" {text}"}
        assert set(state.of_terms(TermSpellings).opening(prefix).tolist()) == opening, prefix
        assert set(state.of_terms(TermSpellings).with_word(prefix).tolist()) == inside, prefix


def test_completion_follows_decisions_and_new_text(with_terms):
    laws = with_terms(["O crime militar."], [])

    def completed():
        return [each.term for each in laws.complete("cri")]

    laws.terms.reject("crime militar")
    assert completed() == ["crime"]
    laws.terms.accept("crime militar")
    assert completed() == ["crime", "crime militar"]
    laws.add("Nota", "Uma criança.")
    assert "criança" in completed()
