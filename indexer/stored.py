"""The texts of another application's Whoosh field."""

from collections.abc import Callable, Iterator
from typing import Any

from lexema.corpus.errors import UsageError

TextOf = Callable[[dict[str, Any]], str | None]
"""Gives a document's text from its stored fields."""


def check_field(schema: Any, field: str) -> None:
    if field not in schema:
        raise UsageError(f"The index has no field {field!r}, only {', '.join(schema.names())}.")


def stored_texts(index: Any, field: str) -> Iterator[str]:
    """A stored field of every document that is not deleted."""
    with index.reader() as reader:
        check_field(reader.schema, field)
        if not reader.schema[field].stored:
            raise UsageError(f"The field {field!r} is not stored. Give the texts themselves.")
        for _, stored in reader.iter_docs():
            if isinstance(text := stored.get(field), str):
                yield text
