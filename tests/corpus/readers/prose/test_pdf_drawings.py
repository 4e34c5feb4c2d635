"""Lines through a PDF's text strike it out, and pages that are pictures are named."""

import io
import random

import pypdfium2
import pytest
from pypdfium2 import raw

from lexema.corpus.readers.html import web_page
from lexema.corpus.readers.pdf import text_layer

from .test_pdf import LEFT, RIGHT

OLD, NEW = "Art. 3º O prazo é de dez dias.", "Art. 3º O prazo é de vinte dias."


def edited(data, edit, number=0):
    document = pypdfium2.PdfDocument(data)
    edit(page := document[number])
    page.gen_content()
    document.save(file := io.BytesIO())
    return file.getvalue()


def lines(*ends, grey=0):
    def draw(page):
        path = raw.FPDFPageObj_CreateNewPath(0, 0)
        for x, y, to_x, to_y in ends:
            raw.FPDFPath_MoveTo(path, x, y)
            raw.FPDFPath_LineTo(path, to_x, to_y)
        raw.FPDFPageObj_SetStrokeColor(path, grey, grey, grey, 255)
        raw.FPDFPath_SetDrawMode(path, 0, True)
        raw.FPDFPage_InsertObject(page, path)

    return draw


def picture(page):
    image = pypdfium2.PdfImage.new(page.pdf)
    image.set_bitmap(pypdfium2.PdfBitmap.new_native(4, 4, raw.FPDFBitmap_Gray))
    image.set_matrix(pypdfium2.PdfMatrix().scale(595, 842))
    page.insert_obj(image)


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lines((50, 803, 250, 803), (50, 784, 250, 784)), [OLD]),
        (lines((50, 799, 250, 799), (50, 809, 250, 809), (70, 700, 70, 830)), []),
        (lines((50, 803, 250, 803), grey=255), []),
    ],
    ids=["through", "around", "white"],
)
def test_only_a_line_through_text_strikes_it(build, struck, draw, expected):
    prose = text_layer.read(edited(build.pdf([OLD, NEW]), draw))
    assert (prose.text, struck(prose)) == (f"{OLD}\n{NEW}", expected)


@pytest.mark.parametrize("turn", [0, 90])
def test_a_page_within_a_page_keeps_its_strikes(build, struck, turn):
    inner = pypdfium2.PdfDocument(edited(build.pdf([OLD]), lines((50, 803, 250, 803))))

    def embed(page):
        form = inner.page_as_xobject(0, page.pdf).as_pageobject()
        form.transform(pypdfium2.PdfMatrix().scale(0.5, 0.5).rotate(turn).translate(20, 350))
        page.insert_obj(form)

    assert struck(text_layer.read(edited(build.pdf([]), embed))) == [OLD]


@pytest.mark.parametrize("kind", ["STRIKEOUT", "UNDERLINE", "HIGHLIGHT"])
def test_annotations(build, struck, kind):
    def annotate(page):
        note = raw.FPDFPage_CreateAnnot(page, getattr(raw, f"FPDF_ANNOT_{kind}"))
        corners = raw.FS_QUADPOINTSF(50, 809, 250, 809, 50, 798, 250, 798)
        raw.FPDFAnnot_AppendAttachmentPoints(note, corners)
        raw.FPDFPage_CloseAnnot(note)

    prose = text_layer.read(edited(build.pdf([OLD, NEW]), annotate))
    assert struck(prose) == [OLD] * (kind == "STRIKEOUT")


def test_strikes_in_columns_that_are_drawn_row_by_row(build, struck):
    rows = enumerate(zip(LEFT, RIGHT, strict=True))
    data = build.pdf(
        [
            (x, 800 - 14 * n, text)
            for n, pair in rows
            for x, text in zip((50, 310), pair, strict=True)
        ]
    )
    prose = text_layer.read(edited(data, lines((310, 789, 560, 789))))
    assert (prose.text, struck(prose)) == (text_layer.read(data).text, [RIGHT[1]])


@pytest.fixture(scope="module")
def printed(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()

        def print_page(source):
            page.set_content(source)
            return page.pdf(display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"})

        yield print_page


@pytest.mark.parametrize("font", ["16px serif", "italic 9px/1 sans-serif", "bold 22px/2 monospace"])
def test_a_printed_page_is_struck_as_the_page_is(printed, struck, font):
    draw, words = random.Random(1), " ".join(LEFT + RIGHT).split()
    articles = "".join(
        f"<p><s>Art. {n}º Decreto-Lei; ofício {' '.join(draw.sample(words, 40))}.</s> {n**3}"
        f"<p>Art. {n}<sup><u>o</u></sup> São <del>dez</del> {n**3}, <u>nos termos da lei</u>."
        "<table border=1 cellspacing=0 cellpadding=0>"
        f"<tr><td rowspan=2>Taxa<td>{n}<tr><td>b</table><hr>"
        for n in range(1, 20)
    )
    source = f"<body style='font: {font}'>{articles}"
    expected, found = (
        " ".join(struck(each)).replace("- ", "-").split()
        for each in (web_page.read(source.encode()), text_layer.read(printed(source)))
    )
    assert found == expected


def test_real_gazettes_have_no_strikes(shared):
    for name in "dre_lei_8_2022.pdf", "pt_dl_314_2003_consolidado.pdf":
        prose = text_layer.read((shared / "native" / name).read_bytes())
        assert (prose.struck, prose.warnings) == ((), ())


def test_pages_that_are_pictures_are_named(build):
    data = build.pdf([OLD], [], [], [], ["Assinado digitalmente"], LEFT + RIGHT)
    for number in 1, 3, 4, 5:
        data = edited(data, picture, number)
    [warning] = text_layer.read(data).warnings
    assert "not read: 2, 4-5;" in warning
