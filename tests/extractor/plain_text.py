"""A library's running text, slot by slot in lists, and how its words are written."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from lexema.corpus.segments.segment import Zone
from lexema.corpus.text.language import Kind
from lexema.corpus.text.tokens import Separator
from lexema.extractor.stream.token_stream import Role


@dataclass
class Slot:
    """With no word, it is a boundary."""

    role: int = Role.BREAK
    word: str = ""
    written: str = ""
    form: str = ""
    separator: int = Separator.BREAK
    is_heading: bool = False
    is_plural: bool = False
    is_unsure: bool = False
    passage: int = -1
    act: int = -1

    @property
    def is_hyphened(self):
        return self.separator == Separator.HYPHEN

    @property
    def is_capital(self):
        return self.written[:1].isupper() and not self.is_unsure


def plain_slots(corpus):
    slots = []
    for passage in sorted(range(len(corpus.rank)), key=corpus.rank.item):
        if corpus.is_unrevoked[passage]:
            tokens = own_tokens(corpus, passage)
            set_roles(tokens, corpus.language)
            set_unsure(tokens)
            for token in tokens:
                if token.separator >= Separator.PAUSE:
                    slots.append(
                        Slot(Role.PAUSE if token.separator == Separator.PAUSE else Role.BREAK)
                    )
                slots.append(token)
            slots.append(Slot())
    set_forms(slots)
    return slots


def own_tokens(corpus, passage):
    view = corpus.passage(passage)
    segment, own = view.segment, view.index
    tokens, found = segment.tokens, []
    for token in range(tokens.bounds[own], tokens.bounds[own + 1]):
        if segment.zone[token] != Zone.BORROWED:
            written = tokens.forms[tokens.form[token]]
            slot = Slot(
                word=tokens.words[tokens.word[token]],
                written=written,
                separator=int(tokens.separator[token]) if found else Separator.BREAK,
                is_heading=segment.zone.item(token) != Zone.BODY,
                is_plural=corpus.language.normaliser.is_plural(written),
                passage=passage,
                act=corpus.act.item(passage),
            )
            found.append(slot)
    return found


def set_roles(tokens, language):
    def kind(token):
        own = language.kind(token.word)
        is_numeral = re.fullmatch("[IVX]+|[a-zA-Z]", token.written)
        return Kind.NUMBER if own == Kind.CONTENT and is_numeral else own

    padded = [Slot(), *tokens, Slot(), Slot()]
    for before, token, after, beyond in zip(padded, tokens, padded[2:], padded[3:], strict=False):
        token.role = kind(token)
        if after.is_hyphened and not token.is_hyphened and token.role >= Kind.ARTICLE:
            token.role = Kind.CONTENT
        ends_in_article = kind(after) == Kind.ARTICLE and not beyond.is_hyphened
        if after.is_hyphened and (kind(after) == Kind.PRONOUN or ends_in_article):
            token.role = Role.VERB
        numbers_a_noun = token.separator != Separator.BREAK and kind(before) in (
            Kind.CONTENT,
            Kind.NUMBER,
        )
        if re.fullmatch(r"\d.*[ºª°]", token.written) and not numbers_a_noun:
            token.role = Kind.CONTENT


def set_unsure(tokens):
    starts = [n for n, token in enumerate(tokens) if token.separator == Separator.BREAK]
    for start, end in pairwise([*starts, len(tokens)]):
        sentence = tokens[start:end]
        for token in sentence:
            token.is_unsure = token.is_heading and token.written[0].isupper()
        for left, right in pairwise(sentence):
            if left.written.isupper() and right.written.isupper():
                left.is_unsure = right.is_unsure = True
        first, second, third = [*sentence, Slot(), Slot()][:3]
        linked_name = second.role != Kind.CONTENT and third.written[:1].isupper()
        opens_a_name = first.role == Kind.CONTENT and (second.written[:1].isupper() or linked_name)
        if first.written[0].isupper() and not opens_a_name:
            first.is_unsure = True


def set_forms(slots):
    sure = Counter(slot.written for slot in slots if not slot.is_unsure)
    for slot in slots:
        slot.form = slot.written
        if slot.is_unsure:
            lower = slot.written.lower()
            others = sorted(form for form in sure if form.lower() == lower != form)
            slot.form = max([lower, *others], key=lambda f: sure[f] * (3 if f == lower else 1))
