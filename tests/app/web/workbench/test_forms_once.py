"""Forms that are sent twice, or too late for their sign-in."""

import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Barrier

import lxml.html
import pytest
from playwright.sync_api import expect
from werkzeug.datastructures import MultiDict

from lexema import UsageError

PASTED = 'Art. 1º A "usura" é <b>crime</b>.\r\n' * 2000


@pytest.fixture
def served(make_collection):
    return make_collection(a="O crime militar. Outro crime militar.")


@pytest.fixture
def tab(curator):
    """A curator's client that, like a browser, sends only what is in a form."""
    del curator.environ_base["HTTP_X_CSRFTOKEN"]
    return curator


def last_form(response):
    """The address and the filled-in fields of a page's last form that posts."""
    form = lxml.html.fromstring(response.text).xpath("//main//form[@method='post']")[-1]
    return form.action, MultiDict(form.form_values())


def opened(tab, **fields):
    """The hidden fields of a newly opened form, and these."""
    _, hidden = last_form(tab.get("/workbench/candidates"))
    return {name: hidden[name] for name in ("csrf_token", "form_id")} | fields


def twin(app, tab):
    """The same browser, before it has read the next answer's cookie."""
    cookie, made = tab.get_cookie(app.config["SESSION_COOKIE_NAME"]), app.test_client()
    made.set_cookie(cookie.key, cookie.value)
    return made


def decided(served):
    return [(each.term, each.status) for each in served.terms.history(limit=0).decisions]


def test_a_double_click_makes_one_batch_and_shows_its_message(app, tab, served):
    form = opened(tab, action="reject", term=[f"termo {'x' * n}" for n in range(2, 52)])
    pages = [
        each.post("/workbench/candidates", data=form, follow_redirects=True).text
        for each in (twin(app, tab), tab)
    ]
    assert [page.count("notice success") for page in pages] == [1, 1]
    assert len(decided(served)) == 50
    history = lxml.html.fromstring(tab.get("/workbench/history").text)
    [batch] = history.xpath("//*[@name='number']/@value")
    tab.post("/workbench/history", data=opened(tab, number=batch))
    assert not served.terms.list("rejected")


def test_decisions_sent_again_after_a_restart_are_still_one_batch(served):
    terms = ["usura grave", "usura leve"]
    first = served.terms.record(terms, "rejected", author="ana")
    assert served.terms.record(terms, "rejected", author="ana") == first
    served.terms.retract(first)
    assert not served.terms.list("rejected")
    again = served.terms.record(terms, "rejected", author="ana")
    assert first < again < served.terms.record(terms, "rejected", author="rui")


def test_a_second_upload_waits_for_the_first_ones_answer(app, tab):
    def slow_view():
        calls.append(1)
        time.sleep(0.3)
        return f"call {len(calls)}"

    def upload(client, content=b"A usura."):
        file = BytesIO(content), "a.txt"
        return client.post("/workbench/texts/add", data=form | {"files": file}).text

    calls, form, both = [], opened(tab), Barrier(2)
    app.view_functions["workbench.add_texts"] = slow_view
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda each: (both.wait(), upload(each))[1], [twin(app, tab), tab])
    assert list(answers) == ["call 1", "call 1"]
    assert upload(tab, b"Outro texto.") == "call 2"


def test_a_changed_or_reopened_form_takes_effect(tab, served):
    form = opened(tab, typed="crime militar")
    for action in "reject", "accept", "reject":
        tab.post("/workbench/candidates", data=form | {"action": action})
    served.terms.undo("crime militar")
    tab.post("/workbench/candidates", data=opened(tab, typed="crime militar", action="reject"))
    assert [each.term for each in served.terms.list("rejected")] == ["crime militar"]
    assert {"accepted", "rejected"} <= {status for _, status in decided(served)}


def test_an_old_form_sent_again_says_that_it_did_nothing(tab, served):
    old = opened(tab, typed="crime militar", action="reject")
    for form in old, opened(tab, typed="crime militar", action="accept"), old:
        page = tab.post("/workbench/candidates", data=form, follow_redirects=True).text
    assert "já tinha sido enviado" in page
    assert not served.terms.list("rejected")


