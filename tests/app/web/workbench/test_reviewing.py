"""Review with several tabs, several curators, and a server that restarts."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect

from lexema.review import Review
from lexema.web import create_app
from lexema.web.workbench import review_page


class Tab:
    """Sends the form of the page that it last loaded."""

    def __init__(self, client, path="/workbench/"):
        self.client = client
        self.show(client.get(path))

    def show(self, response):
        assert response.status_code == 200
        self.text = html.unescape(response.text)
        self.action, form = re.search(
            r'class="card".*?action="(.*?)"(.*?)</form', self.text, re.S
        ).groups()
        self.fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form))
        self.term = self.fields.get("term")

    def press(self, action):
        term, form = self.term, self.fields | {"action": action}
        self.show(self.client.post(self.action, data=form, follow_redirects=True))
        return term


@pytest.fixture
def colleague(app, served, csrf_token):
    fields = {"name": "rui", "password": "um prato de trigo"}
    served.accounts.add(**fields)
    client = app.test_client()
    client.post("/sign-in", data=fields | {"csrf_token": csrf_token(client)})
    return client


def standing(served):
    return {d.term: d.status for d in served.terms.history().decisions if not d.undone}


def test_each_tab_undoes_its_own_steps(curator, served):
    first, second = Tab(curator), Tab(curator)
    one = first.press("accept")
    second.press("accept")  # the same term, which is now decided
    two = second.press("reject")
    first.press("skip")
    three = first.press("accept")
    four = second.press("reject") and second.press("reject")
    assert set(standing(served)) == {one, two, three, four}
    first.press("undo")
    assert first.term == three
    first.press("undo")
    assert standing(served) == {two: "rejected", four: "rejected"}


def test_undo_and_decisions_outlive_the_server(app, curator, served):
    undoing = Tab(curator)
    undone = undoing.press("accept")
    deciding = Tab(curator)
    restarted = create_app(served)
    undoing.client = deciding.client = restarted.test_client()
    cookie = curator.get_cookie(app.config["SESSION_COOKIE_NAME"])
    undoing.client.set_cookie(cookie.key, cookie.value)
    undoing.press("undo")
    assert undoing.term == undone
    assert standing(served) == {}
    term = deciding.press("reject")
    assert standing(served) == {term: "rejected"}
    restarted.extensions["lexema.web.background"].learn()
    assert restarted.extensions["lexema.web.background"].wait(60)


def test_an_undo_sent_twice_or_by_another_curator_does_no_more(curator, colleague, served):
    tab = Tab(curator)
    kept, undone = tab.press("accept"), tab.press("accept")
    twin, other = Tab(curator), Tab(colleague)
    other.fields["step"] = tab.fields["step"]
    other.press("undo")
    assert set(standing(served)) == {kept, undone}
    tab.press("undo")
    twin.press("undo")
    assert "já tinha sido desfeito" in twin.text
    assert set(standing(served)) == {kept}


def test_a_term_that_someone_decided_meanwhile_keeps_that_decision(curator, served):
    tab = Tab(curator)
    served.terms.record(tab.term, "accepted", author="rui")
    term = tab.press("reject")
    assert f"“{term}” já tinha sido aceito" in tab.text
    assert standing(served) == {term: "accepted"}


def test_a_term_that_another_tab_skipped_can_still_be_decided(curator, served):
    first, second = Tab(curator), Tab(curator)
    term = first.press("skip")
    second.press("accept")
    assert standing(served) == {term: "accepted"}


def test_curators_and_the_command_line_get_different_terms(curator, colleague, served):
    best = [each.term for each in served.terms.queue(9, lines=1)]
    ana, rui, seen = Tab(curator), Tab(colleague), []
    terminal = Review(served.terms, learn=lambda: None)
    for _ in range(3):
        seen.append(terminal.current().term)
        assert len({ana.term, rui.term, seen[-1]}) == 3
        seen += ana.press("accept"), rui.press("reject")
        terminal.decide("accepted")
    assert sorted(seen) == sorted(best) == sorted(standing(served))


def test_a_late_goodbye_does_not_free_a_reloaded_pages_term(curator, colleague):
    old, reloaded = Tab(curator), Tab(curator)
    curator.post("/workbench/leave", data=old.fields)
    assert Tab(colleague).term != reloaded.term == old.term


def test_closing_the_page_frees_its_term(curator_page, served):
    curator_page.goto("/workbench/")
    best = curator_page.locator("h1").inner_text()
    sitting = served.terms.review_session("other", method="ranked", new=False, author="")
    assert sitting.held_by_others() == {best}
    curator_page.get_by_role("link", name="Histórico").click()
    expect(curator_page.locator("h1")).not_to_have_text(best)
    for _ in range(200):
        if not sitting.held_by_others():
            break
        curator_page.wait_for_timeout(50)
    assert sitting.current(1).term == best


def test_one_curators_wait_for_learning_holds_up_no_other(
    curator, colleague, background, monkeypatch
):
    ana, rui, waiting, done = Tab(curator), Tab(colleague), Event(), Event()
    rui.press("skip")
    ana.press("skip")
    with monkeypatch.context() as patch, ThreadPoolExecutor() as threads:
        patch.setattr(review_page, "BATCH", 2)
        patch.setattr(background, "wait", lambda _: waiting.set() or done.wait(60))
        slow = threads.submit(ana.press, "accept")
        assert waiting.wait(60)
        rui.press("undo")
        rui.press("reject")
        assert not slow.done()
        done.set()
        slow.result()


def test_skipped_terms_stay_away_until_they_are_asked_for(curator):
    tab = Tab(curator)
    skipped = tab.press("skip")
    assert Tab(curator).term != skipped
    tab.press("restart")
    assert tab.term == skipped


def test_odd_values_get_an_answer(curator):
    for step in "x", -1, 10**30:
        for action in "undo", "skip":
            tab = Tab(curator, f"/workbench/?step={step}")
            tab.fields["step"] = step
            tab.press(action)
    assert curator.post("/workbench/", data={"action": "accept", "term": "um"}).status_code == 400
    assert curator.post("/workbench/leave", data={"reserved_until": "nan"}).status_code == 204
