"""Reads SKOS thesauri, in RDF/XML, Turtle or N3."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lxml import etree
from rdflib import OWL, RDF, Graph, Literal
from rdflib.plugins.stores.memory import Memory
from rdflib.term import Node

from lexema.classifier.exchange import labels
from lexema.classifier.exchange.termbase import CONCEPT, Place, Row, Termbase
from lexema.classifier.terms.term import TermStatus
from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.xml_trees import parse
from lexema.corpus.store.decisions import Link

# The standard's namespace, its 2008 draft's, and that of labels as resources (SKOS-XL).
_PROPERTY = re.compile(r"http://www\.w3\.org/(?:2004/02/skos/core|2008/05/skos(?:-xl)?)#(\w+)")
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
_NOT_CONCEPTS = ("ConceptScheme", "Collection", "OrderedCollection")
_TYPE, _DEPRECATED = RDF.type, OWL.deprecated
Properties = dict[str, list[Node]]


class _Statements(Memory):
    """An rdflib store that keeps only SKOS statements, in a fraction of the usual memory."""

    def __init__(self) -> None:
        super().__init__()
        self.resources: dict[Node, Properties] = defaultdict(lambda: defaultdict(list))
        self.deprecated: set[Node] = set()

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, value = triple
        if quoted:
            return
        if name := _skos_name(value if predicate == _TYPE else predicate):
            self.resources[subject][name].append(value)
        elif predicate == _DEPRECATED and str(value).lower() in ("true", "1"):
            self.deprecated.add(subject)


def read_skos(data: bytes, lang: str, syntax: str) -> Termbase:
    statements = _parse(data, syntax)
    resources = statements.resources
    termbase, preferred, tags = Termbase(), {}, set()
    for subject in sorted(resources, key=str):
        own = resources[subject]
        if any(kind in own for kind in _NOT_CONCEPTS):
            continue
        texts: dict[str, str] = {}
        for kind in _LABELS:
            for literal in _literals(own[kind], resources):
                tags.add(literal.language)
                if labels.is_in_language(literal.language, lang) and literal.strip():
                    texts.setdefault(labels.tidy(literal), kind)
        if texts:
            first, *others = texts
            preferred[subject] = first
            is_deprecated = subject in statements.deprecated
            termbase.rows.extend(_rows(texts, own, is_deprecated, _local_name(subject)))
            termbase.links.extend(Link(first, "synonym", other) for other in others)
    if not termbase.rows:
        raise labels.no_labels(lang, tags)
    termbase.links.extend(_hierarchy(preferred, resources))
    return termbase


def _literals(texts: list[Node], resources: dict[Node, Properties]) -> list[Literal]:
    """Return the labels' literals. In SKOS-XL, a label is a resource that holds one."""
    values = []
    for label in texts:
        values += resources[label]["literalForm"] if label in resources else [label]
    return sorted((each for each in values if isinstance(each, Literal)), key=str)


def _hierarchy(preferred: dict[Node, str], resources: dict[Node, Properties]) -> Iterator[Link]:
    by_name = {_local_name(subject): term for subject, term in preferred.items()}

    def terms_of(targets: list[Node]) -> Iterator[str]:
        for target in targets:
            # Some publishers name a concept `lei` and point to it as `#lei`.
            is_dangling = target not in resources and "#" in str(target)
            term = by_name.get(_local_name(target)) if is_dangling else preferred.get(target)
            if term:
                yield term

    for subject, term in preferred.items():
        for broader in terms_of(resources[subject]["broader"]):
            yield Link(term, "broader", broader)
        for narrower in terms_of(resources[subject]["narrower"]):
            yield Link(narrower, "broader", term)


def _rows(texts: dict[str, str], own: Properties, is_deprecated: bool, name: str) -> list[Row]:
    noted = labels.noted_statuses(map(str, own["editorialNote"]))
    rows = []
    for term, kind in texts.items():
        status = noted.get(term)
        if is_deprecated and (kind == "prefLabel" or not status):
            status = TermStatus.REJECTED
        elif kind == "hiddenLabel" and not status:
            status = TermStatus.CANDIDATE  # often a misspelling, which is only there to be searched
        rows.append(Row(term, status, noted.get(term), Place(CONCEPT, name=name)))
    return rows


def _parse(data: bytes, syntax: str) -> _Statements:
    source = _plain_rdf(data) if syntax == "xml" else decode(data)
    statements = _Statements()
    try:
        Graph(statements).parse(data=source, format=syntax, publicID="file:///thesaurus")
    except Exception as error:  # rdflib's parsers fail with many kinds, assertions included.
        reason = labels.tidy(str(error).split(" at ^ in:")[0])[:200]
        raise InputError(_("not valid RDF: %(detail)s", detail=reason)) from error
    return statements


def _plain_rdf(data: bytes) -> bytes:
    """Return the XML without its DTD, and without the attributes that RDF/XML forbids."""
    root = parse(data, own_entities=True)
    for element in root.iter():
        is_literal = not len(element) and (element.text or "").strip()
        for name in list(element.attrib):
            if name == f"{{{RDF}}}id" or (is_literal and name != labels.XML_LANG):
                del element.attrib[name]
    return etree.tostring(root)


@lru_cache(maxsize=256)
def _skos_name(node: Node) -> str | None:
    match = _PROPERTY.fullmatch(str(node))
    return match[1] if match else None


def _local_name(node: Node) -> str:
    return re.split("[#/]", str(node))[-1]
