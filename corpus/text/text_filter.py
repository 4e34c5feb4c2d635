"""Filters a list by what is typed in the box above it, reading words as a search does."""

from collections.abc import Callable

from lexema.corpus.text.language import Language
from lexema.corpus.text.normaliser import fold, spelling


def text_filter(typed: str, language: Language) -> Callable[[str], bool]:
    """Return a test of whether a text contains `typed`, or else has all of its words, in any order.

    Case, accents, plurals and old spellings make no difference. The last word may be unfinished.
    """
    fragment = " ".join(fold(typed).split())
    words = [(form, key) for _, form, key in language.scanner.scan(typed)]
    readings = [set(language.normaliser.readings(form, key)) for form, key in words]
    beginning = spelling(words[-1][0]) if words else ""

    def matches(text: str) -> bool:
        if fragment in fold(text):
            return True
        if not words:
            return False
        key_of = {form: key for _, form, key in language.scanner.scan(text)}
        *has_earlier, has_last = (not keys.isdisjoint(key_of.values()) for keys in readings)
        return all(has_earlier) and (
            has_last or any(spelling(form).startswith(beginning) for form in key_of)
        )

    return matches
