import re

ACT = " ".join(
    f"{before} a servidão fluvial{after}"
    for before, after in [
        ("Constitui-se", " por contrato."),
        ("Extingue-se", " pelo desuso."),
        ("Cabe ao município fiscalizar", "."),
        ("Não se presume", ", salvo disposição em contrário."),
        ("É pública", " que conste do registro."),
    ]
)


def section(page, name):
    found = re.search(rf'<section id="{name}">.*?</section>', page.text, re.S)
    return found[0] if found else ""


def test_a_later_update_leaves_an_earlier_ones_report_and_new_terms(curator, served):
    served.add("Rios", ACT)
    number = served.terms.updates()[0].number
    served.add("Nota", "Ver depois.")
    page = curator.get("/workbench/updates")
    assert "servidão fluvial" in section(page, "new")
    assert "servidão fluvial" not in section(page, "appeared")
    assert f"number={number}#" in page.text
    earlier = curator.get(f"/workbench/updates?number={number}")
    assert "servidão fluvial" in section(earlier, "appeared")


def test_the_new_terms_that_are_not_listed_are_counted(curator, served, monkeypatch):
    monkeypatch.setattr("lexema.web.workbench.updates_page.NEW_TERMS_SHOWN", 1)
    served.add("Rios", ACT)
    served.add("Mares", ACT.replace("servidão fluvial", "concessão portuária"))
    best, *others = served.terms.new()
    listed = section(curator.get("/workbench/updates?lang=en"), "new")
    assert best.term in listed
    assert others[0].term not in listed
    assert f"and {len(others)} more" in listed


def test_dismissing_spares_the_terms_that_came_after_the_page(curator, served):
    served.add("Rios", ACT)
    up_to = re.search(r'name="up_to" value="(\d+)"', curator.get("/workbench/updates").text)[1]
    served.add("Matas", ACT.replace("fluvial", "florestal"))
    curator.post("/workbench/updates/dismiss", data={"up_to": up_to})
    new = section(curator.get("/workbench/updates"), "new")
    assert ("servidão fluvial" in new, "servidão florestal" in new) == (False, True)
