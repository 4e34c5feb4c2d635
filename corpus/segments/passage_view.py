"""One passage of a corpus, with what is known of it and of its document."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexema.corpus.documents import Part, PartKind, Wording
from lexema.corpus.legal.acts import Act, format_citation
from lexema.corpus.legal.divisions import DivisionPath
from lexema.corpus.legal.parts import cited_as, is_cited_alone, read_part
from lexema.corpus.segments.document_view import DocumentView
from lexema.corpus.segments.metadata import act_key
from lexema.corpus.segments.segment import TITLE_END, Segment
from lexema.corpus.support.attributes import lazy

_read_json = json.JSONDecoder().raw_decode  # unlike `loads`, it looks for no space around a value


class Place(NamedTuple):
    """Where a passage is in its act."""

    part: Part
    path: DivisionPath


@dataclass(eq=False)
class PassageView:
    """What `Corpus.passage` returns. Each attribute reads the segment when it is asked for."""

    number: int  # in the corpus
    segment: Segment
    index: int  # in the segment
    document: int  # its document's index in the segment
    _document: DocumentView
    _locate: Callable[["PassageView"], Place]

    @property
    def id(self) -> str:
        return self.segment.passage_id[self.index]

    @lazy
    def title(self) -> str:
        return self.segment.passage_title[self.index]

    @lazy
    def text(self) -> str:
        return self.segment.passage_text[self.index]

    @property
    def titled_text(self) -> str:
        """The title, then the text: the string that its tokens' offsets are in."""
        return self.title + TITLE_END + self.text

    @property
    def token_span(self) -> slice:
        """Its rows in the segment's arrays by token."""
        return slice(*self.segment.tokens.bounds[self.index : self.index + 2].tolist())

    @lazy
    def article(self) -> str:
        """Its label, like `Art. 5º-A`; empty if it is no article."""
        return self.segment.passage_article[self.index]

    @lazy
    def _place(self) -> Place:
        return self._locate(self)

    @property
    def part(self) -> Part:
        """The part of its act that it is in."""
        return self._place.part

    @property
    def annex(self) -> str:
        """The label of its part; empty in the main text."""
        return self.part.label

    @property
    def path(self) -> DivisionPath:
        """The part and divisions that it is in, widest first."""
        return self._place.path

    @property
    def own_place(self) -> Place:
        """Where its own document puts it. The other records of its act may say more."""
        path = self.segment.passage_path[self.index]
        part = read_part(self.segment.passage_part[self.index])
        return Place(part, tuple(path.split("\n")) if path else ())

    @property
    def citation(self) -> str:
        """Like `Código Penal, art. 121`, or `Código Penal, art. 240 (revogado)`."""
        caveat = self.segment.passage_caveat[self.index]
        return f"{self.bare_citation} ({caveat})" if caveat else self.bare_citation

    @lazy
    def bare_citation(self) -> str:
        """Its citation, without saying whether it is in force."""
        title, part = self.act_title or self.document_id, self.part
        if part.kind is PartKind.NAMED:
            act = self.segment.metadata.act(self.document)
            title = "" if is_cited_alone(part, [title, *act.names], act.year) else title
        return format_citation(*cited_as(title, part), self.article)

    @property
    def status(self) -> str:
        """The value of a `LegalStatus`."""
        return self.segment.passage_status[self.index]

    @property
    def wording(self) -> Wording:
        if not (stored := self.segment.passage_wording[self.index]):
            return Wording()
        wording = Wording(*json.loads(stored))
        return wording._replace(struck=tuple((at, text) for at, text in wording.struck))

    @property
    def ocr(self) -> bool:
        """Whether some of its text was recognised in images."""
        return bool(self.segment.is_ocr.item(self.index))

    @property
    def revoked(self) -> bool:
        """Whether it is anything but in force."""
        return bool(self.segment.is_revoked.item(self.index))

    @property
    def note(self) -> str | None:
        """The note on why it is not in force."""
        return self.segment.passage_note[self.index] or None

    @property
    def document_id(self) -> str:
        return self._document.id

    @property
    def document_size(self) -> int:
        """How many passages its document has."""
        first, end = self.segment.document_bounds[self.document :][:2]
        return int(end - first)

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = _read_json(self.segment.document_fields[self.document])[0]
        return fields

    @property
    def source(self) -> str:
        return self._document.source

    @property
    def act_id(self) -> str:
        return self._document.act_id

    @property
    def copy_id(self) -> str:
        """What names this copy of its act alone: its document's id, or its records' act key."""
        act = self.act_id
        return act if act == self.document_id else act_key(self.source, act)

    @property
    def named_act(self) -> Act | None:
        """Its act, if that has a name like `Código Civil` beside its title."""
        return self._document.named_act

    @property
    def act_title(self) -> str:
        """Empty if its document has no title."""
        return self._document.act_title

    @property
    def date(self) -> str | None:
        """Its document's date, like `1993-06-21`."""
        return self._document.date
