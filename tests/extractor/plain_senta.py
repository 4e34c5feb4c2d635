"""SENTA with dictionaries and exact fractions, from the equations of Dias, Madeira and Lopes.

An n-gram is a tuple of (distance from its first word, word) pairs.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations


def from_first(ngram):
    return tuple((place - ngram[0][0], word) for place, word in ngram)


def subsets(items):
    return [subset for size in range(len(items) + 1) for subset in combinations(items, size)]


def pivoted_shapes():
    """A pivot, and any of the three words on either side."""
    around = [sorted((0, *others)) for others in subsets([-3, -2, -1, 1, 2, 3])]
    return {tuple(place - places[0] for place in places) for places in around}


def sub_grams(ngram):
    return [from_first(ngram[:left_out] + ngram[left_out + 1 :]) for left_out in range(len(ngram))]


def write(ngram):
    word_at = dict(ngram)
    return " ".join(str(word_at.get(place, "_")) for place in range(ngram[-1][0] + 1))


class PlainSenta:
    def __init__(self, lines):
        self.tokens = sum(map(len, lines))
        self.frequency = Counter(
            tuple((place, line[start + place]) for place in (0, *later))
            for line in lines
            for start in range(len(line))
            for later in subsets(range(1, min(7, len(line) - start)))
        )

    def mutual_expectation(self, ngram):
        probability = Fraction(self.frequency[ngram], self.tokens)
        sub_total = sum(self.frequency[each] for each in sub_grams(ngram))
        fair_point = Fraction(sub_total, self.tokens * len(ngram))
        return probability * (probability / fair_point)

    def terms(self):
        """By written term: its frequency and Mutual Expectation."""
        shapes = pivoted_shapes() - {(0,)}
        glue = {
            ngram: self.mutual_expectation(ngram)
            for ngram in self.frequency
            if tuple(place for place, _ in ngram) in shapes
        }
        beaten = set()
        for ngram, own in glue.items():
            for sub_gram in sub_grams(ngram):
                if sub_gram in glue:
                    if not own >= glue[sub_gram]:
                        beaten.add(ngram)
                    if not glue[sub_gram] > own:
                        beaten.add(sub_gram)
        return {
            write(ngram): (self.frequency[ngram], float(own))
            for ngram, own in glue.items()
            if ngram not in beaten and self.frequency[ngram] >= 2
        }
