"""Term extraction from texts that are in no collection: `extract`, `learn_terms` and `evaluate`.

The modules that load Whoosh are imported only by the calls that need them.
"""

import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import islice
from typing import Any

from lexema.arguments import listed
from lexema.classifier.in_memory import classify
from lexema.classifier.terms.term import METHODS, VALIDATED, Term, TermStatus, check_method
from lexema.classifier.validation import evaluation
from lexema.corpus.errors import UsageError
from lexema.corpus.segments.language_check import language_warnings
from lexema.corpus.support.workers import Progress, no_progress, open_workers
from lexema.corpus.text.language import DEFAULT_LANGUAGE, load_language
from lexema.extractor.from_texts import Texts, analyse_texts, require_documents
from lexema.extractor.senta.raw_text import written_terms


def extract(
    texts: Texts,
    *,
    lang: str = DEFAULT_LANGUAGE,
    method: str = "ranked",
    limit: int = 0,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    warn: Callable[[list[str]], None] | None = None,
) -> list[Term]:
    """Return the term candidates in some texts, best first. A `limit` of 0 means all.

    `ranked` scores them as a collection does, and gives `warn` any warnings on the texts.
    `senta` gives the paper's answer on the text as written, scored by Mutual Expectation.
    With the address of a Dask `scheduler`, its cluster does the work.
    """
    if method not in METHODS or limit < 0:
        raise UsageError(f"The method is {' or '.join(METHODS)}, and the limit is 0 or more.")
    language = load_language(lang)
    with ExitStack() as stack:
        cluster = None
        if scheduler is not None:
            from lexema.derived.cluster import open_cluster

            cluster = stack.enter_context(open_cluster(scheduler))
        if method == "senta":
            written = [document.text for document in require_documents(texts)]
            with open_workers(sum(map(len, written)), progress, pool=cluster) as workers:
                found = written_terms(written, workers)
                return [Term(*row) for row in islice(found, limit or None)]
        corpus, candidates = analyse_texts(texts, language, progress, cluster)
    if warn:
        revoked = len(corpus.rank) - int(corpus.is_unrevoked.sum())
        left_out = [f"Revoked passages give no terms. Left out: {revoked:,}."] * bool(revoked)
        warn([*language_warnings(corpus), *left_out])
    return list(islice(classify(corpus, candidates, {}).terms(set(TermStatus)), limit or None))


def learn_terms(source: Any, *fields: str, lang: str = DEFAULT_LANGUAGE) -> list[Term]:
    """Return the validated terms of some texts, or of a Whoosh index's `fields`, best first."""
    if hasattr(source, "reader") != bool(fields):
        raise UsageError('Give texts alone, or an index and its fields: `learn_terms(ix, "text")`.')
    if fields:
        from lexema.indexer.term_changes import stored_texts

        source = [text for field in fields for text in stored_texts(source, field)]
    corpus, candidates = analyse_texts(source, load_language(lang))
    for warning in language_warnings(corpus):
        warnings.warn(warning.replace("--lang ", "lang="), stacklevel=2)
    return list(classify(corpus, candidates, {}).terms(VALIDATED))


def evaluate(
    terms: Iterable[str] | str,
    texts: Texts,
    *,
    lang: str = DEFAULT_LANGUAGE,
    method: str = "ranked",
    progress: Progress = no_progress,
    warn: Callable[[list[str]], None] | None = None,
) -> evaluation.Evaluation:
    """Score what `extract` gives for `texts` against `terms`, which are known to be right."""
    check_method(method)
    documents = require_documents(texts)
    corpus, candidates = analyse_texts(documents, load_language(lang), progress)
    if warn:
        warn(language_warnings(corpus))
    reference = evaluation.find_reference(listed(terms), corpus)
    if method == "senta":
        written = [each.term for each in extract(documents, method=method, progress=progress)]
        places = evaluation.places_in_texts(reference, written, corpus.language)
    else:
        places = classify(corpus, candidates, {}).places(reference.tokens, method)
    return evaluation.score_ranking(reference, places)
