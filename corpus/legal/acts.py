"""An act's identity (its type, number, date, issuer and names), and how it is cited."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from lexema.corpus.documents import Document, Passage
from lexema.corpus.legal.act_types import find_type, is_type_among
from lexema.corpus.legal.capitals import title_case
from lexema.corpus.legal.heading_forms import acts_pattern
from lexema.corpus.legal.headings import (
    OPENING_CHARACTERS,
    Heading,
    find_heading,
    make_heading,
    opening_lines,
    read_heading,
    renumbered,
)
from lexema.corpus.legal.identifiers import (
    heading_in_fields,
    heading_in_path,
    issuer_in_fields,
    type_in_fields,
)
from lexema.corpus.legal.own_names import names_beside_heading, names_in_summary, names_in_title
from lexema.corpus.legal.patterns import ARTICLE_IN_TITLE, LONGEST_HEADING, law_words
from lexema.corpus.legal.popular_names import popular_names
from lexema.corpus.legal.titles import (
    is_letterhead,
    is_no_title,
    with_name,
    without_stop,
    written_title,
)
from lexema.corpus.text.dates import most_exact, standard_date
from lexema.corpus.text.language import Language
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.tokens import Separator, Word
from lexema.corpus.text.wordings import field_name, wordings

_FIRST_WORD = re.compile(r"[^\W\d]+")


@dataclass(frozen=True)
class Act:
    title: str  # as it is cited
    type: str = ""  # in lower case, as `type_key` gives it
    number: str = ""  # with its letter or series: 8666, 75-A, 1802-4, 9/A
    date: str = ""  # like 1993-06-21, 1993-06 or 1993
    names: list[str] = field(default_factory=list, hash=False)  # short ones too; the usual first
    issuer: str = ""  # empty for a nation's laws and decrees

    @property
    def name(self) -> str:
        """What it is usually called, such as `Código Civil`; or else its title."""
        return self.names[0] if self.names else self.title

    @property
    def year(self) -> int:
        """0 if it is not known."""
        return int(self.date[:4] or 0)

    @property
    def is_of_union(self) -> bool:
        """Whether it is the European Union's."""
        return self.issuer.lower() in map(str.lower, wordings("acts")["unions"])

    @property
    def key(self) -> str:
        """What two copies of the act share. It is empty if too little is known to tell them.

        It has the whole date, since two towns or ministries may use one number in one year.
        """
        is_told = self.number or is_type_among("unnumbered_types", self.type)
        parts = self.type, self.issuer, self.number or self.title, self.date
        return fold("|".join(parts)) if is_told and self.date else ""


def describe_act(document: Document) -> Act:
    """Return the act that a document is, or is a piece of. A curator's corrections win."""
    title = _act_title(titled(document))
    in_title = read_heading(title)
    stated = _own_heading(document, in_title)
    heading = _corrected(stated, document)
    if in_title and heading and "title" not in document.corrections:
        # The title gains what the text or a curator adds to it.
        title, names = _cited(heading, in_title.rest), names_beside_heading(in_title.rest)
    else:
        title = _cited(in_title, in_title.rest) if in_title else without_stop(title_case(title))
        names = names_beside_heading(in_title.rest) if in_title else names_in_title(title)
    if heading and _is_placeholder(document, title):
        title = heading.cited
    if not heading:
        date = most_exact([document.corrections.get("date", ""), *dates_in_fields(document)])
        act_type = document.corrections.get("type") or type_in_fields(document)
        return Act(title, (find_type(act_type) or act_type).lower(), "", date, names)
    if not _is_piece(document):
        names += names_in_summary(document.text)
    date, issuer = _date(heading, document), _issuer(heading, document)
    act = Act(title, heading.type.lower(), heading.number, date, issuer=issuer)
    popular = _popular_names(act)
    names = [*names, *popular] if "title" in document.corrections else [*popular, *names]
    return replace(act, names=[*dict.fromkeys(names)])


def titled(document: Document) -> Document:
    """Return the document under its act's heading, if its title is a file's name or the like.

    A title that is only a heading gains the name that the text opens with, such as `Código Penal`.
    """
    if _is_piece(document):
        return document
    title = document.corrections.get("title") or with_name(_true_title(document), document.text)
    return document if title == document.title else replace(document, title=title)


def restyle_titles(passages: Iterable[Passage], document: Document, act: Act) -> None:
    """Make the titles of a document's passages start with their act's title as it is cited."""
    is_corrected_piece = document.corrections and _is_piece(document)
    own = replace(document, corrections={}) if is_corrected_piece else titled(document)
    written = _act_title(own)
    if (heading := read_heading(written)) and not _is_cited(heading, heading.rest):
        written = heading.text
    if not written or written == act.title:
        return
    for passage in passages:
        if passage.title.startswith(written):
            passage.title = act.title + passage.title[len(written) :]
            if passage.borrowed >= len(written):
                passage.borrowed += len(act.title) - len(written)


def dates_in_fields(document: Document) -> list[str]:
    """Return the values of a document's date fields, then those of its year fields."""
    fields = sorted(document.fields.items(), key=lambda pair: pair[0] != field_name(pair[0]))
    return [str(v) for own in ("date", "year") for name, v in fields if field_name(name) == own]


def is_article_record(document: Document) -> bool:
    return _label_start(document.title) is not None


@lru_cache(maxsize=4)
def _label_start(title: str) -> int | None:
    label = ARTICLE_IN_TITLE.search(title)
    return label.start() if label else None


