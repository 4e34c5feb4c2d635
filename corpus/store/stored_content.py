"""A document's content as the store holds it. A long text is one Zstandard frame of its UTF-8."""

import json
from typing import Any

import zstandard

from lexema.corpus.documents import Document, Span
from lexema.corpus.errors import CollectionError
from lexema.corpus.messages import _
from lexema.corpus.store.database import Store

CONTENT = "title, fields, struck, markup, text"
Content = tuple[str, str, str, str, str | bytes]  # those columns of a document
COMPRESSED_FROM = 500  # characters; a shorter text would hardly shrink


def load_content(store: Store, row: int) -> Content:
    return tuple(store.run(f"SELECT {CONTENT} FROM contents WHERE row = ?", row)[0])


def content_of(document: Document) -> Content:
    struck = json.dumps(document.struck) if document.struck else "[]"
    markup = json.dumps(document.markup) if document.markup else "[]"
    return document.title, json.dumps(document.fields), struck, markup, _packed(document.text)


def read_document(content: Content, id_: str, **others: Any) -> Document:
    """Return a stored document. `others` are the attributes that are no part of its content."""
    title, fields, struck, markup, _text = content
    spans = tuple(Span(*each) for each in json.loads(markup)) if markup != "[]" else ()
    ranges = tuple((start, end) for start, end in json.loads(struck))
    text = text_of(content)
    return Document(id_, text, title, json.loads(fields), struck=ranges, markup=spans, **others)


def text_of(content: Content) -> str:
    if isinstance(text := content[-1], str):
        return text
    try:
        return zstandard.decompress(text).decode()
    except zstandard.ZstdError as error:
        raise CollectionError(
            _("A stored text is damaged. Use `lexema recover` on a backup.")
        ) from error


def _packed(text: str) -> str | bytes:
    if len(text) < COMPRESSED_FROM:
        return text
    return zstandard.ZstdCompressor(1, write_checksum=True).compress(text.encode())
