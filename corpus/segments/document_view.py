"""What all the passages of one document share."""

from dataclasses import dataclass

from lexema.corpus.legal.acts import Act
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support.attributes import lazy
from lexema.corpus.text.dates import iso_date


@dataclass(eq=False)
class DocumentView:
    """One document of a segment. Each attribute is read once, when it is first asked for."""

    segment: Segment
    index: int  # in the segment

    @lazy
    def id(self) -> str:
        return self.segment.document_id[self.index]

    @lazy
    def source(self) -> str:
        return self.segment.document_source[self.index]

    @lazy
    def date(self) -> str | None:
        return iso_date(self.segment.metadata.date.item(self.index))

    @lazy
    def act_id(self) -> str:
        return self.segment.document_act[self.index]

    @lazy
    def act_title(self) -> str:
        return self.segment.metadata.act_title[self.index]

    @lazy
    def named_act(self) -> Act | None:
        metadata = self.segment.metadata
        return metadata.act(self.index) if metadata.act_names[self.index] else None
