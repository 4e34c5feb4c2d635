"""Reads the words and marks with which people accept or reject the terms in a file.

The words are in the language files, such as `pt.terms.toml`.
"""

import re
from collections import Counter
from functools import lru_cache

from lexema.classifier.terms.term import DECIDED, TermStatus
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import any_of, wordings

_WORDS = wordings("terms")
_YES, _NO = _WORDS["yes"], _WORDS["no"]
_NAMED = {word: status for status in TermStatus for word in _WORDS[status]}
_ANSWERS = dict.fromkeys(_YES, TermStatus.ACCEPTED) | dict.fromkeys(_NO, TermStatus.REJECTED)
_STATUSES = _NAMED | _ANSWERS
_CHECK_SIGNS = frozenset("✓✔☑✅√")
_TICKS = {*_YES, *_CHECK_SIGNS, *_WORDS["ticks"], "x", "[x]", "☒", "v", "1"}
_EMPTY_BOXES = {*_WORDS["empty_boxes"], "", "-", "☐", "[ ]", "0"}
_REFUSALS = {*_NO, *_WORDS["no_initials"]}
_OTHER_MARKS = {*_REFUSALS, *"✗✘✖❌×*+?"}
_SIGN = re.compile(r"[✓✔☑✅☒☐✗✘✖❌]|^(?:[-*] )?\[[ xX]\] ")
# Patterns for the first word of a column's heading.
_NUMERIC = any_of("terms", "numeric_headings")
_DESCRIPTIVE = f"{any_of('terms', 'descriptive_headings')}|{_NUMERIC}"
_APPROVING = any_of("terms", "approving_headings")
_FEW_CHOICES, _SHORT_ANSWER_WORDS, _TOP_GRADE = 5, 3, 5


@lru_cache(maxsize=256)
def read_status(text: str) -> TermStatus | None:
    return _STATUSES.get(_plain(text))


def ticked_status(heading: str) -> TermStatus | None:
    """Return what a tick means under a heading such as `Approved` or `Reject?`, if anything."""
    words = re.findall(r"[a-z]+", re.sub(r"\(.*", "", fold(heading)))
    words = [word.removesuffix("s") for word in words if word not in _WORDS["term_nouns"]]
    status = _NAMED.get(words[0]) if len(words) == 1 else None
    return status if status in DECIDED else None


def read_ticks(values: set[str], ticked: TermStatus) -> dict[str, TermStatus | None]:
    """Return what each value means in a column of ticks, or None if that is not clear.

    An empty box decides nothing, and nor does a "no" to rejecting.
    """
    # Beside a check sign or "ok", an x may well be a cross.
    has_checks = any(_plain(value) in (*_CHECK_SIGNS, "ok", "v") for value in values)

    def meaning(mark: str) -> TermStatus | None:
        if mark in _TICKS or mark == "ok":
            return None if mark == "x" and has_checks else ticked
        if mark in _REFUSALS:
            return TermStatus.REJECTED if ticked == TermStatus.ACCEPTED else TermStatus.CANDIDATE
        return TermStatus.CANDIDATE if mark in _EMPTY_BOXES else _NAMED.get(mark)

    return {value: meaning(_plain(value)) for value in values}


def is_mark(text: str) -> bool:
    mark = _plain(text)
    return any(mark in marks for marks in (_TICKS, _EMPTY_BOXES, _OTHER_MARKS, _STATUSES))


def has_tick_sign(text: str) -> bool:
    return bool(_SIGN.search(text))


def may_hold_verdicts(heading: str, values: Counter[str]) -> bool:
    """Whether a column may say which terms to take, in a way that cannot be read for sure.

    Marks may, and so may a few short answers under a heading that is not known to describe terms.
    """
    filled = Counter({value: count for value, count in values.items() if value})
    if all(re.fullmatch(r"-?[\d.,]{1,20}", value) for value in filled):
        is_numbering = list(filled) == [str(n + 1) for n in range(values.total())]
        are_grades = set(filled) <= {str(grade) for grade in range(-1, _TOP_GRADE + 1)}
        return bool(filled) and are_grades and not (is_numbering or _opens(heading, _NUMERIC))
    marks = sum(count for value, count in filled.items() if value != "-" and is_mark(value))
    if 2 * marks > filled.total():
        return True
    commonest = Counter(_plain(value) for value in values.elements()).most_common(_FEW_CHOICES)
    short = sum(count for value, count in commonest if len(value.split()) <= _SHORT_ANSWER_WORDS)
    is_a_choice = len(commonest) > 1 and short >= 0.9 * values.total()
    return is_a_choice and not _opens(heading, _DESCRIPTIVE)


def is_unclear_question(heading: str, values: Counter[str]) -> bool:
    """Whether a column answers yes or no to something other than approval, such as `Obsolete`."""
    return any(_plain(value) in _ANSWERS for value in values) and not _opens(heading, _APPROVING)


def _opens(heading: str, first_word: str) -> bool:
    return bool(re.fullmatch(first_word, re.split(r"\W", heading)[0]))


def _plain(text: str) -> str:
    return fold(text).replace("\ufe0f", "").strip().rstrip(".!")  # U+FE0F makes a sign an emoji
