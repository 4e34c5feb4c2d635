"""The grammar of a citation's pieces: article numbers, subdivisions, act types and years."""

import re
from collections.abc import Sequence

from lexema.corpus.legal.acts import ACT_TYPE
from lexema.corpus.segments.metadata import is_number_sign
from lexema.corpus.text.dates import full_year, read_period
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import Separator
from lexema.search.query.query_words import QueryWord, written

Words = Sequence[QueryWord]

ARTICLE_WORDS = ("art", "arto", "arts", "artigo", "artigos", "articolo", "article", "articulo")
PLURAL_ARTICLE_WORDS = ("arts", "artigos")
PARAGRAPH_WORDS = ("§", "§§", "paragrafo", "par")
ITEM_WORDS = ("inciso", "inc", "alinea", "al")
LATIN_SUFFIXES = ("bis", "ter", "quater")
SHORT_TYPES = {
    **{"l": "lei", "lc": "lei complementar", "dl": "decreto-lei", "dec": "decreto"},
    **{"dec lei": "decreto-lei", "mp": "medida provisória", "ec": "emenda constitucional"},
}
LONGEST_RANGE = 5000  # of articles: more than any code has
_ACT_TYPE = re.compile(ACT_TYPE)
_LABEL = re.compile(r"[ivxlc]{1,8}|[a-z]|\d+")
_ROMAN = re.compile(r"(?=.)c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")


def is_number(word: QueryWord) -> bool:
    return word.word.key.isdigit() and not word.slot.pattern


def may_be_number(word: QueryWord) -> bool:
    """That of an article or paragraph, which may be `único`."""
    return is_number(word) or word.word.key == "unico"


def number_size(words: Words) -> int:
    """How many words the number at the start takes: two for `5.º-A` and `5 bis`, none if none."""
    if not words or not may_be_number(words[0]):
        return 0
    suffix = spelling(words[1].text) if len(words) > 1 else ""
    is_letter = suffix.isalpha() and len(suffix) <= 2
    is_attached = is_letter and (words[1].word.separator == Separator.HYPHEN or not words[1].before)
    return 2 if is_attached or suffix in LATIN_SUFFIXES else 1


def number_key(number: Words) -> str:
    """`5.º-A` → `5-a`, as articles are indexed."""
    return "-".join([number[0].word.key, *(spelling(each.text) for each in number[1:])])


def further_articles(first: str, words: Words, is_plural: bool) -> tuple[list[str], int]:
    """The numbers that go on a list (`, 187 e 927`) or a range (`a 190`), and their words."""
    numbers, at = [first], 0
    while at < len(words):
        link = words[at].word.key if words[at].word.key in ("e", "a") else ""
        start = at + bool(link)
        size = number_size(words[start : start + 2])
        if not size or not (is_plural or link == "e") or not (link or "," in words[at].before):
            break
        number = number_key(words[start : start + size])
        if link == "a" and (numbers[-1] + number).isdecimal():
            between = range(int(numbers[-1]) + 1, int(number))
            if between.stop - between.start > LONGEST_RANGE:
                break
            numbers += map(str, between)
        numbers.append(number)
        at = start + size
    return numbers[1:], at


def link_size(words: Words) -> int:
    """How many words the `e` or `c/c` (combinado com) between two cited articles takes."""
    keys = [each.word.key for each in words[:2]]
    return 2 if keys in (["c", "c"], ["combinado", "com"]) else int(keys[:1] == ["e"])


def item_label(words: Words) -> Words:
    """The `II` of `inciso II`. An article's own items have only their label."""
    is_item = len(words) > 1 and spelling(words[0].text) in ITEM_WORDS
    return words[1:2] if is_item and _LABEL.fullmatch(spelling(words[1].text)) else ()


def subdivision(words: Words) -> tuple[Words, int]:
    """What the text must have for the `§ 2º`, `LVII`, `n.º 1` or `caput` after an article."""
    if not words or link_size(words) > 1:
        return (), 0
    name, size = spelling(words[0].text), number_size(words[1:3])
    if name in PARAGRAPH_WORDS and size:
        return words[name == "par" : size + 1], size + 1
    if is_number_sign(words[0].word) and size:
        return words[1 : size + 1], size + 1
    if label := item_label(words):
        return label, 2
    is_set_off = "," in words[0].before and (len(words) == 1 or words[1].before.strip())
    is_roman = _ROMAN.fullmatch(name) and (words[0].text.isupper() or "," in words[0].before)
    if is_roman or (is_set_off and len(name) == 1 and name.isalpha()):
        return words[:1], 1
    return (), int(name == "caput")


def leading_subdivisions(words: Words) -> tuple[list[Words], int]:
    """The same for `alínea a do inciso I do` or `caput do`, before an article."""
    details, at = [], 0
    while (found := subdivision(words[at:]))[1]:
        link = at + found[1]
        if link + 1 >= len(words) or words[link].word.key not in ("do", "da"):
            break
        details.append(found[0])
        at = link + 1
    return details, at


def act_type(words: Words) -> tuple[str, int]:
    """The type of act that the words start with, in full, and how many words it takes."""
    for size in range(min(len(words), 2), 0, -1):
        name = " ".join(spelling(each.text) for each in words[:size])
        if name in SHORT_TYPES or _ACT_TYPE.fullmatch(name):
            return SHORT_TYPES.get(name, name), size
    return "", 0


def short_year(words: Words) -> tuple[str, int]:
    """The year in `/93` or `/1993`, unless a date goes on after it."""
    is_year = words and words[0].before.strip() == "/"
    if not is_year or not re.fullmatch(r"[0-9]{2}|[12][0-9]{3}", words[0].text):
        return "", 0
    return ("", 0) if len(words) > 1 and words[1].before == "/" else (words[0].text, 1)


def act_year(words: Words) -> tuple[str, int]:
    """The year after an act: `/93`, `de 1993` or `de 21 de junho de 1993`; and its words."""
    year, size = short_year(words)
    if len(words) > size and words[size].word.key == "de":
        for end in range(min(size + 6, len(words)), size + 1, -1):
            date = written(words[size + 1 : end])
            # In `7/2009, de 12 de fevereiro`, the year comes first.
            period = read_period(date) or (
                read_period(f"{date} de {full_year(year)}") if year else None
            )
            if period and (year or is_number(words[end - 1])) and not date[:-4].endswith(", "):
                return year or f"{period[0] // 10_000:04}", end
    return year, size
