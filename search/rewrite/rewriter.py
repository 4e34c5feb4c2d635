"""What a query means in one collection: how it is read, and what the user is told about that."""

import re
from dataclasses import dataclass, field, replace

from lexema.corpus.messages import _
from lexema.corpus.segments.segment import Zone
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.dates import UNDATED
from lexema.search.matching.matcher import Matcher
from lexema.search.query.citations import CitationReader
from lexema.search.query.filters import Fields
from lexema.search.query.lexer import OPERATORS
from lexema.search.query.nodes import (
    And,
    Citation,
    Dated,
    Node,
    Or,
    Phrase,
    all_of,
    articles_and_acts,
    conditions,
    phrases,
    relaxed,
    wanted,
)
from lexema.search.query.parser import Parser, Reading
from lexema.search.query.query_words import phrase_of, read_query_words
from lexema.search.results import Acronym, Note
from lexema.search.rewrite.acronyms import find_acronym
from lexema.search.rewrite.synonyms import with_synonyms
from lexema.search.state.searchable import Searchable

MOST_ACRONYMS = 3
MOST_NAME_WORDS = 12  # in what an acronym stands for
MOST_CORRECTIONS = 5
PROSE = _(
    "Read as prose: E, OU, NÃO and long quotations are plain words. AND, OR and NOT still work."
)


