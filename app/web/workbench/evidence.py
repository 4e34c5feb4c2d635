"""The classifier's wording in the interface's language.

It composes its English from fixed pieces, so the pieces are what is translated.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from lexema.web.i18n import language
from lexema.web.workbench.bench import blueprint

PIECES = Path(__file__).parents[1] / "translations" / "evidence"
_SEPARATORS = str.maketrans(",.", "\u202f,")


@blueprint.app_template_filter()
def reworded(text: str) -> str:
    return text if language() == "en" else reword(text, language())


def reword(text: str, code: str) -> str:
    """Quoted words are the collection's own, and stay."""
    pieces, pattern = read_pieces(code)
    return pattern.sub(
        lambda found: pieces.get(found[0]) or found["quoted"] or found[0].translate(_SEPARATORS),
        text,
    )


@cache
def read_pieces(code: str) -> tuple[dict[str, str], re.Pattern[str]]:
    pieces = tomllib.loads((PIECES / f"{code}.toml").read_text("utf-8"))
    known = "|".join(map(re.escape, sorted(pieces, key=len, reverse=True)))
    return pieces, re.compile(rf"(?<!\w)(?:{known})(?!\w)|(?P<quoted>“.*?”)|\d[\d,.]*\d")
