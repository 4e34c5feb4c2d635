from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import NotFound

from lexema.web import create_app
from lexema.web.access.hosts import allow_hosts, trust_proxy

FORWARDED = {
    "X-Forwarded-Host": "laws.test",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Prefix": "/leis",
    "Referer": "https://laws.test/leis/sign-in",
}


@pytest.fixture
def served(make_collection):
    return make_collection(a="O crime militar. Outro crime militar.")


@pytest.mark.parametrize("listening", ["127.0.0.1", "0.0.0.0", "::", "own.test"])
def test_only_known_names_are_answered(served, listening):
    app = create_app(served, listening)
    allow_hosts(app, ["Laws.test"])
    known = ["localhost:8000", "[::1]:8000", "192.0.2.7", "LAWS.test.:443"]
    foreign = ["other.test", "localhost.other.test", "127.0.0.1.other.test", "a.laws.test"]
    (known if listening == "own.test" else foreign).append("own.test")
    for path in "/?q=crime", "/api/search?q=crime":
        for status, names in (200, known), (400, foreign):
            for name in names:
                assert app.test_client().get(path, headers={"Host": name}).status_code == status


def test_behind_https_the_cookie_is_secure_and_keeps_to_the_prefix(app, client, account):
    trust_proxy(app)
    assert client.get("/sign-in", headers=FORWARDED).status_code == 400
    allow_hosts(app, ["laws.test"])
    cookie = client.get("/sign-in", headers=FORWARDED).headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "Path=/leis", "SameSite=Lax"} <= set(cookie.split("; "))
    assert client.get("/api/openapi.json", headers=FORWARDED).json["servers"] == [
        {"url": "/leis/api"}
    ]


def test_a_browser_never_leaves_the_prefix(app, serve, served, browser, account):
    def proxy(environ, start_response):
        """Does what the manual's configuration does."""
        if not environ["PATH_INFO"].startswith("/leis/"):
            return NotFound()(environ, start_response)
        path = environ["PATH_INFO"].removeprefix("/leis")
        return app(
            environ | {"PATH_INFO": path, "HTTP_X_FORWARDED_PREFIX": "/leis"}, start_response
        )

    trust_proxy(app)
    served.configure(private=True)
    address, paths = serve(proxy), []
    with browser.new_context(locale="en") as context:
        page = context.new_page()
        page.on("request", lambda request: paths.append(urlsplit(request.url).path))
        page.goto(f"{address}leis/?q=crime")
        page.get_by_label("User name").fill(account["name"])
        page.get_by_label("Password").fill(account["password"])
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{address}leis/?q=crime")
        expect(page.locator("#total")).to_have_text("1")
        paths += page.eval_on_selector_all("a[href]", "links => links.map(a => a.pathname)")
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Password")).to_be_visible()
    assert [path for path in paths if not path.startswith("/leis/")] == []
