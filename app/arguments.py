"""Normalises the Python API's arguments, which may be one string, a list or a mapping."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexema.corpus.errors import UsageError
from lexema.corpus.messages import _
from lexema.corpus.text.cleaning import clean

Texts = Iterable[str] | str
Filters = Mapping[str, Any] | Iterable[str] | str
"""`{"type": "lei"}`, with a list for any of several values; or strings such as `"type=lei"`."""


def listed(*groups: Texts) -> list[str]:
    return [text for group in groups for text in ([group] if isinstance(group, str) else group)]


def filter_pairs(filters: Filters) -> list[tuple[str, str]]:
    if isinstance(filters, Mapping):
        choices = {f: v if isinstance(v, list | tuple | set) else [v] for f, v in filters.items()}
        return [
            (clean(field), clean(str(value)))
            for field, values in choices.items()
            for value in values
        ]
    parts = [clean(each).partition("=") for each in listed(filters)]
    if malformed := [field for field, equals, _value in parts if not equals]:
        raise UsageError(_("A filter is written FIELD=VALUE, not %(text)r.", text=malformed[0]))
    return [(field, value) for field, _equals, value in parts]
