import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse

from lexema import Collection
from lexema.classifier.learners.relearn import relearn
from lexema.classifier.learners.tree import grow_tree
from lexema.classifier.scoring.scorers import choose_scorer
from lexema.classifier.syntax import spacy_parser
from lexema.classifier.syntax.shallow_parser import Conjugation
from lexema.cli import main
from lexema.corpus.errors import UsageError
from lexema.corpus.text.language import load_language

LAW = "O juiz decreta a prisão preventiva do arguido. O tribunal revoga a prisão."


def snapshot_of(collection):
    return collection._workspace.snapshot()


def contexts_of(collection, key):
    snapshot = snapshot_of(collection)
    found = snapshot.evidence.contexts.commonest(snapshot.candidates.words.find(key), 99)
    return {f"{relation.name} {lemma}": round(share, 2) for relation, lemma, share in found}


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("O juiz determina a prisão.", "juiz", {"SUBJECT determinar": 1}),
        ("O juiz, em qualquer caso, não pode aplicar a pena.", "juiz", {"SUBJECT aplicar": 1}),
        ("A pena é aplicada.", "pena", {"OBJECT aplicar": 1}),
        ("O juiz aplica a pena e a multa.", "multa", {"OBJECT aplicar": 1}),
        (
            "A lei determina a conservação da energia.",
            "energia",
            {"VERB_MODIFIER determinar": 0.5, "NOUN_MODIFIER conservação": 0.5},
        ),
        (
            "Ele cometeu um crime militar. Ele comete crimes. A prática do crime.",
            "crime",
            {"OBJECT cometer": 0.67, "NOUN_MODIFIER prática": 0.33},
        ),
    ],
)
def test_a_head_pools_its_readings(make_collection, text, key, expected):
    assert contexts_of(make_collection(a=text), key) == expected


@pytest.mark.parametrize(
    ("lang", "form", "lemma"),
    [
        ("pt", "estabeleça", "estabelecer"),
        ("pt", "forem", "ser"),
        ("it", "esclusa", "escludere"),
        ("es", "dispuesto", "disponer"),
        ("fr", "prévoit", "prévoir"),
        ("en", "applies", "apply"),
    ],
)
def test_verbs_are_reduced_to_infinitives(lang, form, lemma):
    assert Conjugation(load_language(lang)).infinitive(form, {lemma}) == lemma


def test_the_tree_finds_a_planted_rule_and_no_other():
    values = np.random.default_rng(0).random((200, 3)).astype(np.float32) * 1e-6
    is_term = values[:, 1] > 4e-7
    tree = grow_tree(["a", "b", "c"], sparse.csr_array(values), is_term)
    leaf = tree.leaves(dict(zip("abc", values.T, strict=True)), 200)
    assert tree.column == {0: "b"}
    assert ((tree.accepted > tree.rejected)[leaf] == is_term).all()


@pytest.mark.parametrize("verdicts", [[], [True] * 30, [False] * 30, [True, False] * 2])
def test_too_few_decisions_leave_the_predictions(sample, verdicts):
    snapshot = snapshot_of(sample)
    base = snapshot.base_ranking
    learned = relearn(snapshot.evidence, base, dict(enumerate(verdicts)), "tree")
    assert ((learned.logit >= 0) == (base.logit >= 0)).all()


def test_decisions_become_rules_that_rank(tmp_path):
    def explain(*words):
        return CliRunner().invoke(main, ["-c", str(tmp_path), "terms", "explain", *words]).stdout

    with Collection(tmp_path) as laws:
        laws.index(Path(__file__).parents[2] / "sample_corpus")
        laws.configure(learner="tree")
        assert "Too few decisions" in explain()
        best = [each.term for each in laws.terms.list(limit=160)]
        assert any(" de " in term for term in best[80:100])
        laws.terms.accept(term for term in best[:80] if len(term.split()) == 2)
        laws.terms.reject(term for term in best[:80] if " de " in term)
        laws.terms.learn()
        assert all(" de " not in each.term for each in laws.terms.list("predicted", limit=20))
        linked = laws.terms.explain(next(term for term in best[80:] if " de " in term))
        assert linked.score < linked.unaided_score
        assert linked.path[-1].verdict == "non-term"
        assert linked.path[0].condition in explain()
        assert linked.reasons_for[0].reason in explain(linked.term)
        assert len(json.loads(explain("--json"))["tree"]["branches"]) == 2


def test_faults_are_explained(sample):
    assert "not among" in sample.terms.explain("girafa azul").fault
    assert sample.terms.explain("número anterior").fault == "points at other text"
    assert sample.terms.explain("crime militar").fault is None


def test_the_priors_reasons_add_up_to_its_score(sample):
    evidence = snapshot_of(sample).evidence
    prior = replace(choose_scorer(evidence), word_weights={})
    one, other = (evidence.features(np.array([row])) for row in (3, 700))
    difference = (prior.logits(one) - prior.logits(other)).item()
    assert sum(prior.effects(one, other).values()) == pytest.approx(difference, abs=1e-3)


def test_a_missing_spacy_is_reported_and_changes_nothing(make_collection, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    laws = make_collection(a=LAW)
    with pytest.raises(UsageError, match="needs spaCy"):
        laws.configure(syntax_model="any")
    assert laws.settings.syntax_model == ""


def test_a_parser_gives_the_contexts(make_collection, syntax_model):
    laws = make_collection(a=LAW, b="O juiz ordena a prisão.")
    shallow = contexts_of(laws, "arguido")
    with pytest.raises(UsageError, match="neither an installed"):
        laws.configure(syntax_model="no_such_model")
    with pytest.raises(UsageError, match="not 'it'"):
        spacy_parser.load_parser(syntax_model, "it")
    laws.configure(syntax_model=syntax_model)
    assert contexts_of(laws, "arguido") == {"NOUN_MODIFIER prisão": 1} != shallow
    assert contexts_of(laws, "prisao")["OBJECT ordenar"] == 0.33
    laws.remove("b.txt")
    assert "OBJECT ordenar" not in contexts_of(laws, "prisao")
    laws.configure(syntax_model="")
    assert contexts_of(laws, "arguido") == shallow
