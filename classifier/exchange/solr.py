"""The synonyms file of Solr, which Elasticsearch and OpenSearch read too."""

import re

from lexema.classifier.exchange.termbase import Termbase
from lexema.classifier.terms.term import TermStatus

_HEADER = "# Each line lists equivalents: a term's forms, its one-word token and its synonyms.\n"
# Lucene's parser splits at `=>` and at commas, and skips a line that starts with `#`.
_SPECIAL = re.compile(r"[\\,=#]")


def write_synonyms(termbase: Termbase) -> bytes:
    """Write lists of equivalents. A `=>` mapping would drop a term's own words from the index."""
    lines = []
    for concept in termbase.concepts():
        terms = [row.term for row in concept.labels if row.status != TermStatus.REJECTED]
        forms = (form for term in terms for form in (term, *termbase.forms.get(term, ())))
        # The format cannot say "any word", so gapped terms are left out.
        distinct = dict.fromkeys(form.lower() for form in forms if "_" not in form.split())
        if len(distinct) > 1:
            lines.append(", ".join(_SPECIAL.sub(r"\\\g<0>", form) for form in distinct) + "\n")
    return "".join([_HEADER, *lines]).encode()