def format_citation(act_title: str, part: str, article: str) -> str:
    """Return a citation such as `Código Penal, art. 121`, given an `Act`'s title."""
    if first := _FIRST_WORD.match(article):
        article = first[0].lower() + article[first.end() :]
    return ", ".join(filter(None, [act_title, part, article]))


def alias_key(words: Iterable[Word], language: Language) -> str:
    """Return what all spellings of a name share: `Lei n.º 8.666` and `lei 8666` are `lei 8666`."""
    kept: list[str] = []
    for word in words:
        # The letter of `75-A` or `9/A` is no function word.
        is_attached = word.separator != Separator.SPACE and kept and kept[-1].isdigit()
        is_letter = is_attached and len(word.form) == 1
        if is_letter or not (language.is_function_word(word.key) or is_number_sign(word)):
            kept.append(word.key)
    return " ".join(kept)


def is_number_sign(word: Word) -> bool:
    is_spelt_so = fold(word.form).replace(".", "") in law_words("typed_number_signs")
    return is_spelt_so and word.key not in law_words("not_number_signs")


def _is_piece(document: Document) -> bool:
    return bool(document.fields.get("act")) or is_article_record(document)


def _is_placeholder(document: Document, title: str) -> bool:
    """Return whether a title only stands in for a true one."""
    return is_no_title(title) and "title" not in document.corrections


def _popular_names(act: Act) -> tuple[str, ...]:
    """A town's or a state's act may have the type, number and year of a well-known one."""
    is_national = not act.issuer or acts_pattern("{nations}").match(act.issuer)
    if not (is_national or act.is_of_union):
        return ()
    return popular_names(act.type, act.number, act.date, act.is_of_union)


def _true_title(document: Document) -> str:
    title = document.title
    is_doubtful = document.is_titled_by_file or is_no_title(title) or is_letterhead(title)
    if not is_doubtful:
        return title
    if heading := find_heading(document.text):
        return written_title(heading)
    heading = heading_in_fields(document, False) or heading_in_path(document.id)
    return heading.cited if heading else title


def _act_title(document: Document) -> str:
    if title := document.corrections.get("title") or document.fields.get("act"):
        return " ".join(str(title).split())
    return document.title[: _label_start(document.title)].rstrip(" ,-–")


def _own_heading(document: Document, in_title: Heading | None) -> Heading | None:
    """Return the heading in the title; or in the text, unless it is another act's; or elsewhere."""
    if in_title and len(in_title.date) > 4:
        return in_title
    below, is_piece = find_heading(document.text), _is_piece(document)
    # A record that is a piece of an act may open by citing another.
    if below and is_piece and not (below.is_whole_line and below.is_full):
        below = None
    if below and in_title:
        is_same = (below.type, below.number) == (in_title.type, in_title.number)
        return below if is_same and len(below.date) > len(in_title.date) else in_title
    found = below or in_title or heading_in_fields(document, is_piece)
    return found or heading_in_path(document.act)


def _corrected(heading: Heading | None, document: Document) -> Heading | None:
    act_type, number, date = map(document.corrections.get, ("type", "number", "date"))
    if not heading and not number:
        return None
    if not heading:
        heading = make_heading(act_type or type_in_fields(document), "")
    if act_type:
        heading = replace(heading, type=make_heading(act_type, "").type)
    if number:
        heading = renumbered(heading, number)
    return replace(heading, date=standard_date(date)) if date else heading


def _cited(heading: Heading, rest: str) -> str:
    """Return a heading as it is cited, with any name that follows it but not its subject."""
    return without_stop(heading.cited + title_case(rest) * _is_cited(heading, rest))


def _is_cited(heading: Heading, rest: str) -> bool:
    """Return whether what follows a heading is a name, and not its subject or its gazette."""
    is_subject = heading.form.runs_on and acts_pattern(r",? {subject_openers}\b").match(rest)
    return not is_subject and not acts_pattern(r"\W*{gazettes}").match(rest)


def _date(heading: Heading, document: Document) -> str:
    """Return the heading's date. A field or a dateline may give the day that it lacks."""
    if len(heading.date) > 7 or "date" in document.corrections:
        return heading.date
    date = most_exact([heading.date, *dates_in_fields(document)])
    # In Portugal, where a number has its year, an act is dated by its publication.
    if len(date) > 7 or heading.pieces.get("year") or _is_piece(document):
        return date
    lines = (line for line in document.text.split("\n") if len(line) <= LONGEST_HEADING)
    matches = filter(None, map(acts_pattern("{datelines}").fullmatch, lines))
    signed = {standard_date(match[match.lastindex or 0]) for match in matches}
    return most_exact([date, *signed]) if len(signed) == 1 else date


def _issuer(heading: Heading, document: Document) -> str:
    """Return who the heading says issued an act; or else its letterhead, or a field."""
    if not acts_pattern("(?:{type_adjectives} ?)*").fullmatch(heading.issuer):
        return heading.issuer
    top = max(0, document.text.find(heading.text[:12], 0, OPENING_CHARACTERS))
    given = issuer_in_fields(document)
    lines = [*opening_lines(document.text[:top]), given]
    letterhead = [line for line in lines if 0 < len(line) <= LONGEST_HEADING]
    # A town's letterhead may name its state too.
    for form in wordings("acts")["local_authorities"]:
        if local := next(filter(None, map(acts_pattern(form).fullmatch, letterhead)), None):
            return title_case(local[1])
    # Where a number has its year, as in Portugal, one series serves all the ministries.
    if is_type_among("national_types", heading.type) or heading.pieces.get("year"):
        return heading.issuer
    authorities = list(filter(acts_pattern("{authorities}").match, letterhead))
    return given or (title_case(authorities[-1]) if authorities else heading.issuer)
