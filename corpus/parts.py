"""Cuts a very long passage into parts, so that a hit points at something that can be read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lexema.corpus.documents import Passage

LONGEST_PASSAGE = 30_000  # characters
PART = re.compile(r"[#-]part-\d+$")
STRUCK = re.compile(r"[#-]revoked(?:_\d+)?(?:-part-\d+)?$")  # ends the id of struck-out text
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{5}[.!?])\s(?=[A-ZÀ-Ý][a-zà-ÿ ])|(?<=;) |\n")


def cut_passage(passage: Passage, joiner: str) -> Iterator[Passage]:
    """The first part keeps the id. The others add `joiner` and `part-2`, `part-3` and so on."""
    for number, text in enumerate(_pieces(passage.text), 1):
        if number == 1:
            yield replace(passage, text=text)
        else:
            id_ = f"{passage.id}{joiner}part-{number}"
            yield replace(passage, id=id_, text=text, borrowed=len(passage.title), heading=0)


def _pieces(text: str) -> Iterator[str]:
    """Cuts at the last line end that fits, else at a full stop or semicolon: not in a phrase."""
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        half = start + LONGEST_PASSAGE // 2
        if (end := text.rfind("\n", half, start + LONGEST_PASSAGE)) < 0:
            if not (found := _SENTENCE_END.search(text, half)):
                break
            end = found.start()
        if piece := text[start:end].rstrip():
            yield piece
        start = end + 1
    if rest := text[start:].rstrip():
        yield rest
