"""One act gives the same articles in every format, and real files are read correctly."""

import re
import textwrap

import pytest

from lexema.corpus.ingest.scan import read_paths
from lexema.corpus.legal.passages import split_passages

ACT = [
    "Lei nº 7, de 2 de maio de 2020",
    "CAPÍTULO I",
    "Dos prazos",
    "Art. 1º O prazo para a apresentação da defesa escrita conta-se da citação do réu e não corre "
    "durante as férias judiciais nem nos dias em que a secretaria do tribunal esteja fechada.",
    "Art. 2º A Lei nº 3 passa a vigorar com a seguinte redação:",
    "“Art. 9º O recurso sobe nos próprios autos.”",
    "Art. 3º Esta Lei entra em vigor na data da sua publicação.",
]
WRAPPED = [line for each in ACT for line in textwrap.wrap(each, 70, break_on_hyphens=False)]


def in_xml(article, quoted):
    first, second, inner, third = [each.strip("“”").split("º ", 1) for each in ACT[3:]]
    amendment = quoted.format(article.format(*inner, ""))
    return "".join(article.format(*a) for a in ([*first, ""], [*second, amendment], [*third, ""]))


def saved(build, suffix):
    def each(pattern):
        return "".join(map(pattern.format, ACT))

    lexml = in_xml(
        "<Artigo><Rotulo>{}º</Rotulo><Caput><p>{}</p>{}</Caput></Artigo>",
        "<Alteracao>{}</Alteracao>",
    )
    akn = in_xml(
        "<article><num>{}º</num><content><p>{}<mod>{}</mod></p></content></article>",
        "<quotedStructure>{}</quotedStructure>",
    )
    return {
        "txt": "\n".join(WRAPPED).encode(),
        "html": each("<p>{}").encode(),
        "pdf": build.pdf(WRAPPED),
        "docx": build.docx(each("<w:p><w:r><w:t>{}</w:t></w:r></w:p>")),
        "odt": build.odt(each("<text:p>{}</text:p>")),
        "rtf": ("{\\rtf1 " + each("{}\\par ") + "}").encode("cp1252"),
        "xml": f"<LexML><Epigrafe>{ACT[0]}</Epigrafe><Capitulo><Rotulo>{ACT[1]}</Rotulo>"
        f"<NomeAgrupador>{ACT[2]}</NomeAgrupador>{lexml}</Capitulo></LexML>".encode(),
        "akn": f"<akomaNtoso><act><preface><p>{ACT[0]}</p></preface><body><chapter><num>{ACT[1]}"
        f"</num><heading>{ACT[2]}</heading>{akn}</chapter></body></act></akomaNtoso>".encode(),
    }[suffix]


def read(path):
    [document], problems = read_paths(path)
    assert not problems
    return document


def articles(document):
    ids = [passage.id for passage in split_passages(document)]
    return [match[1] for each in ids if (match := re.search(r"\bart-(.*)", each))]


@pytest.mark.parametrize("suffix", ["txt", "html", "pdf", "docx", "odt", "rtf", "xml", "akn"])
def test_one_act_in_every_format(build, tmp_path, suffix):
    (path := tmp_path / f"lei.{suffix.upper()}").write_bytes(saved(build, suffix))
    document = read(path)
    assert (document.title, articles(document)) == (ACT[0], ["1", "2", "3"])
    assert document.text.replace("º\n", "º ").split("\n") == ACT


@pytest.mark.parametrize(
    ("name", "title", "last", "kept", "dropped"),
    [
        ("akn_it_dlgs_82_2005.xml", "n. 82 - Codice", "92", "Dato a Roma", "eli/id"),
        ("br_lei_13853_2019.docx", "LEI Nº 13.853", "4", "Proteção de Dados", "\n\n"),
        ("br_pls_2010_001.rtf", "PROJETO DE LEI", "4", "Sala das Sessões", "\\"),
        ("br_pls_2010_207.rtf", "PROJETO DE LEI", "2", "\n“Art. 62-B. Ficam", "\t"),
        ("dre_69982738.html", "nº 61/2015", "", "\n1 - Introdução\n", "&amp;"),
        ("dre_lei_8_2022.pdf", "8/2022, de 10 de janeiro", "12", "não consintam", "Pág."),
        ("lexml_lei_11417_2006.xml", "Lei nº 11.417", "11", "\n“Art. 64-A. Se", "pmblock"),
        ("planalto_d96006_wholly_struck.htm", "96.006", "2", "Revogado pelo", "impressão"),
        (
            "planalto_del1001_codigo_penal_militar.htm",
            " - Código",
            "410",
            "LIVRO ÚNICO",
            "Subchefia",
        ),
        ("planalto_l8072_crimes_hediondos.htm", "8.072", "13", "Art. 1º São", "Casa Civil"),
        ("pt_dl_314_2003_consolidado.pdf", "314/2003", "19", "ao ser humano", "CONSOLIDADA"),
    ],
)
def test_real_files(shared, name, title, last, kept, dropped):
    document = read(shared / "native" / name)
    assert title in document.title
    assert "".join(articles(document)[-1:]) == last
    assert kept in document.text
    assert dropped not in document.text


def test_a_table_of_contents_holds_no_articles(shared):
    document = read(shared / "native" / "pt_dl_314_2003_consolidado.pdf")
    assert articles(document) == [str(number) for number in range(1, 20)]


def test_a_real_page_in_two_encodings(shared, struck):
    names = "planalto_l8072_crimes_hediondos.htm", "planalto_l8072_DERIVED_cp1252.htm"
    page, twin = (read(shared / "native" / name) for name in names)
    assert (page.text, page.struck) == (twin.text, twin.struck)
    assert struck(page)[0].startswith("Art. 1º São considerados hediondos os crimes de latrocínio")
