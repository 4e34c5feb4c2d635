"""Finds where phrases occur, in the token arrays of passages that the index has narrowed down."""

import numpy as np

from lexema.corpus.arrays import Array, members
from lexema.corpus.tokens import Tokens
from lexema.search.query import Phrase, Slot


def find_phrase(
    phrase: Phrase, tokens: Tokens, passages: Array, anchor: int = 0
) -> tuple[Array, Array]:
    """The passage and first token of each occurrence. The search starts from slot `anchor`."""
    token = members(tokens.bounds, passages)[0]
    start = token[_fills(phrase.slots[anchor], tokens, token)] - anchor
    passage = tokens.bounds.searchsorted(start + anchor, "right") - 1
    fits = (start >= tokens.bounds[passage]) & (
        start + len(phrase.slots) <= tokens.bounds[passage + 1]
    )
    for offset, slot in enumerate(phrase.slots):
        passage, start = passage[fits], start[fits]
        fits = _fills(slot, tokens, start + offset)
        if offset:
            fits &= tokens.join[start + offset] <= int(slot.loosest_join)
    return passage[fits], start[fits]


def _fills(slot: Slot, tokens: Tokens, token: Array) -> Array:
    fills = np.full(len(token), not slot.keys)
    for key in slot.keys:
        if (word := tokens.words.find(key)) is not None:
            fills |= tokens.word[token] == word
    return fills
