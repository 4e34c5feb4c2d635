"""Reads the pieces of a citation in a query: article numbers, subdivisions, act types and years.

Each function reads at the start of `words`. A size is the number of words that a piece takes.
"""

import re
from collections.abc import Sequence

from lexema.corpus.legal.acts import is_number_sign
from lexema.corpus.legal.patterns import LETTER_SUFFIX, article_key, law_pattern, law_words
from lexema.corpus.text.dates import full_year, read_period
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import Separator
from lexema.corpus.text.wordings import meanings
from lexema.search.query.query_words import QueryWord, written

Words = Sequence[QueryWord]

PLURAL_ARTICLE_WORDS = law_words("plural_article_words")
ARTICLE_WORDS = {*map(spelling, law_words("article_words")), *law_words("article_abbreviations")}
ARTICLE_WORDS.update(PLURAL_ARTICLE_WORDS)
LONGEST_TYPE = 4  # words
LONGEST_RANGE = 5000  # of articles: more than any code has
_LABEL = re.compile(r"[ivxlc]{1,8}|[a-z]|\d+")
_ROMAN = re.compile(r"(?=.)c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")


def is_number(word: QueryWord) -> bool:
    return word.word.key.isdigit() and not word.slot.pattern


def may_be_number(word: QueryWord) -> bool:
    """Return whether a word can number an article or a paragraph, as `único` can."""
    return is_number(word) or bool(law_pattern("{sole_numbers}").fullmatch(word.word.key))


def number_size(words: Words) -> int:
    """Return the size of a number: 2 for `5.º-A` and `5 bis`, and 0 if there is none."""
    if not words or not may_be_number(words[0]):
        return 0
    suffix = spelling(words[1].text) if len(words) > 1 else ""
    is_letter = law_pattern(LETTER_SUFFIX, re.I).fullmatch(suffix)
    is_attached = is_letter and (words[1].word.separator == Separator.HYPHEN or not words[1].before)
    return 2 if is_attached or law_pattern("{latin_suffixes}").fullmatch(suffix) else 1


def number_key(number: Words) -> str:
    return article_key(number[0].word.key, "".join(each.text for each in number[1:]))


def further_articles(first: str, words: Words, is_plural: bool) -> tuple[list[str], int]:
    """Return the numbers that continue a list (`, 187 e 927`) or range (`a 190`), and the size."""
    numbers, at = [first], 0
    while at < len(words):
        is_list, is_range = _is(words[at], "list_links"), _is(words[at], "range_links")
        start = at + (is_list or is_range)
        size = number_size(words[start : start + 2])
        if not size or not (is_list or (is_plural and (is_range or "," in words[at].before))):
            break
        number = number_key(words[start : start + size])
        if is_range and (numbers[-1] + number).isdecimal():
            between = range(int(numbers[-1]) + 1, int(number))
            if between.stop - between.start > LONGEST_RANGE:
                break
            numbers += map(str, between)
        numbers.append(number)
        at = start + size
    return numbers[1:], at


def link_size(words: Words) -> int:
    """Return the size of the `e` or `c/c` (combinado com) between two cited articles."""
    keys = [each.word.key for each in words]
    links = map(str.split, law_words("article_links") + law_words("list_links"))
    return next((len(link) for link in links if keys[: len(link)] == link), 0)


def item_label(words: Words) -> Words:
    """Return the `II` of `inciso II`. An article's own items have only their label."""
    is_item = len(words) > 1 and spelling(words[0].text) in law_words("item_words")
    return words[1:2] if is_item and _LABEL.fullmatch(spelling(words[1].text)) else ()


def subdivision(words: Words) -> tuple[Words, int]:
    """Return what an article must hold for `§ 2º`, `LVII`, `n.º 1` or `caput`, and the size."""
    if not words or link_size(words) > 1:
        return (), 0
    name, size = spelling(words[0].text), number_size(words[1:3])
    if size and name in ("§", "§§", *law_words("paragraph_words")):
        return words[: size + 1], size + 1
    if size and (name in law_words("paragraph_abbreviations") or is_number_sign(words[0].word)):
        return words[1 : size + 1], size + 1
    if label := item_label(words):
        return label, 2
    is_set_off = "," in words[0].before and (len(words) == 1 or words[1].before.strip())
    is_roman = _ROMAN.fullmatch(name) and (words[0].text.isupper() or "," in words[0].before)
    if is_roman or (is_set_off and len(name) == 1 and name.isalpha()):
        return words[:1], 1
    return (), int(name in law_words("opening_words"))


def leading_subdivisions(words: Words) -> tuple[list[Words], int]:
    """Return the same for the `alínea a do inciso I do` or `caput do` before an article."""
    details, at = [], 0
    while (found := subdivision(words[at:]))[1]:
        link = at + found[1]
        if link + 1 >= len(words) or not _is(words[link], "subdivision_links"):
            break
        details.append(found[0])
        at = link + 1
    return details, at


def act_type(words: Words) -> tuple[str, int]:
    """Return a type of act, with its abbreviation written out, and the size."""
    in_full = meanings("law", "short_act_types")
    for size in range(min(len(words), LONGEST_TYPE), 0, -1):
        name = " ".join(spelling(each.text) for each in words[:size])
        if name in in_full or law_pattern("{act_types}").fullmatch(name):
            return in_full.get(name, name), size
    return "", 0


def short_year(words: Words) -> tuple[str, int]:
    """Return the year in `/93` or `/1993`, unless a date goes on after it, and the size."""
    is_year = words and words[0].before.strip() == "/"
    if not is_year or not re.fullmatch(r"[0-9]{2}|[12][0-9]{3}", words[0].text):
        return "", 0
    return ("", 0) if len(words) > 1 and words[1].before == "/" else (words[0].text, 1)


def act_year(words: Words) -> tuple[str, int]:
    """Return the year in `/93`, `de 1993` or `de 21 de junho de 1993`, and the size."""
    year, size = short_year(words)
    if len(words) > size and _is(words[size], "date_links"):
        for end in range(min(size + 6, len(words)), size + 1, -1):
            date = written(words[size + 1 : end])
            # In `7/2009, de 12 de fevereiro`, the year comes first.
            period = read_period(date) or (year and read_period(f"{date} {full_year(year)}"))
            if period and (year or is_number(words[end - 1])) and not date[:-4].endswith(", "):
                return year or f"{period[0] // 10_000:04}", end
    return year, size


def _is(word: QueryWord, key: str) -> bool:
    return word.word.key in law_words(key)