@dataclass
class Rewriter:
    state: Searchable
    matcher: Matcher
    notes: list[Note] = field(default_factory=list)
    is_partial: bool = False
    as_typed: Node = field(init=False)  # without what was added to it
    _acronyms: list[Acronym] = field(default_factory=list)
    _name: Phrase | None = None  # whose acronym has yet to be looked for

    @property
    def acronyms(self) -> list[Acronym]:
        """Those in the query; or, if the query is a name, its acronym."""
        name, self._name = self._name, None
        if name and (acronym := find_acronym(self.matcher, name)):
            self._acronyms.append(acronym)
        return self._acronyms

    def interpret(self, query: str, any_word: bool) -> Reading:
        """The reading depends on the query alone, so refining or filtering never changes it."""
        corpus, budget = self.state.corpus, self.matcher.budget
        citations = CitationReader(corpus.language, self.state.aliases, budget)
        parser = Parser(corpus.language, Fields(corpus, budget), citations, budget)
        query = clean(query)
        reading = parser.read(query)
        self.as_typed = reading.node
        has_syntax = reading.is_demoted or not reading.is_plain
        if query.isupper() and has_syntax and (heading := self._heading(query)):
            self.notes.append(
                Note("phrase", _("The capitals match as a phrase, so were read as one."))
            )
            return heading
        self.notes += [Note("repaired", each) for each in reading.repairs]
        if reading.is_demoted:
            self.notes.append(Note("prose", PROSE))
        node = self._with_partial_act_name(reading.node)
        node = self._with_acronyms(with_synonyms(node, reading, self.state, self.matcher))
        self._check_articles(node)
        self._check_years(node)

        if any_word or (reading.is_plain and not len(self.matcher.passages(node))):
            wider = relaxed(node)
            self.is_partial = wider != node and (
                any_word or bool(self.matcher.matches(wider).any())
            )
            if self.is_partial and not any_word:
                self.notes.append(
                    Note("partial", _("No passage has all the words; these have some."))
                )
            node = wider if self.is_partial else node
        return replace(reading, node=self._with_acronym_of_name(node, reading))

    def correction(self, query: str, node: Node) -> str | None:
        """The query with its unknown words replaced by the nearest known ones."""
        slots = dict.fromkeys(
            s for phrase in phrases(node) for s in phrase.slots if s.keys and s.form
        )
        unknown = [slot for slot in slots if not self.matcher.slot_weights(slot)]
        corrected = query = clean(query)
        for slot in unknown[:MOST_CORRECTIONS]:
            if meant := self.state.vocabulary.correction(slot.form, slot.keys[0]):
                corrected = re.sub(
                    rf"\b{re.escape(slot.form)}\b", meant.replace("\\", ""), corrected
                )
        return corrected if corrected != query else None

    def _heading(self, query: str) -> Reading | None:
        """A pasted heading, whose E, OU and NÃO are words."""
        words = read_query_words(query, self.state.corpus.language)
        has_operator = any(each.text in OPERATORS for each in words)
        if has_operator and '"' not in query and self.matcher.matches(phrase_of(words)).any():
            return Reading(phrase_of(words), [words], [], is_plain=True)
        return None

    def _with_partial_act_name(self, node: Node) -> Node:
        """In `art. 5 constituição`, the words beside the article are in its act's title."""
        parts = list(conditions(node))
        articles, acts = articles_and_acts(node)
        if len(articles) != 1 or acts:
            return node
        article = self.matcher.matches(articles[0].cited or articles[0])

        def as_name(part: Node) -> Node:
            if not isinstance(part, Phrase):
                return part
            in_title = replace(part, zones=(Zone.BORROWED, Zone.TITLE))
            return (
                Citation(part.text, part, in_title)
                if (self.matcher.matches(in_title) & article).any()
                else part
            )

        named = list(map(as_name, parts))
        if named == parts:
            return node
        # The year of `Constituição de 1988` need not be in the article's text.
        named = [self._as_year(part, articles[0]) for part in named]
        return all_of(named, isinstance(node, And) and node.is_implicit)

    def _as_year(self, part: Node, article: Citation) -> Node:
        if not isinstance(part, Phrase) or not re.fullmatch(r"(?:19|20)[0-9]{2}", str(part)):
            return part
        of_year = self.state.aliases.of_year(part.text)
        return Citation(part.text, part, all_of([of_year, article.cited or article]))

    def _check_articles(self, node: Node) -> None:
        articles, acts = articles_and_acts(node)
        if len(articles) == 1 and len(acts) == 1:
            both = all_of([each.cited for each in articles + acts if each.cited])
            if not self.matcher.matches(both).any():
                text = _(
                    "The collection does not have %(article)s of %(act)s; any hits are near matches.",
                    article=articles[0].text,
                    act=acts[0].text,
                )
                self.notes.append(Note("missing_article", text))

    def _check_years(self, node: Node) -> None:
        """Tell of an undated act that stands in for one cited with its year."""
        for part in wanted(node):
            cited = part.cited if isinstance(part, Citation) else None
            if not cited or not any(isinstance(each, Dated) for each in conditions(cited)):
                continue
            if (self.state.corpus.date[self.matcher.passages(cited)] == UNDATED).any():
                text = _(
                    "The act found for %(citation)s has no date, so it may be of another year.",
                    citation=str(part),
                )
                self.notes.append(Note("undated_act", text))

    def _with_acronyms(self, node: Node) -> Node:
        """An acronym also finds the name that the texts give it."""
        if isinstance(node, And | Or):
            return replace(node, parts=tuple(map(self._with_acronyms, node.parts)))
        slot = node.slots[0] if isinstance(node, Phrase) else None
        if (
            not isinstance(node, Phrase)
            or not slot
            or str(node) != slot.form
            or len(self._acronyms) >= MOST_ACRONYMS
        ):
            return node
        usual = self.state.vocabulary.usual_form(slot.keys[0])
        if not usual.isalpha() or usual.islower() or not (usual.isupper() or slot.form.isupper()):
            return node
        if not (acronym := find_acronym(self.matcher, node)):
            return node
        self._acronyms.append(acronym)
        return Or((node, phrase_of(read_query_words(acronym.name, self.state.corpus.language))))

    def _with_acronym_of_name(self, node: Node, reading: Reading) -> Node:
        """A name also finds its acronym. In quotes, it is only told of it."""
        name = reading.runs[0] if len(reading.runs) == 1 else []
        if self._acronyms or self.is_partial or not 2 <= len(name) <= MOST_NAME_WORDS:
            return node
        self._name = phrase_of(name)
        if not (reading.is_plain and isinstance(node, And) and self.acronyms):
            return node
        short = read_query_words(self.acronyms[0].acronym, self.state.corpus.language)
        # One that is also a common word, as in "Plano de Ação Rural (PAR)", would find too much.
        is_word = self.state.vocabulary.usual_form(short[0].word.key).islower()
        return node if is_word else Or((node, phrase_of(short)))
