"""`make translations`: finds the source's message ids, and updates the Portuguese catalogue."""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po
from jinja2 import Environment, nodes

from lexema.web.i18n import catalogue_path, read_catalogue

ID_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2}


def extract(folders: Iterable[Path]) -> Catalog:
    """Return a catalogue of every id in the folders' modules and templates, file by file."""
    found = Catalog()
    for path in (path for folder in folders for path in sorted(folder.rglob("*"))):
        for forms in sorted(_ids_in(path)):  # so that moving code within a file changes nothing
            found.add(forms if forms[1:] else forms[0], locations=[(path.as_posix(), 0)])
    return found


def _ids_in(path: Path) -> Iterator[tuple[str, ...]]:
    """Babel's own extractor would miss a message inside another's values."""
    if path.suffix == ".py":
        for call in (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)):
            count = ID_ARGUMENTS.get(getattr(call.func, "id", ""))
            if count and isinstance(call.args[0], ast.Constant):  # else `N_` marked it elsewhere
                yield tuple(map(ast.literal_eval, call.args[:count]))
    elif path.suffix == ".html":
        for tag in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if count := ID_ARGUMENTS.get(getattr(tag.node, "name", "")):
                yield tuple(argument.as_const() for argument in tag.args[:count])


if __name__ == "__main__":
    catalogue, ids = read_catalogue("pt"), extract(map(Path, sys.argv[1:]))
    catalogue.update(ids, no_fuzzy_matching=True, update_creation_date=False)
    with catalogue_path("pt").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)
