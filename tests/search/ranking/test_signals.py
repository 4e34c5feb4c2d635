"""A ranking signal is one function in one list."""

from lexema.search.ranking import ranker


def test_a_new_signal_changes_the_order_but_not_the_hits(holding, monkeypatch):
    laws = holding("O crime.", "O crime é punido nos termos desta lei.", "A pena.")
    assert [hit.id for hit in laws.top("crime")] == ["A", "B"]

    def score_length(scoring):
        scoring.scores += scoring.state.corpus.lengths[scoring.passages]

    monkeypatch.setattr(ranker, "SIGNALS", [*ranker.SIGNALS, score_length])
    assert [hit.id for hit in laws.top("crime")] == ["B", "A"]


def test_pages_have_one_part_of_each_long_hit_in_any_order(holding, cut_at):
    cut_at(100)
    laws = holding(*["O crime é punido;\n" * 20] * 3)
    assert laws.status().passages > 3
    for sort in ranker.SORTS:
        pages = [laws.search("crime", sort=sort, limit=2, page=n).hits for n in (1, 2, 3)]
        assert [[hit.document for hit in page] for page in pages] == [["A", "B"], ["C"], []]
