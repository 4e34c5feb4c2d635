"""Writes SKOS as Turtle or RDF/XML. A graph in rdflib would take many times as long."""

import json
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from lxml import etree

from lexema.classifier.exchange import labels
from lexema.classifier.exchange.termbase import Termbase
from lexema.classifier.terms.term import TermStatus

BASE = "urn:lexema:"
NAMESPACES = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
BOOLEAN = "http://www.w3.org/2001/XMLSchema#boolean"


class Label(NamedTuple):
    text: str
    lang: str


class Resource(NamedTuple):
    address: str
    kind: str
    properties: list[tuple[str, Label | str | bool]]  # a string is another resource's address


def write_skos(termbase: Termbase, lang: str, syntax: str) -> bytes:
    resources = _resources(termbase, lang)
    # Turtle is also valid N3.
    return _rdf_xml(resources) if syntax == "xml" else "".join(_turtle(resources)).encode()


def _resources(termbase: Termbase, lang: str) -> list[Resource]:
    concepts, scheme = termbase.concepts(), Resource(f"{BASE}terms", "skos:ConceptScheme", [])
    addresses = (f"{BASE}term:{quote(each.labels[0].term, safe='')}" for each in concepts)
    resources = [Resource(each, "skos:Concept", []) for each in addresses]
    for (address, _, properties), concept in zip(resources, concepts, strict=True):
        properties.append(("skos:inScheme", scheme.address))
        if concept.labels[0].status == TermStatus.REJECTED:
            properties.append(("owl:deprecated", True))
        for index, row in enumerate(concept.labels):
            term, note = map(labels.xml_text, (row.term, labels.export_note(row)))
            properties.append(("skos:altLabel" if index else "skos:prefLabel", Label(term, lang)))
            properties.append(("skos:editorialNote", Label(note, "en")))
        for other in concept.broader:
            properties.append(("skos:broader", resources[other].address))
            resources[other].properties.append(("skos:narrower", address))
    return [scheme, *resources]


def _turtle(resources: list[Resource]) -> Iterator[str]:
    # A string in JSON is one in Turtle too.
    quoted = json.JSONEncoder(ensure_ascii=False).encode
    yield from (f"@prefix {prefix}: <{address}> .\n" for prefix, address in NAMESPACES.items())
    for address, kind, properties in resources:
        yield f"\n<{address}> a {kind}"
        for name, value in properties:
            if isinstance(value, Label):
                yield f" ;\n    {name} {quoted(value.text)}@{value.lang}"
            elif isinstance(value, str):
                yield f" ;\n    {name} <{value}>"
            else:
                yield f" ;\n    {name} {quoted(value)}"
        yield " .\n"


def _rdf_xml(resources: list[Resource]) -> bytes:
    root = etree.Element(_expanded("rdf:RDF"), nsmap=NAMESPACES)
    for address, kind, properties in resources:
        node = etree.SubElement(root, _expanded(kind), {_expanded("rdf:about"): address})
        for name, value in properties:
            child = etree.SubElement(node, _expanded(name))
            if isinstance(value, Label):
                child.set(labels.XML_LANG, value.lang)
                child.text = value.text
            elif isinstance(value, str):
                child.set(_expanded("rdf:resource"), value)
            else:
                child.set(_expanded("rdf:datatype"), BOOLEAN)
                child.text = json.dumps(value)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _expanded(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"
