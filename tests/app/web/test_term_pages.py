import pytest
from selectolax.lexbor import LexborHTMLParser as Html

from lexema.corpus.text.normaliser import fold
from lexema.web import create_app


def listed(client, link):
    """Each term of the glossary with its count, from this page on."""
    while link:
        page = Html(client.get(link).text)
        for item in page.css(".glossary li"):
            yield item.css_first("a").text(), int(item.css_first(".count").text())
        link = "".join(each.attributes["href"] for each in page.css("[rel=next]"))


def test_the_glossary_lists_every_validated_term_in_order(client, sample):
    terms = sorted((each.term for each in sample.terms.list()), key=fold)
    assert [term for term, _ in listed(client, "/terms")] == terms
    chosen = list(listed(client, "/terms?q=ÇAO&initial=c&sort=use"))
    assert chosen
    assert {t for t, _ in chosen} == {t for t in terms if "cao" in fold(t) and fold(t)[0] == "c"}
    counts = [sample.search(term, refine=term).total for term, _ in chosen]
    assert [count for _, count in chosen] == counts == sorted(counts, reverse=True)


def test_a_term_has_its_forms_lines_and_years(make_collection):
    laws = make_collection(
        a="LEI Nº 1, DE 3 DE MAIO DE 1990\nO crime militar. Os crimes militares. O crime militar.",
        b="LEI Nº 2, DE 3 DE MAIO DE 1995\nO furto.",
        c="LEI Nº 3, DE 3 DE MAIO DE 2000\nO crime militar.",
        d="LEI Nº 4, DE 3 DE MAIO DE 2005\nO crime militar revogado.",
        e="Sem data. O crime militar e a pena leve.",
    )
    laws.revoke("d.txt")
    years = laws.terms.years("crime militar")
    assert [(each.year, each.uses) for each in years] == [(1990, 3), (1995, 0), (2000, 1)]
    client = create_app(laws).test_client()
    page = Html(client.get("/term?t=crime+militar").text)
    first, second = (float(bar.attributes["height"]) for bar in page.css(".chart rect"))
    assert first == 3 * second
    assert [row.text() for row in page.css_first("table:not(.figures *)").css("tr")] == [
        "crime militar4",
        "crimes militares1",
    ]
    lines = page.css(".concordance a")
    assert len(lines) == 5
    assert len(Html(client.get(lines[0].attributes["href"]).text).css(".text mark")) == 3
    assert "<svg" not in client.get("/term?t=pena+leve").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/term?t=nunca+visto", 200),
        ("/term?t=crime", 400),
        ("/term", 400),
        ("/terms?page=0", 400),
        (f"/terms?page={10**30}&initial=zz", 200),
    ],
)
def test_odd_addresses_get_a_page(client, path, status):
    assert client.get(path).status_code == status
