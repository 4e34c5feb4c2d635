"""An article's path: the part, book, title, chapter and section that it is in."""

from collections.abc import Sequence

from lexema.corpus.headings import ARTICLE, DIVISION, LONGEST_HEADING, spaced, without_notes

DivisionPath = tuple[str, ...]
NAME_WITHIN = 4  # lines


def read_division(lines: Sequence[str], index: int) -> str:
    """`CAPÍTULO II - DO ROUBO`, from a label and the name beside or below it; or nothing."""
    line = without_notes(lines[index]).strip()
    if len(line) > LONGEST_HEADING or not line[:1].isupper() or not (label := DIVISION.match(line)):
        return ""
    name = line[label.end() :].strip(" \t\xa0.:-–—")
    # "Capítulo II do Título I" is a citation.
    if name[:1].islower() or name.startswith(",") or name.endswith((";", ",")):
        return ""
    if not name:
        below = (without_notes(each).strip() for each in lines[index + 1 : index + 1 + NAME_WITHIN])
        name = next(filter(None, below), "")
        if len(name) > LONGEST_HEADING or ARTICLE.match(name) or DIVISION.match(name):
            name = ""
    return spaced(" - ".join(filter(None, [label[0], name.rstrip(".")])))


def enter(path: DivisionPath, opened: Sequence[str]) -> DivisionPath:
    """The path after some consecutive headings. Each ends the last of its kind."""
    for position, division in enumerate(opened):
        depth, depths = _depth(division), list(map(_depth, path))
        if depth in depths:
            path = path[: depths.index(depth)]
        # Headings that stand together nest as written: some codes have parts within books.
        elif position == 0:
            path = path[: next((n for n, each in enumerate(depths) if each > depth), None)]
        path = (*path, division)
    return path


def _depth(division: str) -> int:
    label = DIVISION.match(division)
    return (label.lastindex or 0) if label else 0
