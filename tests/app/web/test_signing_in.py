import time

import pytest
from playwright.sync_api import expect

from lexema import Collection, CollectionError
from lexema.web import create_app
from lexema.web.access.hosts import trust_proxy


@pytest.fixture
def served(make_collection):
    return make_collection(a="O crime militar. Outro crime militar.")


def is_signed_in(client):
    return client.get("/api/status").status_code == 200


@pytest.mark.parametrize("change", ["remove", "password", "remove and add again"])
def test_what_ends_a_sign_in_and_a_token(served, curator, client, account, change):
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {served.accounts.issue_token('ana')}"
    assert is_signed_in(curator)
    assert is_signed_in(client)
    if change == "password":
        served.accounts.set_password(**account)
    else:
        served.accounts.remove("ana")
    if change.endswith("again"):
        served.accounts.add(**account)
    assert not is_signed_in(curator)
    assert not is_signed_in(client)


@pytest.mark.parametrize(("days", "lasts"), [(6.9, True), (7.1, False)])
def test_a_sign_in_lasts_a_week(curator, monkeypatch, days, lasts):
    monkeypatch.setattr("lexema.web.access.curators.time", lambda: time.time() + days * 24 * 3600)
    assert is_signed_in(curator) == lasts


def test_a_sign_in_outlives_a_restart(app, served, curator):
    cookie = curator.get_cookie(app.config["SESSION_COOKIE_NAME"])
    later = create_app(served).test_client()
    later.set_cookie(cookie.key, cookie.value)
    assert is_signed_in(later)


def test_signing_out_ends_each_copy_of_that_cookie_only(app, served, curator, account, csrf_token):
    name, other = app.config["SESSION_COOKIE_NAME"], app.test_client()
    other.post("/sign-in", data=account | {"csrf_token": csrf_token(other)})
    cookies = {curator.get_cookie(name).value: False, other.get_cookie(name).value: True}
    curator.post("/sign-out")
    with Collection(served.folder) as restarted:
        for server in app, create_app(restarted):
            for cookie, lasts in cookies.items():
                (copy := server.test_client()).set_cookie(name, cookie)
                assert is_signed_in(copy) == lasts


def test_a_store_that_cannot_be_written_is_still_served(served, monkeypatch):
    def refuse(_):
        raise CollectionError("attempt to write a readonly database")

    monkeypatch.setattr("lexema.corpus.store.database.Store.transaction", refuse)
    assert create_app(served).test_client().get("/sign-in").status_code == 200


def test_a_long_password_is_called_long(client, served, csrf_token):
    link = f"/first-account?key={served.accounts.invite()}"
    form = {"name": "rui", "password": "x" * 257, "csrf_token": csrf_token(client, link)}
    assert "longa demais" in client.post(link, data=form).text


@pytest.mark.parametrize(
    "target", ["https://other.test/", "//other.test", "/\\other.test", "/\t/other.test", "/a\n", ""]
)
def test_next_never_leaves_the_site(curator, target):
    assert curator.get("/sign-in", query_string={"next": target}).location == "/"


@pytest.mark.parametrize("has_proxy", [False, True])
def test_failures_are_limited_by_address(app, client, account, csrf_token, has_proxy):
    def attempt(address, **changes):
        form = account | {"csrf_token": csrf_token(client)} | changes
        return client.post("/sign-in", data=form, headers={"X-Forwarded-For": address}).status_code

    if has_proxy:
        trust_proxy(app)
    assert attempt("192.0.2.1") == 303
    assert {attempt(f"2001:db8::{n}", name=f"guess{n}") for n in range(10)} == {403}
    assert attempt("2001:db8::ffff") == 429
    assert attempt("192.0.2.2") == (303 if has_proxy else 429)


def test_failures_are_limited_by_name(served, client, account, csrf_token, monkeypatch):
    def attempt(number, name):
        form = {"name": name, "csrf_token": token}
        origin = {"REMOTE_ADDR": f"192.0.2.{number}"}
        return client.post("/sign-in", data=form, environ_base=origin).status_code

    token = csrf_token(client)
    monkeypatch.setattr(served.accounts, "by_password", lambda *_: None)  # hashing is slow
    assert {attempt(number, "ana") for number in range(100)} == {403}
    assert [attempt(200, " ANA"), attempt(200, "rui")] == [429, 403]


def test_the_first_account_in_a_browser(page, served, assert_accessible):
    link = f"/first-account?key={served.accounts.invite()}"
    assert page.goto("/first-account?key=wrong").status == 403
    expect(page.get_by_text("lexema user add")).to_be_visible()
    page.goto(link)
    page.get_by_label("Nome da conta").fill("rui")
    for again in "uma frase diferente", "uma frase comprida":
        assert not served.accounts.list()
        page.get_by_label("Senha Pelo menos").fill("uma frase comprida")
        page.get_by_label("Repita a senha").fill(again)
        assert_accessible(page)
        with page.expect_navigation():
            page.get_by_role("button", name="Criar a conta").click()
    expect(page.get_by_role("button", name="Sair")).to_be_visible()
    assert page.goto(link).status == 403


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_refusal_signing_in_and_signing_out(page, served, account, assert_accessible, scheme):
    served.configure(private=True)
    page.emulate_media(color_scheme=scheme)
    page.goto("/?q=crime")
    expect(page.get_by_text("Esta coleção é privada")).to_be_visible()
    page.get_by_label("Nome da conta").fill("Ana")
    page.get_by_label("Senha").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("não estão corretos")
    assert_accessible(page)
    page.get_by_label("Senha").fill(account["password"])
    page.keyboard.press("Enter")
    expect(page.locator("#total")).to_have_text("1")
    page.get_by_role("button", name="Sair").click()
    expect(page.get_by_label("Senha")).to_be_visible()
    assert page.request.get("/api/search?q=crime").status == 401
