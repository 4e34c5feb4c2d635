"""Finds a segment's definitions, and reads what each one defines as a term."""

import numpy as np

from lexema.classifier.terms.definition_table import DefinedTerms
from lexema.classifier.terms.term import read_terms
from lexema.corpus.definitions.definition_reading import find_definitions
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.language import Language


def defined_terms(segment: Segment, language: Language) -> DefinedTerms:
    definitions = find_definitions(segment)
    parsed = read_terms(definitions.term, language)
    max_separator = np.array([each.max_separator for each in parsed], np.uint8)
    return DefinedTerms(definitions, Strings.of(each.token for each in parsed), max_separator)
