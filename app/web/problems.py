"""The library's errors, which are English, in the interface's language."""

import re
from functools import cache
from itertools import islice

from lexema.web.i18n import catalogue, language, translation

MOST_COLONS_IN_A_PLACE = 4


def explain(problem: object) -> str:
    """The catalogue's `[problems]` table translates the errors that it knows.

    Each line is a message, or a place, a colon and a message.
    """
    return "\n".join(map(_explain_line, str(problem).split("\n")))


def _explain_line(line: str) -> str:
    if known := _known_problem(line):
        return known
    for colon in islice(re.finditer(": ", line), MOST_COLONS_IN_A_PLACE):
        if known := _known_problem(line[colon.end() :]):
            return f"{place(line[: colon.start()])}: {known}"
    return line


def _known_problem(message: str) -> str | None:
    for pattern, translated in _problem_patterns(language()):
        if found := pattern.fullmatch(message):
            values = found.groupdict()
            if "limit" in values:
                values["limit"] = values["limit"].replace(",", "\u202f")
            if "word" in values:
                values["word"] = translation(values["word"])
            return translated % values + values["full_stop"]
    return None


@cache
def _problem_patterns(code: str) -> list[tuple[re.Pattern[str], str]]:
    patterns = []
    for message, translated in catalogue(code).get("problems", {}).items():
        pattern = re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.+?)", re.escape(message))
        # A cause gains a full stop when it ends a sentence.
        full_stop = "" if message.endswith(".") else r"\.?"
        patterns.append((re.compile(f"{pattern}(?P<full_stop>{full_stop})"), translated))
    return patterns


def place(english: str) -> str:
    """A place in a file, such as `a.xlsx, sheet Leis, row 3`."""
    words = catalogue(language()).get("places", {})
    return re.sub(r"(?:^|(?<=, ))[a-z]+(?= )", lambda word: words.get(word[0], word[0]), english)