@pytest.mark.parametrize("error", [UsageError, RuntimeError])
def test_a_form_can_be_retried_after_an_error(app, tab, served, monkeypatch, error):
    def fail(*_, **__):
        raise error("Not now.")

    app.testing = False
    form = opened(tab, typed="crime militar", action="reject")
    with monkeypatch.context() as patch:
        patch.setattr("lexema.web.workbench.candidates_page.author", fail)
        tab.post("/workbench/candidates", data=form)
    assert not decided(served)
    tab.post("/workbench/candidates", data=form)
    assert decided(served) == [("crime militar", "rejected")]


@pytest.mark.parametrize("end", ["time", "sign-out", "password"])
def test_a_pasted_text_outlives_its_sign_in(tab, served, account, monkeypatch, end):
    form = opened(tab, name="Nota", text=PASTED)
    if end == "time":
        monkeypatch.setattr("lexema.web.access.curators.time", lambda: time.time() + 8 * 24 * 3600)
    elif end == "sign-out":
        tab.post("/sign-out", data=form)
    else:
        served.accounts.set_password(**account)
    answer = tab.post("/workbench/texts/add", data=form)
    assert answer.status_code == 401
    for password in "a wrong one", account["password"]:
        action, fields = last_form(answer)
        answer = tab.post(action, data=fields.to_dict() | account | {"password": password})
    assert not served.texts.list(uploaded=True).total
    action, fields = last_form(answer)
    assert fields["text"].splitlines() == PASTED.splitlines()
    assert tab.post(action, data=fields).status_code == 303
    assert served.texts.list(uploaded=True).total == 1


@pytest.mark.parametrize("is_told_first", [False, True])
def test_ticks_outlive_a_sign_in_from_another_tab(tab, served, account, csrf_token, is_told_first):
    action = "/workbench/candidates?q=crime"
    fields = opened(tab, action="reject", term=["crime militar", "outro crime"])
    tab.post("/sign-out", data=fields)
    if is_told_first:
        action, fields = last_form(tab.post(action, data=fields))
    tab.post("/sign-in", data=account | {"csrf_token": csrf_token(tab)})
    action, fields = last_form(tab.post(action, data=fields))
    assert not decided(served)
    assert tab.post(action, data=fields).location == "/workbench/candidates?q=crime"
    assert len(decided(served)) == 2


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://localhost:81"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_another_sites_form_is_never_offered(tab, client, csrf_token, headers):
    unsent = '{"path": "/workbench/", "fields": [["typed", "planted"]], "files": []}'
    form = {"csrf_token": csrf_token(client), "typed": "planted", "unsent": unsent}
    for who in tab, client.application.test_client():
        for path in "/workbench/candidates", "/sign-in":
            assert "planted" in who.post(path, data=form).text
            assert "planted" not in who.post(path, data=form, headers=headers).text


@pytest.mark.parametrize(
    "unsent", ["{", "[]", '{"path": "//other.test", "fields": [], "files": []}', '{"fields": [1]}']
)
def test_a_garbled_carried_form_is_refused(tab, unsent):
    assert tab.post("/sign-in", data={"csrf_token": "old", "unsent": unsent}).status_code == 400


def test_switching_language_after_a_form_stays_on_its_page(tab):
    page = tab.post("/workbench/exchange", data=opened(tab)).text
    assert 'href="/workbench/exchange?lang=en"' in page


def test_late_forms_in_a_browser(curator_page, served, account, assert_accessible):
    def sign_in_and_see_the_form():
        assert_accessible(page)
        page.get_by_label("Nome da conta").fill("ana")
        page.get_by_label("Senha").fill(account["password"])
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Enviar o formulário de novo")
        assert_accessible(page)

    page = curator_page
    page.goto("/workbench/")
    term = page.locator("h1").inner_text()
    served.accounts.set_password(**account)
    page.keyboard.press("a")
    expect(page.get_by_label("O que foi preenchido")).to_contain_text(term)
    sign_in_and_see_the_form()
    with page.expect_navigation():
        page.get_by_role("button", name="Enviar").click()
    assert decided(served) == [(term, "accepted")]

    page.goto("/workbench/texts")
    file = {"name": "usura.txt", "mimeType": "text/plain", "buffer": PASTED.encode()}
    page.get_by_label("Arquivos").set_input_files(file)
    served.accounts.set_password(**account)
    page.get_by_role("button", name="Enviar").click()
    expect(page.get_by_role("alert")).to_contain_text("usura.txt")
    sign_in_and_see_the_form()
    page.get_by_label("Escolha-os de novo: usura.txt").set_input_files(file)
    with page.expect_navigation():
        page.get_by_role("button", name="Enviar").click()
    assert served.texts.list(uploaded=True).total == 1
