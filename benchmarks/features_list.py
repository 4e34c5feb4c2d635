"""Each feature as its user calls it, through each interface that it has."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from benchmarks.features_interfaces import Command, Site
from lexema import Collection
from lexema.classifier.terms.term import TermStatus
from lexema.review import Review
from lexema.search.results import Hit
from lexema.web.pages.search_url import FACETS

WORD, COMMON_WORD, MISSPELT, BEGUN = "crime", "lei", "extradissão", "contr"
TERM, RARE_PHRASE, COMMON_PHRASE = "crime militar", "legítima defesa", "de que"
NEW_TEXT = {"name": "Nota", "text": "O prazo conta-se em dias úteis."}
BATCH = 20
EXPORT_FORMATS = ("txt", "csv", "tsv", "xlsx", "tbx", "ttl", "rdf", "solr")


class Feature(NamedTuple):
    name: str
    python: Callable[[Collection], object] | None = None
    command: Command | None = None
    route: Callable[[Site], object] | None = None
    page: Callable[[Site], object] | None = None
    is_decision: bool = False  # so it is made once, and a server goes on to learn from it
    is_single: bool = False  # a second call would not do the same work


def list_features(hit: Hit, term_file: Path) -> list[Feature]:
    """In the order of use: those after the import bear its thousands of decisions."""
    return [
        *_searching(hit.id),
        *_deciding(term_file),
        *_studying(),
        *_exporting(),
        *_keeping(hit.document),
    ]


def _get(path: str, **parameters: object) -> Callable[[Site], object]:
    return lambda site: site.get(path, **parameters)


def _search(name: str, query: str, facet: tuple[str, ...] = ()) -> Feature:
    return Feature(
        name,
        lambda c: c.search(query, facet=facet),
        Command("search", query, *(f"--facet={each}" for each in facet)),
        _get("api/search", q=query, facet=facet),
        _get("", q=query),
    )


def _completion(name: str, text: str) -> Feature:
    return Feature(
        name,
        lambda c: c.complete(text),
        Command("complete", text),
        _get("api/complete", q=text),
        _get("complete", q=text),
    )


def _searching(article: str) -> Iterator[Feature]:
    yield Feature("Home page", page=_get(""))
    yield _completion("Complete one letter", BEGUN[0])
    yield _completion("Complete a second word", TERM[:-4])
    yield Feature(
        "Suggest", lambda c: c.suggest(WORD), Command("suggest", WORD), _get("api/suggest", q=WORD)
    )
    yield _search("Search with four facets", COMMON_WORD, FACETS)
    yield _search("Correct a misspelling", MISSPELT)
    yield Feature(
        "Show an article",
        lambda c: c.show(article),
        Command("show", article),
        _get("api/documents", id=article),
        _get("read", id=article, q=WORD),
    )
    yield Feature("Help", None, Command("--help"), _get("api/openapi.json"), _get("help"))
    yield Feature("Sign in", page=Site.sign_in)
    yield Feature(
        f"Export the hits of `{WORD}`",
        lambda c: b"".join(c.export_hits(WORD, "csv")),
        Command("search", WORD, "--export=hits.csv"),
        _get("api/search", q=WORD, limit=0),
        _get("export.csv", q=WORD),
    )


def _decision(name: str, verb: str, action: str) -> Feature:
    return Feature(
        name,
        lambda c: getattr(c.terms, verb)(RARE_PHRASE),
        Command("terms", verb, RARE_PHRASE),
        lambda site: site.send("POST", f"api/terms/{verb}", {"terms": [RARE_PHRASE]}),
        lambda site: site.submit("workbench/candidates", term=RARE_PHRASE, action=action),
        is_decision=True,
    )


def _deciding(term_file: Path) -> Iterator[Feature]:
    yield Feature(
        "Open the review queue",
        lambda c: c.terms.queue(BATCH),
        Command("terms", "review", keys="q"),
        page=_get("workbench/"),
    )
    yield Feature(
        f"Review {BATCH} terms, and relearn",
        _review,
        Command("terms", "review", keys="ar" * (BATCH // 2)),
        page=_review_on_page,
        is_decision=True,
    )
    yield Feature(
        "Import EuroVoc",
        lambda c: c.terms.import_file(term_file),
        Command("terms", "import", str(term_file)),
        page=lambda site: site.submit("workbench/exchange", file=term_file),
        is_decision=True,
    )
    yield _decision("Reject a term", "reject", "reject")
    yield _decision("Accept it", "accept", "accept")
    yield _decision("Undo", "undo", "withdraw")
    yield _completion("Complete, after a decision", BEGUN)._replace(is_single=True)


def _review(collection: Collection) -> None:
    with Review(collection.terms, batch=BATCH) as sitting:
        for status in [TermStatus.ACCEPTED, TermStatus.REJECTED] * (BATCH // 2):
            sitting.decide(status)


def _review_on_page(site: Site) -> None:
    """It starts from the page that the feature before it left open."""
    for action in ["accept", "reject"] * (BATCH // 2):
        site.submit("workbench/", term=site.field("term"), action=action)


def _concordance(name: str, phrase: str) -> Feature:
    return Feature(
        name,
        lambda c: c.terms.show(phrase),
        Command("terms", "show", phrase),
        _get("api/terms/show", term=phrase),
        _get("term", t=phrase),
    )


def _studying() -> Iterator[Feature]:
    yield _concordance(f"Concordance of `{TERM}`", TERM)
    yield _concordance(f"Concordance of `{COMMON_PHRASE}`", COMMON_PHRASE)
    yield Feature(
        "List terms",
        lambda c: c.terms.list(limit=50),
        Command("terms", "list"),
        _get("api/terms"),
        _get("terms"),
    )
    yield Feature(
        "Filter the candidates",
        lambda c: c.terms.table(WORD),
        page=_get("workbench/candidates", q=WORD),
    )
    yield Feature(
        "Explain a term", lambda c: c.terms.explain(TERM), Command("terms", "explain", TERM)
    )
    for name, verb, page in (
        ("Show the tree", "explain", "tree"),
        ("History of decisions", "history", "history"),
        ("Changes", "changes", "updates"),
    ):
        yield Feature(
            name,
            lambda c, verb=verb: getattr(c.terms, verb)(),
            Command("terms", verb),
            page=_get(f"workbench/{page}"),
        )


def _exporting() -> Iterator[Feature]:
    for kind in EXPORT_FORMATS:
        yield Feature(
            f"Export terms as `{kind}`",
            lambda c, kind=kind: c.terms.export(format=kind),
            Command("terms", "export", "-", f"--format={kind}"),
            page=_get("workbench/export", format=kind),
        )


def _keeping(document: str) -> Iterator[Feature]:
    yield Feature("Status", lambda c: c.status(), Command("status"), _get("api/status"))
    yield Feature("List the texts", lambda c: c.texts.list(), page=_get("workbench/texts"))
    yield Feature("Back up", lambda c: c.backup(c.folder / "backup"), Command("backup", "backup"))
    # Last, since the server goes on to index. The `reindex` benchmark times that.
    yield Feature(
        "Store a new text",
        lambda c: c.texts.add(*NEW_TEXT.values()),
        route=lambda site: site.send("POST", "api/documents?wait=false", NEW_TEXT),
        page=lambda site: site.submit("workbench/texts/add", **NEW_TEXT),
        is_single=True,
    )
    yield Feature("Follow the indexing", page=_get("workbench/progress"))
    yield Feature(
        "Delete a text meanwhile",
        lambda c: c.texts.delete([document]),
        route=lambda site: site.send("DELETE", f"api/documents?wait=false&id={quote(document)}"),
        page=lambda site: site.submit("workbench/texts", id=document, action="delete"),
        is_single=True,
    )
