"""Scores a term ranking against a term list, with a folding rule independent of Lexema's own."""

import re
import unicodedata
from functools import cache
from itertools import islice

DEPTH = 60_000
WORD = re.compile(r"[^\W_]+")
CLAUSE_END = re.compile(r"[^\w\s'’-]|\n")
PLURALS = [("oes", "ao"), ("aes", "ao"), ("ais", "al"), ("eis", "el"), ("ns", "m"), ("res", "r")]


@cache
def fold_word(word):
    word = unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode()
    for plural, singular in PLURALS:
        if word.endswith(plural) and len(word) > 4:
            return word.removesuffix(plural) + singular
    return word.removesuffix("s") if len(word) > 3 else word


def fold_term(term):
    return tuple(map(fold_word, WORD.findall(term)))


def clauses(texts):
    """Lists of lower-case words that no punctuation divides."""
    return [
        words
        for text in texts
        for part in CLAUSE_END.split(text.lower())
        if (words := WORD.findall(part))
    ]


def gold_terms(listed, texts, excluded=frozenset()):
    """The listed multiword terms that occur in the texts."""
    wanted = {term for term in map(fold_term, listed) if len(term) > 1} - excluded
    prefixes = {term[:size] for term in wanted for size in range(1, len(term) + 1)}
    found = set()
    for clause in clauses(texts):
        words = tuple(map(fold_word, clause))
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and words[start:end] in prefixes:
                found.add(words[start:end])
                end += 1
    return found & wanted


def fold_ranking(terms, excluded=frozenset()):
    return [
        term for term in dict.fromkeys(map(fold_term, islice(terms, DEPTH))) if term not in excluded
    ]


def average_precision(ranking, gold):
    ranks = [rank for rank, term in enumerate(ranking, 1) if term in gold]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(gold)


def precision_at(ranking, gold, depth):
    return sum(term in gold for term in ranking[:depth]) / depth
