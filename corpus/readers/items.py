"""What reading a file gives: a `Record` for each document, and a `Problem` for each failure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import InputError, NoTextError
from lexema.corpus.messages import _, message_of


class Place(NamedTuple):
    """Where a record is. Every record has one, but few need its message, which is slower."""

    file: str
    sheet: str = ""
    row: int = 0
    line: int = 0
    json_path: str = ""

    @property
    def message(self) -> str:
        place = self.file
        if self.sheet:
            place = _("%(place)s, sheet %(name)s", place=place, name=self.sheet)
        if self.row:
            place = _("%(place)s, row %(row)d", place=place, row=self.row)
        if self.line:
            place = _("%(place)s, line %(line)d", place=place, line=self.line)
        if self.json_path:
            place = _("%(place)s, at %(path)s", place=place, path=self.json_path)
        return place


class Record(NamedTuple):
    document: Document
    place: Place
    named_roles: tuple[str, ...] = ()  # those that were filled by a column that the user named
    warnings: tuple[str, ...] = ()  # what is doubtful or missing in it, though it was read

    def changed(self, **parts: Any) -> "Record":
        """Return a copy with some parts of its document replaced."""
        return self._replace(document=replace(self.document, **parts))


@dataclass(frozen=True)
class BadRecord(Problem):
    """One record that cannot be read, in a file that can."""

    content: str  # as it is written, or "" if it has no text
    default_id: str  # what it is called if it has no id of its own


class EmptyFile(Problem):
    """A file or sheet that was read without failure, and has no text."""


class TransientProblem(Problem):
    """A problem that may pass though the file stays the same, such as a failed disk read."""


Item = Record | Problem


def problem_at(place: str, error: InputError) -> Problem:
    return (EmptyFile if isinstance(error, NoTextError) else Problem)(place, message_of(error))


def problems_of(items: Sequence[Item]) -> list[Problem]:
    return [Problem(item.place, item.cause) for item in items if isinstance(item, Problem)]


def warnings_of(items: Sequence[Item]) -> list[Problem]:
    records = (item for item in items if isinstance(item, Record))
    return [Problem(each.place.message, warning) for each in records for warning in each.warnings]
