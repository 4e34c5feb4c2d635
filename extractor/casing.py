"""Tells a name's capital letters from those that only open a sentence or shout a heading."""

from collections.abc import Mapping

from lexema.corpus.arrays import Array, shifted

# Legal texts capitalise freely, so one lower-case use outweighs several capitalised ones.
LOWER_CASE_WEIGHT = 3


def unsure_capitals(
    capital: Array, upper: Array, opens: Array, is_heading: Array, is_content: Array
) -> Array:
    """By token: whether its case says nothing about the word. `opens` is for a sentence's first."""
    goes_on = shifted(~opens, 1, False)
    shouted = upper & ((shifted(upper, -1, False) & ~opens) | (shifted(upper, 1, False) & goes_on))
    # "Poder Executivo" and "Tribunal de Contas" keep their capital at the start of a sentence.
    name_next = shifted(capital, 1, False) & goes_on
    name_follows = name_next | (goes_on & shifted(name_next & ~is_content, 1, False))
    is_unsure: Array = shouted | (capital & (is_heading | (opens & ~(name_follows & is_content))))
    return is_unsure


def usual_capitals(sure_uses: Mapping[str, int]) -> dict[str, str]:
    """By lower-case form, for the words that are usually written otherwise: that other way."""
    usual: dict[str, str] = {}
    for form in sorted(form for form in sure_uses if form != form.lower()):
        lower = form.lower()
        if lower in usual:
            to_beat = sure_uses[usual[lower]]
        else:
            to_beat = LOWER_CASE_WEIGHT * sure_uses.get(lower, 0)
        if sure_uses[form] > to_beat:
            usual[lower] = form
    return usual
