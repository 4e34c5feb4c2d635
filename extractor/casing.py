"""Tells a name's capital letters from those that only open a sentence or shout a heading."""

from threading import Lock

import numpy as np

from lexema.corpus.arrays import Array, best_in_runs, group, shifted
from lexema.corpus.tables import number_strings

# Legal texts capitalise freely, so one lower-case use outweighs several capitalised ones.
LOWER_CASE_WEIGHT = 3


class Casing:
    """Learns how each word is usually written. `forms` holds the lower case of each of them."""

    def __init__(self, forms: list[str]) -> None:
        self.is_capital = np.array([form[:1].isupper() for form in forms], bool)
        self._is_upper = np.array([form.isupper() for form in forms], bool)
        self._is_lower = np.array([form == form.lower() for form in forms], bool)
        self._spelling = number_strings([form.lower() for form in forms])[1]
        self._sure_uses = np.zeros(len(forms), np.int64)
        self._lock = Lock()

    def observe(self, form: Array, opens: Array, is_heading: Array, is_content: Array) -> Array:
        """Take in a run of tokens, and return those whose case says nothing about the word."""
        capital, upper = self.is_capital[form], self._is_upper[form]
        goes_on = shifted(~opens, 1, False)
        shouted = upper & (
            (shifted(upper, -1, False) & ~opens) | (shifted(upper, 1, False) & goes_on)
        )
        # "Poder Executivo" and "Tribunal de Contas" keep their capital at the start of a sentence.
        name_next = shifted(capital, 1, False) & goes_on
        name_follows = name_next | (goes_on & shifted(name_next & ~is_content, 1, False))
        is_unsure: Array = shouted | (
            capital & (is_heading | (opens & ~(name_follows & is_content)))
        )
        uses = np.bincount(form[~is_unsure], minlength=len(self._sure_uses))
        with self._lock:
            self._sure_uses += uses
        return is_unsure

    def usual_forms(self) -> Array:
        """By form: the way that word is usually written; lower case if that was never seen."""
        order, bounds = group(self._spelling)
        votes = np.where(self._is_lower, self._sure_uses * LOWER_CASE_WEIGHT + 0.5, self._sure_uses)
        usual: Array = order[best_in_runs(votes[order], bounds)][self._spelling]
        return usual
