import json

from lexema.classifier.terms.term import faithful_texts


def test_the_list_is_by_expectation_with_gaps_and_every_status(laws, run):
    first = laws.terms.list(method="senta", limit=1)[0].term
    laws.terms.reject(first)
    listed = json.loads(run("terms", "list", "--method", "senta", "--json"))
    assert (listed[0]["term"], listed[0]["status"]) == (first, "rejected")
    scores = [each["score"] for each in listed]
    assert scores == sorted(scores, reverse=True)
    assert any("_" in each["term"] for each in listed)
    assert laws.terms.queue(1, method="senta")[0].term == listed[1]["term"]


def test_accepting_from_the_list_indexes_exactly_the_occurrences(make_collection):
    texts = ["Vale prazo de um ano", "Corre prazo de um mês", "Tem prazo de um dia"]
    texts += ["Multa alta fixa", "Multa baixa fixa", "Multa, só fixa"]
    laws = make_collection(**{f"d{n}": text for n, text in enumerate(texts)})
    listed = {each.term: each.frequency for each in laws.terms.list(method="senta")}
    assert listed == {"prazo de 1": 3, "multa _ fixa": 2}
    laws.terms.accept(listed)
    for word, (term, frequency) in zip(["prazo", "multa"], listed.items(), strict=True):
        assert (term, frequency) in [(each.term, each.count) for each in laws.suggest(word)]
        assert laws.search(word, refine=term).total == frequency


def test_an_ngram_is_respelt_or_dropped_if_it_would_be_misread(pt):
    texts = ["Brasil s. A.", "bem _ ao", "de um"]
    keys = [["brasil", "s", "a"], ["bem~", "", "ao"], ["de", "um"]]
    assert faithful_texts(texts, keys, pt) == ["Brasil s A.", None, "de um"]
