"""Turns a table's row or a JSON object into a document."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lexema.corpus.documents import Document
from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.items import Item, Place, Record
from lexema.corpus.readers.plain_text import unwrap
from lexema.corpus.readers.records import columns as roles
from lexema.corpus.readers.records.columns import Columns, find_columns, is_column_of, rank
from lexema.corpus.readers.records.date_columns import read_dates
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.wordings import meanings

_TRUTH = meanings("files", "truth_values")


@dataclass(frozen=True)
class ColumnLayout:
    """How records with the same column names are read."""

    columns: Columns
    rubric: str  # the column with an article's subject, which completes its title
    fields: tuple[tuple[str, str], ...]  # each other column, and the field that it becomes
    named_roles: tuple[str, ...]  # see Record

    def title(self, values: dict[str, Any]) -> str:
        title = _line(values.get(self.columns.title), "title") if self.columns.title else ""
        if not self.rubric:
            return title
        rubric = _line(values.get(self.rubric), "title")
        return f"{title} - {rubric}" if title and rubric not in title else title or rubric

    def other_fields(self, values: dict[str, Any]) -> dict[str, Any]:
        return {
            field: kept
            for column, field in self.fields
            if (value := values.get(column)) is not None
            and (kept := _field_text(value) if type(value) is str else _cleaned(value)) is not None
        }

    def record(self, values: dict[str, Any], default_id: str, place: Place) -> Record:
        columns = self.columns
        if not columns.text:
            raise roles.no_text_column(values)
        if (text := as_text(values.get(columns.text))) is None:
            raise InputError(_('the record has no "%(name)s" string', name=columns.text))
        id_ = _line(values.get(columns.id), "id") if columns.id else ""
        document = Document(
            id_ or default_id, unwrap(clean(text)), self.title(values), self.other_fields(values)
        )
        return Record(document, place, self.named_roles)


@lru_cache(maxsize=1024)
def find_layout(names: tuple[str, ...], named: Columns) -> ColumnLayout:
    columns = find_columns(names, named)
    used = {columns.text, columns.id, columns.date}
    rubrics = (name for name in names if is_column_of("rubric_columns", name))
    rubric = next((name for name in rubrics if name not in {*used, columns.title}), "")
    used |= {rubric, "" if is_column_of("filter_columns", columns.title) else columns.title}
    fields = [(name, clean(name).lower()) for name in names if name not in used]
    fields += [(columns.date, "date")] if columns.date else []
    given = [role for role, name in columns._asdict().items() if rank(name, role, named) == -1]
    return ColumnLayout(columns, rubric, tuple(fields), tuple(given))


def as_text(value: Any) -> str | None:
    """Return a string or a list of paragraphs as text, and None for anything else."""
    if isinstance(value, str):
        return value
    is_paragraphs = isinstance(value, list) and value and all(isinstance(p, str) for p in value)
    return "\n".join(value) if is_paragraphs else None


def with_standard_dates(items: Iterable[Item]) -> list[Item]:
    """Write dates as 1993-06-21. A warning goes on the first record with a doubtful one."""
    items = list(items)
    dated = [
        (index, item, str(written))
        for index, item in enumerate(items)
        if isinstance(item, Record)
        and type(written := item.document.fields.get("date")) in (str, int)
    ]
    standard, warnings = read_dates(dict.fromkeys(written for _, _, written in dated))
    for index, record, written in dated:
        record.document.fields["date"] = standard[written]
        if warning := warnings.pop(written, None):
            items[index] = record._replace(warnings=(*record.warnings, warning))
    return items


def _line(value: Any, role: str) -> str:
    if type(value) is str:
        return " ".join(clean(value).split())
    if isinstance(value, dict | list):
        raise InputError(_("the %(word)s must be a string or a number", word=roles.ROLES[role]))
    return "" if value is None else str(value)


@lru_cache(maxsize=256)  # most fields repeat from one record to the next
def _field_text(value: str) -> str | bool | None:
    """Return a clean text, or True or False for a spreadsheet's word for those."""
    text = clean(value)
    return _TRUTH.get(text.lower(), text or None)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict | list):
        return json.loads(clean(json.dumps(value, ensure_ascii=False))) or None
    return value
