"""A small file and a large one of each format, from real legislation."""

import csv
import io
import json
from collections.abc import Iterator
from html import escape
from itertools import islice
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.data import read_records, shared_file

# Articles in a short act, and in ten acts of the usual length.
SMALL, LARGE = 20, 2_000
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def sample_files() -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    for size, count in ("small", SMALL), ("large", LARGE):
        records = list(islice(read_records(shared_file("corpora/br_core.jsonl")), count))
        lines = [line for record in records for line in record["text"].split("\n")]
        yield f"{size}.txt", "\n".join(lines).encode()
        yield f"{size}.md", "\n\n".join(lines).encode()
        yield f"{size}.odt", _odt(lines)
        yield f"{size}.json", json.dumps({"items": records}, ensure_ascii=False).encode()
        yield (
            f"{size}.jsonl",
            "\n".join(json.dumps(r, ensure_ascii=False) for r in records).encode(),
        )
        rows = [list(records[0]), *([record.get(k, "") for k in records[0]] for record in records)]
        yield f"{size}.csv", _csv(rows, ",")
        yield f"{size}.tsv", _csv(rows, "\t")
        yield f"{size}.xlsx", _xlsx(rows)
        yield f"{size}.zip", _zip({f"{r['id']}.txt": r["text"] for r in records})
    yield "small.html", _native("planalto_l8072_crimes_hediondos.htm")
    yield "large.html", _native("planalto_del1001_codigo_penal_militar.htm")
    yield "small.xml", _native("lexml_lei_11417_2006.xml")
    yield "large.xml", _native("akn_it_dlgs_82_2005.xml")
    yield "small.rtf", _native("br_pls_2010_207.rtf")
    yield "large.rtf", b"{\\rtf1 " + _native("br_pls_2010_001.rtf").strip(b"\0\r\n") * 10 + b"}"
    yield "small.docx", _native("br_lei_13853_2019.docx")
    yield "large.docx", _repeated_docx(_native("br_lei_13853_2019.docx"), 30)
    yield "small.pdf", _native("pt_dl_314_2003_consolidado.pdf")
    yield "large.pdf", _repeated_pdf(_native("pt_dl_314_2003_consolidado.pdf"), 10)


def _native(name: str) -> bytes:
    return shared_file(f"native/{name}").read_bytes()


def _zip(parts: dict[str, str | bytes]) -> bytes:
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _csv(rows: list[list], separator: str) -> bytes:
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue().encode()


def _xlsx(rows: list[list]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _odt(lines: list[str]) -> bytes:
    body = "".join(f"<text:p>{escape(line)}</text:p>" for line in lines)
    content = (
        f'<office:document-content xmlns:office="{_ODF}:office:1.0" xmlns:text="{_ODF}:text:1.0">'
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return _zip({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def _repeated_docx(data: bytes, times: int) -> bytes:
    with ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    xml = parts["word/document.xml"]
    start, end = xml.index(b"<w:body>") + len(b"<w:body>"), xml.rindex(b"<w:sectPr")
    return _zip(parts | {"word/document.xml": xml[:start] + xml[start:end] * times + xml[end:]})


def _repeated_pdf(data: bytes, times: int) -> bytes:
    from pypdfium2 import PdfDocument

    pdf = PdfDocument.new()
    for _ in range(times):
        pdf.import_pages(PdfDocument(data))
    pdf.save(file := io.BytesIO())
    return file.getvalue()
