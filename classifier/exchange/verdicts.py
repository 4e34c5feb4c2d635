"""The words and marks with which people accept or reject the terms in a list."""

import re
from collections import Counter
from functools import lru_cache

from lexema.classifier.terms.term import TermStatus
from lexema.corpus.text.normaliser import fold

_YES, _NO = ("yes", "sim"), ("no", "nao")
_STATUS_WORDS = {
    TermStatus.ACCEPTED: """accept approved approve valid validate validated keep include ok
        aceito aceita aceite aceitar aprovado aprovada aprovar valido valida validado validada
        validar manter incluir""",
    TermStatus.REJECTED: """reject invalid exclude excluded remove delete discard
        rejeitado rejeitada rejeitar recusado recusada recusar reprovado reprovada reprovar
        invalido invalida excluir excluido excluida remover apagar eliminar descartar""",
    TermStatus.PREDICTED: "previsto prevista predito predita",
    TermStatus.CANDIDATE: "pending candidato candidata pendente",
}
_NAMED = {word: s for s, words in _STATUS_WORDS.items() for word in (s.value, *words.split())}
_STATUSES = (
    _NAMED | dict.fromkeys(_YES, TermStatus.ACCEPTED) | dict.fromkeys(_NO, TermStatus.REJECTED)
)
_CHECK_SIGNS = frozenset("✓✔☑✅√")
_TICKS = {*_YES, *_CHECK_SIGNS, "x", "[x]", "☒", "s", "y", "v", "1", "true", "verdadeiro"}
_EMPTY_BOXES = {"", "-", "☐", "[ ]", "f", "0", "false", "falso"}
_OTHER_MARKS = {*_NO, *"n✗✘✖❌×*+?"}
_SIGN = re.compile(r"[✓✔☑✅☒☐✗✘✖❌]|^(?:[-*] )?\[[ xX]\] ")
# The first word of a heading whose column counts or numbers the terms,
_NUMERIC = re.compile(
    r"(?:frequen|ocorr|occurr|document)\w*"
    r"|(?:freq|count|contagem|total|rank|id|n|no|num|numero|number|code|codigo|artigo)s?"
)
# describes them,
_DESCRIPTIVE = re.compile(
    r"(?:defini|descri|signific|explica|categor|domin|domain|sinonim|synonym|equival|context"
    r"|tradu|translat|exempl|exampl|observ|coment|comment|referen)\w*"
    r"|(?:glosa|gloss|conceito|sentido|meaning|area|ramo|tema|assunto|subject|field|materia|tipo"
    r"|type|classe|class|fonte|source|lei|sigla|idioma|lingua|language|lang|en|es|fr|it|pt"
    r"|english|ingles|autor|author|data|date|ano|year|note|nota|obs)s?"
    f"|{_NUMERIC.pattern}"
)
# or asks whether they are good.
_APPROVING = re.compile(
    r"(?:valid|aprova|approv|aceit|accept|avalia|revis|review|confirm|corret|correct|relevan"
    r"|decis|verdict|veredi|parecer|result|status|estado|situacao)\w*|bom|good|e|is"
)
_FEW_CHOICES, _SHORT_ANSWER_WORDS, _TOP_GRADE = 5, 3, 5


@lru_cache(maxsize=256)
def read_status(text: str) -> TermStatus | None:
    return _STATUSES.get(_plain(text))


def ticked_status(heading: str) -> TermStatus | None:
    """The decision that a heading such as `validado` or `Rejeitar?` gives the terms below it."""
    words = re.findall(r"[a-z]+", re.sub(r"\(.*", "", fold(heading)))
    words = [word.removesuffix("s") for word in words if word not in ("termo", "termos", "terms")]
    status = _NAMED.get(words[0]) if len(words) == 1 else None
    return status if status in (TermStatus.ACCEPTED, TermStatus.REJECTED) else None


def read_ticks(values: set[str], ticked: TermStatus) -> dict[str, TermStatus | None]:
    """What each value means in a column of ticks, or None if that is not clear.

    An empty box decides nothing, and nor does a "no" to rejecting.
    """
    # Beside a check sign or "ok", an x may well be a cross.
    has_checks = any(_plain(value) in (*_CHECK_SIGNS, "ok", "v") for value in values)

    def meaning(mark: str) -> TermStatus | None:
        if mark in _TICKS or mark == "ok":
            return None if mark == "x" and has_checks else ticked
        if mark in (*_NO, "n"):
            return TermStatus.REJECTED if ticked == TermStatus.ACCEPTED else TermStatus.CANDIDATE
        return TermStatus.CANDIDATE if mark in _EMPTY_BOXES else _NAMED.get(mark)

    return {value: meaning(_plain(value)) for value in values}


def is_mark(text: str) -> bool:
    mark = _plain(text)
    return any(mark in marks for marks in (_TICKS, _EMPTY_BOXES, _OTHER_MARKS, _STATUSES))


def has_tick_sign(text: str) -> bool:
    return bool(_SIGN.search(text))


def may_hold_verdicts(heading: str, values: Counter[str]) -> bool:
    """Whether a column may say which terms to take, in a way that cannot be read for sure.

    Marks may, and so may a few short answers under a heading that is not known to describe terms.
    """
    filled = Counter({value: count for value, count in values.items() if value})
    if all(re.fullmatch(r"-?[\d.,]{1,20}", value) for value in filled):
        is_numbering = list(filled) == [str(n + 1) for n in range(values.total())]
        are_grades = set(filled) <= {str(grade) for grade in range(-1, _TOP_GRADE + 1)}
        return bool(filled) and are_grades and not (is_numbering or _opens(heading, _NUMERIC))
    marks = sum(count for value, count in filled.items() if value != "-" and is_mark(value))
    if 2 * marks > filled.total():
        return True
    commonest = Counter(_plain(value) for value in values.elements()).most_common(_FEW_CHOICES)
    short = sum(count for value, count in commonest if len(value.split()) <= _SHORT_ANSWER_WORDS)
    return (
        not _opens(heading, _DESCRIPTIVE) and len(commonest) > 1 and short >= 0.9 * values.total()
    )


def is_unclear_question(heading: str, values: Counter[str]) -> bool:
    """A "yes" accepts a term under `validação`, but not under `obsoleto`."""
    return any(_plain(value) in _YES + _NO for value in values) and not _opens(heading, _APPROVING)


def _opens(heading: str, first_word: re.Pattern[str]) -> bool:
    return bool(first_word.fullmatch(re.split(r"\W", heading)[0]))


def _plain(text: str) -> str:
    return fold(text).replace("\ufe0f", "").strip().rstrip(".!")  # U+FE0F makes a sign an emoji
