"""JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any

from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import InputError
from lexema.corpus.readers import clean, decode
from lexema.corpus.readers.records import Record


def read(data: bytes, name: str, place: str) -> Iterator[Record | Problem]:
    text = decode(data)
    # Not splitlines(): JSON strings may hold U+2028 and the like as they are.
    lines = text.split("\n" if "\n" in text else "\r")
    for number, line in enumerate(lines, 1):
        if line.strip():
            line_place = f"{place}, line {number}"
            try:
                yield Record(_document(_parse_json(line), f"{name}:{number}"), line_place)
            except InputError as error:
                yield Problem(line_place, str(error))


def _parse_json(line: str) -> Any:
    try:
        return json.loads(line, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise InputError(f"broken JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("broken JSON: nested too deeply, or a number is too long") from None


def _document(record: Any, default_id: str) -> Document:
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    fields = {clean(key).lower(): value for key, value in record.items() if value is not None}
    id_, title, text = fields.pop("id", ""), fields.pop("title", ""), fields.pop("text", None)
    if not isinstance(text, str):
        raise InputError('the record has no "text" string')
    if isinstance(id_, dict | list) or isinstance(title, dict | list):
        raise InputError('"id" and "title" must be strings or numbers')
    fields = json.loads(clean(json.dumps(fields, ensure_ascii=False)))
    return Document(
        clean(str(id_)) or default_id, clean(text), " ".join(clean(str(title)).split()), fields
    )
