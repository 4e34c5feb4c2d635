"""What the reader of a format with one document a file returns."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Prose:
    text: str  # clean, with one paragraph a line
    title: str = ""  # if empty, it is taken from the first line or the file's name
    struck: tuple[tuple[int, int], ...] = ()  # [start, end) of the text's struck-out characters
    fields: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # what may be missing or wrong, though the file was read
