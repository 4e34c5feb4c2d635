"""How acts are cited: the key of an act's name, and the citation that is shown for a passage."""

import re
from collections.abc import Iterable

from lexema.corpus.legal.patterns import law_pattern, law_words
from lexema.corpus.text.language import Language
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.tokens import Word

# What stays in lower case in a title: the number sign, and the month with the words around it.
_LOWER_CASE = r"\b(?:{date_links}\b|{number_signs})(?: [^\W\d]+(?= {date_links}))?"


def format_citation(act_title: str, annex: str, article: str) -> str:
    """Return a citation such as `Código Penal, art. 121`."""
    if act_title.replace("º", "").isupper():  # Unicode counts º as a small letter
        act_title = law_pattern(_LOWER_CASE, re.I).sub(lambda m: m[0].lower(), act_title.title())
    article = re.sub(r"^[^\W\d]+", lambda m: m[0].lower(), article)
    return ", ".join(filter(None, [act_title, annex, article]))


def alias_key(words: Iterable[Word], language: Language) -> str:
    """Return what all spellings of a name share: `Lei n.º 8.666` and `lei 8666` are `lei 8666`."""
    kept = (word for word in words if not language.is_function_word(word.key))
    return " ".join(word.key for word in kept if not is_number_sign(word))


def is_number_sign(word: Word) -> bool:
    is_spelt_so = fold(word.form).replace(".", "") in law_words("typed_number_signs")
    return is_spelt_so and word.key not in law_words("not_number_signs")
