"""The guards, tried on every route in the URL map, so that a new route is covered at once."""

from urllib.parse import parse_qs, urlsplit

import pytest
from werkzeug.routing import IntegerConverter

from lexema import CollectionError

ENTRANCES = {"access.sign_in", "access.first_account"}
READING = {"GET", "HEAD", "OPTIONS"}


@pytest.fixture
def served(make_collection):
    return make_collection(segredo="O crime militar sigiloso. Outro crime militar.")


@pytest.fixture
def routes(app):
    """Each endpoint, method and path."""
    found = []
    for rule in app.url_map.iter_rules():
        values = {}
        for name, converter in rule._converters.items():
            is_number = isinstance(converter, IntegerConverter)
            values[name] = 1 if is_number else min(getattr(converter, "items", "x"))
        found += [(rule.endpoint, method, rule.build(values)[1]) for method in rule.methods]
    return found


def stub_views(app):
    """A request that gets past the guards is answered 299, and changes nothing."""
    app.view_functions.update(dict.fromkeys(app.view_functions, lambda **_: ("", 299)))


def test_every_change_needs_a_curator_and_a_csrf_token(app, routes, client, curator, csrf_token):
    own, strangers = curator.environ_base.pop("HTTP_X_CSRFTOKEN"), csrf_token(client)
    changes = [each for each in routes if each[1] not in READING]
    assert {"access.sign_out", "api.accept", "api.delete_document"} <= {e for e, _, _ in changes}
    stub_views(app)
    for endpoint, method, path in changes:
        statuses = [
            who.open(path, method=method, headers={"X-CSRFToken": token}).status_code
            for who, token in [
                (client, strangers),
                (curator, ""),
                (curator, strangers),
                (curator, own),
            ]
        ]
        assert statuses == [299 if endpoint in ENTRANCES else 401, 400, 400, 299], (method, path)


def test_a_token_opens_only_the_api(app, routes, client, served, account):
    bearer = {"Authorization": f"Bearer {served.accounts.issue_token('ana')}"}
    stub_views(app)
    for _, method, path in routes:
        if method not in READING:
            status = client.open(path, method=method, headers=bearer).status_code
            assert (status == 299) == path.startswith("/api/"), (method, path)


def test_a_private_collection_refuses_on_every_route(app, routes, client, curator, served):
    served.configure(private=True)
    assert "segredo" not in client.get("/?q=crime", follow_redirects=True).text
    stub_views(app)
    for endpoint, method, path in [*routes, (None, "GET", "/nothing")]:
        if endpoint not in {*ENTRANCES, "static"}:
            response = client.open(path, method=method)
            is_sent_away = response.status_code == 302 and response.location.startswith("/sign-in?")
            assert is_sent_away or response.status_code == 401, (method, path)
            assert curator.open(path, method=method).status_code in (200, 299, 404), (method, path)
    served.configure(private=False)
    assert client.get("/").status_code == 299


def test_every_response_has_the_policy(routes, client):
    for _, method, path in [*routes, (None, "GET", "/nothing")]:
        headers = client.open(path, method=method).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"], path
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_private_search_resumes_after_signing_in(client, served, account, csrf_token):
    served.configure(private=True)
    form = client.get("/?q=crime+militar&refine=a%26b").location
    assert parse_qs(urlsplit(form).query)["next"] == ["/?q=crime+militar&refine=a%26b"]
    response = client.post(form, data=account | {"csrf_token": csrf_token(client)})
    assert response.location == "/?q=crime+militar&refine=a%26b"
    assert client.get("/?q=crime").headers["Cache-Control"] == "no-store"


def test_strangers_may_send_little(client, account, csrf_token):
    form = {"name": "ana", "password": "x" * 20_000, "csrf_token": csrf_token(client)}
    assert client.post("/sign-in", data=form).status_code == 413


@pytest.mark.parametrize("path", ["/", "/?q=crime", "/api/search?q=crime"])
def test_only_curators_are_told_the_servers_paths(served, client, curator, monkeypatch, path):
    def fail():
        raise CollectionError(f"{served.folder}/lexema.sqlite: damaged: '/mnt/my disk/cache'")

    monkeypatch.setattr(served._workspace, "snapshot", fail)
    assert str(served.folder) in curator.get(path).text
    assert str(served.folder) not in client.get(path).text
    assert "disk/cache" not in client.get(path).text


def test_strangers_see_no_page_of_the_workbench(app, routes, client):
    paths = [path for _, method, path in routes if method == "GET" and "/workbench" in path]
    assert paths
    stub_views(app)
    for path in paths:
        assert client.get(path).location.startswith("/sign-in?next=/workbench"), path
