from playwright.sync_api import expect


def test_signing_in_and_out_in_a_browser(page, account, assert_accessible):
    page.goto("/")
    page.get_by_role("link", name="Entrar").click()
    page.get_by_label("Nome da conta").fill("Ana")
    page.get_by_label("Senha").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("não estão corretos")
    assert_accessible(page)
    page.get_by_label("Senha").fill(account["password"])
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Sair").click()
    expect(page.get_by_role("link", name="Entrar")).to_be_visible()


def test_fixtures(curator, curator_page):
    assert curator.post("/sign-out").status_code == 303
    curator_page.goto("/")
    expect(curator_page.get_by_role("button", name="Sair")).to_be_visible()
