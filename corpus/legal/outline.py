"""An act's outline: its parts, their articles, and the divisions that those are in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lexema.corpus.documents import MAIN_TEXT, Document, Part, PartKind
from lexema.corpus.legal.divisions import DivisionPath, enter
from lexema.corpus.legal.numbering import own_articles
from lexema.corpus.legal.parts import (
    CLOSING,
    PartHeading,
    approved_part,
    find_promulgation,
    find_title,
    is_code,
    part_path,
    unnamed_part,
    with_code,
)
from lexema.corpus.legal.quotations import Quotations
from lexema.corpus.legal.stated_labels import apply_markup
from lexema.corpus.legal.struck import Lines
from lexema.corpus.legal.summaries import without_summaries
from lexema.corpus.legal.unit_labels import Article, find_labels

_LONGEST_CLOSING = 8  # lines of a last article, a dateline and signatures


@dataclass(slots=True)
class Unit:
    """An article, or the opening of a part."""

    line: int
    anchor: str  # art-5, annex-i or annex-i-art-5
    article: str = ""  # its label
    part: Part = MAIN_TEXT
    path: DivisionPath = ()
    is_bare: bool = False  # nothing follows the article's label, so the next line is the epigraph
    division_lines: Sequence[int] = ()  # the labels of the divisions that it is the first of


@dataclass(slots=True)
class Step:
    """One of an act's own articles, or the end of its text, with the headings since the last."""

    article: Article | None = None
    divisions: dict[int, str] = field(default_factory=dict)  # by line
    annexes: list[PartHeading] = field(default_factory=list)


@dataclass(slots=True)
class _Stretch:
    """A part as it is found: where it opens, and each article with the divisions that it opens."""

    part: Part
    line: int | None = None  # None if it has no lines of its own above its first article
    articles: list[tuple[Article, dict[int, str]]] = field(default_factory=list)


def find_units(lines: Lines, document: Document) -> list[Unit]:
    """Return an act's articles and the openings of its parts, in order."""
    stretches = _Parts(lines).of(find_steps(lines, document))
    _mark_code(stretches, document.title)
    units = []
    for stretch in stretches:
        part, above = stretch.part, part_path(stretch.part)
        if stretch.line is not None:
            units.append(Unit(stretch.line, part.anchor or "code", "", part, above))
        prefix = f"{part.anchor}-art-" if part.anchor else "art-"
        top = stretch.line or 0
        divisions: DivisionPath = ()
        for article, opened in stretch.articles:
            if not article.number and article.is_inserted:  # a final provision is in no chapter
                divisions = ()
            if opened:
                divisions = enter(divisions, [each for n, each in opened.items() if n >= top])
            anchor, path = prefix + article.key, above + divisions
            place = part, path, article.is_bare, tuple(opened)
            units.append(Unit(article.line, anchor, article.label, *place))
    return units


def find_steps(text: Lines, document: Document) -> list[Step]:
    """Return a text's own articles, and then its end, without the headings that it only quotes."""
    lines, labels = text.outline, find_labels(text, document)
    if document.markup:
        labels = apply_markup(labels, lines, document)
    if len(labels.articles) > 1:
        labels = without_summaries(labels, lines)
    quotations = Quotations(lines)
    steps = [*map(Step, own_articles(labels, lines, quotations)), Step()]
    if not labels.divisions and not labels.annexes:
        return steps

    own = {step.article.line: step for step in steps if step.article}
    annexes = {each.line: each for each in labels.annexes}
    articles = {each.line for each in labels.articles if not each.is_doubtful}
    waiting, since = Step(), 0
    for line in sorted({*own, *articles, *annexes, *labels.divisions}):
        if step := own.get(line):
            step.divisions, step.annexes = waiting.divisions, waiting.annexes
            waiting, since = Step(), line
        elif line in articles:  # a quoted article takes the divisions above it along
            waiting.divisions = {}
        elif quotations.is_open(since, line) and quotations.closes_ahead(line):
            continue
        elif line in annexes:
            waiting.annexes.append(annexes[line])
        elif labels.divisions[line]:
            waiting.divisions[line] = labels.divisions[line]
    return [*steps[:-1], waiting]


