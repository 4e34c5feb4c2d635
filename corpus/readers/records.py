"""Documents from the formats that hold many."""

from dataclasses import dataclass

from lexema.corpus.documents import Document


@dataclass(frozen=True)
class Record:
    document: Document
    place: str  # the file, and the line where it has many records
