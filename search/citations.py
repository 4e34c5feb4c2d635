"""Recognises citations among a query's words, so that each matches its other spellings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lexema.corpus.acts import ACT_TYPE, full_year
from lexema.corpus.language import Language
from lexema.corpus.metadata import ARTICLE, NUMBER, alias_key, filter_token, is_number_sign
from lexema.corpus.normaliser import spelling
from lexema.corpus.tokens import Join
from lexema.search.aliases import Aliases
from lexema.search.nodes import Citation, Near, Node, Phrase, Slot, Tagged, all_of, any_of
from lexema.search.typed import Typed, phrase_of, written

ARTICLE_WORDS = ("art", "arts", "artigo", "artigos", "articolo", "article", "articulo")
PARAGRAPH_WORDS = ("§", "§§", "paragrafo")
# An article's own items are only numbered, so these words are not required.
ITEM_WORDS = ("inciso", "inc", "alinea")
LATIN_SUFFIXES = ("bis", "ter", "quater")
YEAR_WITHIN = 7  # 8.666, de 21 de junho de 1993
LIST_WITHIN = 60
MOST_NAMED_WORDS = 14  # in a longer run of words, no name of an act is looked for
_ACT_TYPE = re.compile(ACT_TYPE)

Found = tuple[Node, int]
"""What some words cite, and how many words that takes."""


@dataclass(frozen=True)
class CitationReader:
    language: Language
    aliases: Aliases

    def numbered(self, words: Sequence[Typed]) -> Found | None:
        """An article, a paragraph or an act, cited by number at the start of `words`."""
        return self._part(words) or self._act(words)

    def item(self, words: Sequence[Typed]) -> Found | None:
        if len(words) > 1 and spelling(words[0].text) in ITEM_WORDS and len(words[1].text) <= 7:
            is_label = re.fullmatch(r"[ivxlc]+|[a-z]|\d+", spelling(words[1].text))
            if is_label and words[1].word.key != "a":
                return Citation(written(words[:2]), phrase_of(words[1:2])), 2
        return None

    def named(self, words: Sequence[Typed], has_article: bool) -> Found | None:
        """The longest name or initials of an act at the start of `words`."""
        is_minor = [self.language.is_function_word(each.word.key) for each in words]
        for size in range(len(words), 0, -1):
            own = words[:size]
            if is_minor[0] or is_minor[size - 1] or any(each.slot.pattern for each in own):
                continue
            tokens = self.aliases.tokens(alias_key((each.word for each in own), self.language))
            if size == 1 and (own[0].text.isupper() or has_article or len(own[0].text) <= 4):
                tokens += self.aliases.initials(spelling(own[0].text))
            if tokens:
                content = [
                    phrase_of([w]) for w, minor in zip(own, is_minor, strict=False) if not minor
                ]
                mention = phrase_of(own) if has_article else all_of([*content], is_implicit=True)
                return Citation(written(own), mention, Tagged("", tokens)), size
        return None

    def _part(self, words: Sequence[Typed]) -> Found | None:
        name = spelling(words[0].text)
        if len(words) < 2 or name not in ARTICLE_WORDS + PARAGRAPH_WORDS:
            return None
        if not _is_number(words[1]) and words[1].word.key != "unico":
            return None
        suffix = spelling(words[2].text) if len(words) > 2 else ""
        is_letter = suffix.isalpha() and len(suffix) <= 2 and words[2].word.join == Join.HYPHEN
        own = words[: 3 if is_letter or suffix in LATIN_SUFFIXES else 2]
        if name in PARAGRAPH_WORDS:
            return Citation(written(own), phrase_of(own)), len(own)
        number = "-".join([words[1].word.key, *[suffix][: len(own) - 2]])
        cited = Tagged("", (filter_token(ARTICLE, number),))
        return Citation(written(own), phrase_of(own), cited, is_article=True), len(own)

    def _act(self, words: Sequence[Typed]) -> Found | None:
        names = (" ".join(spelling(each.text) for each in words[:size]) for size in (2, 1))
        kind = words[
            : next((2 - n for n, name in enumerate(names) if _ACT_TYPE.fullmatch(name)), 0)
        ]
        at = len(kind) + (len(words) > len(kind) and is_number_sign(words[len(kind)].word))
        if at >= len(words) or not _is_number(words[at]):
            return None
        number, year = words[at], _year(words[at + 1 : at + 3])
        if not kind and not year:
            return None

        mention: Node = phrase_of([number])
        if kind:
            mention = _numbered(kind, number)
            tokens = self.aliases.tokens(
                alias_key((w.word for w in [*kind, number]), self.language)
            )
        else:
            tokens = (
                filter_token(NUMBER, number.word.key),
                *self.aliases.numbered(number.word.key),
            )
        cited: Node = Tagged("", tokens)
        if year:
            short, long = (Phrase(y, (Slot((y.lstrip("0") or "0",)),)) for y in (year[2:], year))
            mention = any_of(
                [Near(mention, short, 1, True), Near(mention, long, YEAR_WITHIN, True)]
            )
            cited = all_of([cited, self.aliases.of_year(int(year))])
        size = at + 1 + bool(year)
        return Citation(written(words[:size]), mention, cited), size


def _numbered(kind: Sequence[Typed], number: Typed) -> Node:
    own = phrase_of([number])
    if len(number.word.key) < 4:
        return Near(phrase_of(kind), own, 2, True)
    # In "Leis nºs 8.666, de 1993, e 8.883", the type stands far from the later numbers.
    plural = Phrase("", (Slot(pattern=f"{kind[0].word.key}s"),))
    return any_of([Near(phrase_of(kind), own, 4, True), Near(plural, own, LIST_WITHIN, True)])


def _is_number(word: Typed) -> bool:
    return word.word.key.isdigit() and not word.slot.pattern


def _year(words: Sequence[Typed]) -> str:
    """The year in `/93` or `/1993`, unless a date goes on after it."""
    if (
        not words
        or words[0].before.strip() != "/"
        or not re.fullmatch(r"\d\d|[12]\d{3}", words[0].text)
    ):
        return ""
    return "" if len(words) > 1 and words[1].before == "/" else full_year(words[0].text)
