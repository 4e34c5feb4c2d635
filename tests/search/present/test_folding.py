import pytest

CLOSING = "Esta Lei entra em vigor na data de sua publicação."


def act(number, articles=1, closing=CLOSING):
    own = "".join(f"Art. {n}º A taxa {number} vale {n}.\n" for n in range(1, articles + 1))
    return f"LEI Nº {number}, DE 2 DE MAIO DE {1950 + number}\n{own}Art. {articles + 1}º {closing}"


def groups(laws, query="vigor", **options):
    hits = laws.search(query, fold=True, limit=0, **options).hits
    return sorted(sorted([hit.id, *(each.id for each in hit.folded)]) for hit in hits)


def test_hits_fold_whatever_their_labels_and_headings(make_collection):
    headed = act(2, 2).replace("Art. 3º", "CAPÍTULO II\nDISPOSIÇÕES FINAIS\nArt. 3º")
    other = act(4, closing="Esta Lei entra em vigor em 30 dias.")
    laws = make_collection(a=act(1), b=headed, c=act(3, closing=CLOSING.capitalize()), d=other)
    assert groups(laws) == [["a.txt#art-2", "b.txt#art-3", "c.txt#art-2"], ["d.txt#art-2"]]


def test_last_articles_fold_whoever_signed_them_unless_more_follows(make_collection):
    def signed(number, rest):
        return f"{act(number)}\nBrasília, 2 de maio de {1950 + number}.\n{rest}"

    table = "Taxa de cais, por navio e por dia: dez reais.\n" * 20
    laws = make_collection(a=signed(1, "O PRESIDENTE"), b=signed(2, "O VICE"), c=signed(3, table))
    assert groups(laws) == [["a.txt#art-2", "b.txt#art-2"], ["c.txt#art-2"]]


@pytest.mark.parametrize("sort", ["relevance", "newest", "oldest"])
def test_pages_list_each_group_once_where_its_first_hit_is(make_collection, sort):
    closings = {n: f"Entra em vigor em {n % 5} dias." for n in range(1, 14)}
    laws = make_collection(**{f"a{n}": act(n, closing=text) for n, text in closings.items()})
    plain = laws.search("vigor", sort=sort, limit=0)
    expected = {}
    for hit in plain.hits:
        expected.setdefault(hit.snippet, []).append(hit.id)
    pages = [laws.search("vigor", sort=sort, fold=True, limit=2, page=n) for n in (1, 2, 3, 4)]
    listed = [[hit.id, *(each.id for each in hit.folded)] for p in pages for hit in p.hits]
    assert listed == list(expected.values())
    assert {(each.total, each.pages) for each in pages} == {(13, 3)}
    assert not any(hit.folded for hit in plain.hits)
    assert laws.search("vigor", limit=2).pages == 7


def test_a_large_group_lists_its_first_and_counts_all(make_collection, monkeypatch):
    monkeypatch.setattr("lexema.search.present.folding.MOST_LISTED", 2)
    laws = make_collection(**{f"a{n}": act(n) for n in range(1, 6)})
    [hit] = laws.search("vigor", fold=True).hits
    assert (len(hit.folded), hit.folded_total) == (2, 4)
    assert laws.search("girafa", fold=True).hits == []


@pytest.mark.parametrize("sort", ["relevance", "oldest"])
def test_text_in_force_is_never_folded_with_text_that_is_not(make_collection, sort):
    repealer = act(9, closing="Fica revogada a Lei nº 2, de 1952.")
    laws = make_collection(a=act(1), b=act(2), c=act(3), d=act(4), e=repealer)
    assert groups(laws, sort=sort)[1] == ["b.txt#art-2"]
    laws.revoke("a.txt")
    assert groups(laws, revoked=True, sort=sort) == [
        ["a.txt#art-2"],
        ["b.txt#art-2"],
        ["c.txt#art-2", "d.txt#art-2"],
    ]


def test_a_code_is_not_folded_under_the_one_that_it_replaced(make_collection):
    text = "\nArt. 1º A posse é justa.\nArt. 2º O domínio é pleno."
    laws = make_collection(
        a="LEI Nº 3.071, DE 1º DE JANEIRO DE 1916" + text,
        b="LEI Nº 10.406, DE 10 DE JANEIRO DE 2002" + text,
    )
    assert groups(laws, "posse", sort="oldest") == [["a.txt#art-1"], ["b.txt#art-1"]]


def test_long_texts_that_only_start_alike_stay_apart(make_collection):
    start = "O vigor da norma.\n" + "Nada mais consta dos autos.\n" * 2000
    assert len(groups(make_collection(a=f"{start}Absolvo.", b=f"{start}Condeno."))) == 2


def test_a_signed_annex_does_not_hide_the_long_text_after_the_first_signatures(make_collection):
    def signed(number, year):
        table = "Taxa de cais, por navio e por dia: dez reais.\n" * 20
        return f"{act(number)}\nBrasília, 2 de maio de 1950.\n{table}Recife, 3 de maio de {year}."

    laws = make_collection(a=signed(1, 1951), b=signed(2, 1952), c=signed(3, 1952))
    assert groups(laws) == [["a.txt#art-2"], ["b.txt#art-2", "c.txt#art-2"]]


def test_hits_fold_alike_whether_few_or_all_texts_were_read_together(make_collection):
    laws = make_collection(a=act(1, 30), b=act(2, 30, f"{CLOSING}\nAmém."), c=act(3, 30))
    assert groups(laws, "amém") == [["b.txt#art-31"]]
    laws.search("art. 31 da Lei 1", fold=True)
    assert ["a.txt#art-31", "c.txt#art-31"] in groups(laws, "taxa OU vigor")
