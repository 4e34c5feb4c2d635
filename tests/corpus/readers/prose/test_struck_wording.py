"""Strikes that come from styles, and from Markdown."""

import pytest

from lexema.corpus.errors import InputError
from lexema.corpus.readers import markdown
from lexema.corpus.readers.office import docx, odt


def test_a_word_style_inherits_a_strike_unless_it_switches_it_off(build, struck):
    def style(name, parent, properties=""):
        based = f'<w:basedOn w:val="{parent}"/>'
        return f'<w:style w:styleId="{name}">{based}<w:rPr>{properties}</w:rPr></w:style>'

    styles = style("C", "B") + style("B", "A") + style("A", "C", "<w:strike/>")
    styles += style("D", "C", '<w:strike w:val="0"/>') + style("E", "E")
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{name}"/></w:pPr><w:r><w:t>{name}</w:t></w:r></w:p>'
        for name in "CDE"
    )
    assert struck(docx.read(build.docx(body, styles=styles))) == ["C"]


@pytest.mark.parametrize("line", ["solid", "dash"])
def test_a_span_switches_off_its_paragraphs_strike(build, struck, line):
    styles = "".join(
        f'<style:style style:name="{name}">'
        f'<style:text-properties style:text-line-through-style="{value}"/></style:style>'
        for name, value in [("On", line), ("Off", "none")]
    )
    span = '<text:span text:style-name="Off">vinte</text:span>'
    body = f'<text:p text:style-name="On">dez {span} dias</text:p><text:p>{span} anos</text:p>'
    assert struck(odt.read(build.odt(body, styles))) == ["dez", "dias"]


@pytest.mark.parametrize("old", ["~~dez **dias**~~", "<del>dez dias</del>", "<S>dez dias</S>"])
def test_markdown_strikes(struck, old):
    prose = markdown.read(f"# Lei\n\nSão {old} vinte, ~5.".encode())
    assert (prose.text, struck(prose)) == ("Lei\nSão dez dias vinte, ~5.", ["dez dias"])


def test_deep_markdown_is_read_or_refused():
    assert markdown.read(b"- " * 15 + b"fundo").text == "fundo"
    with pytest.raises(InputError, match="limit of 50 levels"):
        markdown.read(b"topo\n\n" + b"> " * 100_000 + b"fundo")
