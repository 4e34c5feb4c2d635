import subprocess
import sys

import pytest

from lexema.classifier.terms.term import TermStatus
from lexema.cli.commands import terms_review
from lexema.review import Review
from lexema.terminology import review_sessions


def decided(laws):
    return {each.term: each.status for each in laws.terms.list(["accepted", "rejected"])}


def offered(laws, term):
    return term in [each.term for each in laws.suggest(term.split()[0], limit=0)]


def test_the_queue_has_the_best_undecided_terms(laws):
    best = [each.term for each in laws.terms.list(limit=6)]
    laws.terms.record(best[0], "accepted")
    laws.terms.record(best[1], "rejected")
    queue = laws.terms.queue(3, skip=best[3], lines=2)
    assert [each.term for each in queue] == [best[2], *best[4:]]
    assert all(len(each.concordance) == 2 for each in queue)


def test_piped_keys(laws, run):
    first, _, third, fourth = (each.term for each in laws.terms.queue(4))
    output = run("terms", "review", keys="u a\r\ns a u R ? a q a")
    assert decided(laws) == {first: "accepted", third: "rejected", fourth: "accepted"}
    assert "nothing to undo" in output
    assert "2 accepted, 1 rejected, 1 skipped" in output


@pytest.mark.parametrize(("keys", "code"), [("r", 0), ("rq", 0), ("rxa", 2), ("r\x03a", 0)])
def test_every_way_out_updates_the_index(laws, run, monkeypatch, keys, code):
    def interrupted():
        yield "r"
        raise KeyboardInterrupt

    if "\x03" in keys:
        monkeypatch.setattr(terms_review, "_piped_keys", interrupted)
    best, second = laws.terms.queue(2)
    assert offered(laws, best.term)
    run("terms", "review", keys=keys, code=code)
    assert decided(laws) == {best.term: "rejected"}
    assert not offered(laws, best.term)
    assert laws.terms.show(second.term).score != second.score


def test_a_kill_loses_no_decision(laws, folder):
    first, second = (each.term for each in laws.terms.queue(2))
    command = [sys.executable, "-m", "lexema", "-c", folder, "terms", "review"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"ra")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith(b"3. "))
        process.kill()
    assert decided(laws) == {first: "rejected", second: "accepted"}
    Review(laws.terms).current()
    assert not offered(laws, first)


def test_undo_crosses_batches_and_spares_other_peoples_decisions(laws):
    with Review(laws.terms, batch=1) as review:
        first = review.current()
        review.decide(TermStatus.REJECTED)
        assert review.current().term != first.term
        assert not offered(laws, first.term)
        laws.terms.accept("unicórnio azul")
        review.undo()
        assert review.current() == first
    assert decided(laws) == {"unicórnio azul": "accepted"}
    assert offered(laws, first.term)


def test_skipping_reaches_the_end(make_collection):
    laws = make_collection(a="O crime militar grave.")
    with Review(laws.terms, batch=2) as review:
        while review.current():
            review.decide(None)
    assert [step.term.term for step in review.steps] == [t.term for t in laws.terms.queue(0)]
    assert len(review.steps) == 3


def test_reviews_at_the_same_time_share_out_every_term(make_collection):
    laws = make_collection(a="O crime militar grave. A pena de multa. O abuso de poder.")
    everything = [each.term for each in laws.terms.queue(0)]
    with Review(laws.terms) as ana, Review(laws.terms) as rui:
        while terms := [each.current().term for each in (ana, rui) if each.current()]:
            assert len(set(terms)) == len(terms)
            assert all(each.decide(TermStatus.ACCEPTED) for each in (ana, rui) if each.current())
    assert ana.steps and rui.steps
    assert sorted(step.term.term for step in ana.steps + rui.steps) == sorted(everything)


def test_a_reserved_term_comes_back_when_its_reviewer_leaves_or_is_silent(laws, monkeypatch):
    with Review(laws.terms) as ana:
        best = ana.current()
    silent = Review(laws.terms)
    assert silent.current() == best
    assert Review(laws.terms).current() != best
    later = review_sessions.time() + review_sessions.RESERVED_SECONDS + 1
    monkeypatch.setattr(review_sessions, "time", lambda: later)
    assert Review(laws.terms).current() == best


def test_a_decision_made_meanwhile_stands(laws):
    with Review(laws.terms) as review:
        term = review.current().term
        laws.terms.record(term.upper(), "rejected")
        assert not review.decide(TermStatus.ACCEPTED)
        assert review.current().term != term
        assert review.undo() is None
    assert decided(laws) == {term: "rejected"}