class _Parts:
    """Shares an act's articles out among parts. A heading opens one, or a fresh numbering does."""

    def __init__(self, lines: Lines) -> None:
        self._lines, self._struck = lines.outline, lines.struck
        self._stretches = [_Stretch(MAIN_TEXT)]
        self._anchors: Counter[str] = Counter()
        self._previous: Article | None = None

    def of(self, steps: list[Step]) -> list[_Stretch]:
        for step in steps:
            article = step.article
            previous = self._previous
            if step.annexes or not article or (previous and 0 < article.number <= previous.last):
                self._open_parts(step)
            stretch = self._stretches[-1]
            # A memorandum only speaks of articles.
            if article and stretch.part.kind is not PartKind.MEMORANDUM:
                stretch.articles.append((article, step.divisions))
            self._previous = article
        return self._stretches

    def _open_parts(self, step: Step) -> None:
        article, previous = step.article, self._previous
        if not previous:  # above the first article, other headings are mentions or links
            for heading in step.annexes:
                if heading.is_stated or (article and _heads(heading, step, article)):
                    self._open(heading)
            return
        first, end = previous.line + 1, article.line if article else len(self._lines)
        goes_on = article is not None and article.number > previous.last > 0
        if not article and not step.annexes and end - first <= _LONGEST_CLOSING:
            return
        opened = len(self._stretches)
        if step.annexes:
            closing = self._closing(first, end) if goes_on else first
            # An annex numbers its articles afresh. If they go on, it was only mentioned.
            for heading in step.annexes:
                if heading.is_stated or heading.line >= closing:
                    self._open(heading)
        if len(self._stretches) > opened:
            return
        if article and (promulgation := find_promulgation(self._lines, first, end)):
            self._open(promulgation)
        elif article and article.is_first:
            self._restart(previous, article)
        elif not article:
            closing = self._closing(first, end)
            title = find_title(self._lines, closing, end)
            if last := title or find_promulgation(self._lines, first, end):
                self._open(last)

    def _restart(self, previous: Article, article: Article) -> None:
        """Open a part at a new article 1, unless it is another wording of the last one."""
        stretch, first, end = self._stretches[-1], previous.line + 1, article.line
        if not stretch.articles and stretch.part.kind is not PartKind.MEMORANDUM:
            return
        is_closed = self._closing(first, end) < end
        start = stretch.articles[0][0] if stretch.articles else previous
        if not is_closed and (start.line in self._struck) != (end in self._struck):
            return
        title = find_title(self._lines, first, end, start.rest)
        if title and (is_closed or not previous.is_first):
            self._open(title)
        elif stretch.part.kind is not PartKind.MEMORANDUM and (is_closed or previous.last > 1):
            approved = is_closed and len(self._stretches) == 1 and approved_part(start.rest)
            self._stretches.append(_Stretch(approved or unnamed_part(len(self._stretches) + 1)))

    def _open(self, heading: PartHeading) -> None:
        part, current = heading.part, self._stretches[-1]
        # Tables repeat their annex's label on each page.
        if part.label == current.part.label and not current.articles:
            return
        self._anchors[part.anchor] += 1
        if (times := self._anchors[part.anchor]) > 1:
            part = part._replace(anchor=f"{part.anchor}_{times}")
        self._stretches.append(_Stretch(part, heading.line))

    def _closing(self, first: int, end: int) -> int:
        """Return the first of these lines that closes a text, or else their end."""
        return next((n for n in range(first, end) if CLOSING.match(self._lines[n])), end)


def _heads(heading: PartHeading, step: Step, article: Article) -> bool:
    """Return whether a heading above a text's first article is that of a part with a name."""
    is_near = article.line - heading.line <= _LONGEST_CLOSING
    is_last = all(line < heading.line for line in step.divisions)
    return heading.part.kind is PartKind.NAMED and is_near and is_last


def _mark_code(stretches: list[_Stretch], act_title: str) -> None:
    """If a short act approves a code, make the code's articles the ones that it is known by."""
    if len(stretches) < 2:
        return
    main, approved = stretches[:2]
    if not 0 < len(main.articles) <= len(approved.articles):
        return
    part = approved.part
    is_named_so = part.kind is PartKind.UNNAMED and is_code(act_title)
    if is_named_so or is_code(part.label):
        main.part, approved.part = with_code(part, act_title)
