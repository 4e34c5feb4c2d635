"""When two names of a record's field are the same name."""

import re
from functools import lru_cache

from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import any_of, meanings


def field_name(written: str) -> str:
    """Return the name that a field is indexed by, whatever its case or language."""
    name = fold(written.strip())
    return str(meanings("law", "field_names").get(name, name))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what `Data de Publicação`, `data_publicacao` and `dataPublicacao` share."""
    between_words = rf"(?:[\W_]+{any_of('law', 'field_links')}(?=[\W_]))?[\W_]+"
    return re.sub(between_words, "", fold(name)) or name.strip()
