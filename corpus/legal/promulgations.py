"""Ends the promulgation of vetoed provisions, below an act, when the act has since lost them.

A compiled act takes those provisions into its own articles, and keeps these up to date. The
promulgation stays as it was first printed.
"""

import re
from collections.abc import Iterator

from lexema.corpus.documents import LegalStatus, PartKind, Passage
from lexema.corpus.legal.editors_notes import read_notes
from lexema.corpus.legal.line_labels import read_label
from lexema.corpus.legal.parts import CLOSING, PROMULGATION
from lexema.corpus.legal.patterns import ARTICLE, article_number
from lexema.corpus.text.normaliser import fold

Family = list[Passage]  # an article's own passage, then those that are set apart from it


def end_outdated_promulgations(families: list[Family]) -> None:
    """Mark a promulgation as a former wording if the act's articles no longer have its words.

    It stays in force if it has the only text of a provision that the act still prints as vetoed.
    """
    promulgations = [each[0] for each in families if each[0].part.anchor == PROMULGATION]
    if not promulgations:
        return
    articles = {
        article_number(each[0].article): each
        for each in families
        if each[0].article and each[0].part.kind in (PartKind.MAIN, PartKind.CODE)
    }
    for passage in promulgations:
        lacking = [
            articles[number]
            for number, words in _provisions(passage.text)
            if number in articles and not _has_in_force(articles[number][0], words)
        ]
        if passage.revoked or any(_has_veto(each[0]) for each in lacking):
            continue
        if any(map(_was_changed, lacking)):
            passage.status = LegalStatus.FORMER


def _provisions(text: str) -> Iterator[tuple[str, str]]:
    """Yield the words of each promulgated line, with its article's number."""
    number = ""
    for line in text.split("\n"):
        line = line.lstrip(' "“«')
        if label := ARTICLE.match(line):
            number = article_number(line)
        elif CLOSING.match(line):
            number = ""
        if number:
            yield number, read_notes(line[(label.end() if label else read_label(line).end) :]).words


def _has_in_force(article: Passage, words: str) -> bool:
    return _letters(words) in ("" if article.revoked else _letters(article.text))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def _endings(article: Passage) -> set[LegalStatus | None]:
    return {read_notes(line[read_label(line).end :]).ending for line in article.text.split("\n")}


def _has_veto(article: Passage) -> bool:
    is_vetoed = article.status is LegalStatus.VETOED or article.wording.is_blank
    return is_vetoed or LegalStatus.VETOED in _endings(article)


def _was_changed(family: Family) -> bool:
    """Return whether a note says that an article was revoked or reworded, wholly or in part."""
    if any(each.wording.given_by or each.wording.ended_by for each in family):
        return True
    return family[0].revoked or LegalStatus.REVOKED in _endings(family[0])
