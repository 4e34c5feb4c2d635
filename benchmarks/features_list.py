"""Each feature as its user calls it, through each interface that it has."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from benchmarks.features_inputs import WORD, Inputs
from benchmarks.features_interfaces import Command, Feature, Site, get, tool
from benchmarks.features_reading import reading_features
from lexema import Collection
from lexema.classifier.terms.term import TermStatus
from lexema.review import Review
from lexema.web.pages.search_url import FACETS

COMMON_WORD, MISSPELT, BEGUN = "lei", "extradissão", "contr"
TERM, RARE_PHRASE, COMMON_PHRASE = "crime militar", "legítima defesa", "de que"
QUESTION = "quanto tempo tenho para devolver um produto com defeito?"
NEW_TEXT = {"name": "Nota", "text": "O prazo conta-se em dias úteis."}
NEW_TITLE = "Lei mais longa"
BATCH = 20
EXPORT_FORMATS = ("txt", "csv", "xlsx", "tbx", "ttl", "solr")


def list_features(inputs: Inputs, term_file: Path) -> list[Feature]:
    """In the order of use: those after the import bear its thousands of decisions."""
    return [
        *_searching(inputs),
        *reading_features(inputs),
        *_deciding(term_file),
        *_studying(inputs),
        *_exporting(inputs),
        *_keeping(inputs),
    ]


def _search(name: str, query: str, facet: tuple[str, ...] = ()) -> Feature:
    return Feature(
        name,
        lambda c: c.search(query, facet=facet),
        Command("search", query, *(f"--facet={each}" for each in facet)),
        get("api/search", q=query, facet=facet),
        get("", q=query),
        None if facet else tool("search", query=query),
    )


def _completion(name: str, text: str) -> Feature:
    return Feature(
        name,
        lambda c: c.complete(text),
        Command("complete", text),
        get("api/complete", q=text),
        get("complete", q=text),
    )


def _searching(inputs: Inputs) -> Iterator[Feature]:
    yield Feature("Home page", page=get(""))
    yield _completion("Complete one letter", BEGUN[0])
    yield _completion("Complete a second word", TERM[:-4])
    yield Feature(
        "Suggest", lambda c: c.suggest(WORD), Command("suggest", WORD), get("api/suggest", q=WORD)
    )
    yield _search("Search with four facets", COMMON_WORD, FACETS)
    yield _search("Correct a misspelling", MISSPELT)
    yield _search("Ask a question", QUESTION)
    yield _search("Cite an article by its act's name", inputs.citation)
    yield _search("Search for a defined term", inputs.defined)
    yield Feature(
        "Fold and explain the hits",
        lambda c: c.search(COMMON_WORD, fold=True, explain=True),
        Command("search", COMMON_WORD, "--fold", "--explain"),
        get("api/search", q=COMMON_WORD, fold=1, explain=1),
    )
    yield Feature(
        "List all of a filter's values",
        lambda c: c.search(COMMON_WORD, facet="act", facet_limit=0),
        page=get("filter/act", q=COMMON_WORD),
    )
    yield Feature("Help", None, Command("--help"), get("api/openapi.json"), get("help"))
    yield Feature("Sign in", page=Site.sign_in)
    yield Feature(
        f"Export the hits of `{WORD}`",
        lambda c: b"".join(c.export_hits(WORD, "csv")),
        Command("search", WORD, "--export=hits.csv"),
        get("api/search", q=WORD, limit=0),
        get("export.csv", q=WORD),
    )
    yield Feature(
        "Export them as `xlsx`",
        lambda c: b"".join(c.export_hits(WORD, "xlsx")),
        Command("search", WORD, "--export=hits.xlsx"),
        page=get("export.xlsx", q=WORD),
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
        page=get("workbench/"),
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
        get("api/terms/show", term=phrase),
        get("term", t=phrase),
    )


def _studying(inputs: Inputs) -> Iterator[Feature]:
    yield _concordance(f"Concordance of `{TERM}`", TERM)
    yield _concordance(f"Concordance of `{COMMON_PHRASE}`", COMMON_PHRASE)
    yield _concordance("Definitions and uses of a term", inputs.defined)
    yield Feature(
        "List terms",
        lambda c: c.terms.list(limit=50),
        Command("terms", "list"),
        get("api/terms"),
        get("terms"),
    )
    yield Feature(
        "List the longest act's terms",
        lambda c: c.terms.list(limit=50, act=inputs.act),
        Command("terms", "list", "--act", inputs.act),
        get("api/terms", act=inputs.act),
        get("terms", act=inputs.act),
    )
    yield Feature(
        f"List the terms of the hits of `{WORD}`",
        lambda c: c.terms.list(limit=50, query=WORD),
        Command("terms", "list", "--query", WORD),
        get("api/terms", q=WORD),
        get("terms", hits=WORD),
    )
    yield Feature(
        "Filter the candidates",
        lambda c: c.terms.table(WORD),
        page=get("workbench/candidates", q=WORD),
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
            page=get(f"workbench/{page}"),
        )
    yield Feature("New terms", lambda c: c.terms.new(), Command("terms", "new"))


def _exporting(inputs: Inputs) -> Iterator[Feature]:
    yield Feature(
        "Export the longest act's glossary",
        lambda c: c.terms.export(format="xlsx", act=inputs.act),
        Command("terms", "export", "glossary.xlsx", "--act", inputs.act),
        get("api/terms/export", format="xlsx", act=inputs.act),
        get("terms.xlsx", act=inputs.act),
    )
    for kind in EXPORT_FORMATS:
        yield Feature(
            f"Export terms as `{kind}`",
            lambda c, kind=kind: c.terms.export(format=kind),
            Command("terms", "export", "-", f"--format={kind}"),
            page=get("workbench/export", format=kind),
        )


def _dismissal(repealed: str) -> Feature:
    return Feature(
        "Dismiss a repeal",
        lambda c: c.repeals.dismiss(repealed),
        Command("repeals", "dismiss", repealed),
        lambda site: site.send("POST", "api/repeals/dismiss", {"ids": [repealed]}),
        lambda site: site.submit("workbench/repeals", id=repealed, status="dismissed", by=""),
        is_decision=True,
    )


def _keeping(inputs: Inputs) -> Iterator[Feature]:
    document, act = inputs.document, quote(inputs.act)
    yield Feature("Status", lambda c: c.status(), Command("status"), get("api/status"))
    yield Feature("List the texts", lambda c: c.texts.list(), page=get("workbench/texts"))
    yield Feature("Back up", lambda c: c.backup(c.folder / "backup"), Command("backup", "backup"))
    yield Feature("Check the files", lambda c: c.check(), Command("status", "--check"))
    if inputs.repealed:
        yield _dismissal(inputs.repealed)
    # Last, since the server goes on to index. The `reindex` benchmark times that.
    yield Feature(
        "Store a new text",
        lambda c: c.texts.add(*NEW_TEXT.values()),
        route=lambda site: site.send("POST", "api/documents?wait=false", NEW_TEXT),
        page=lambda site: site.submit("workbench/texts/add", **NEW_TEXT),
        is_single=True,
    )
    yield Feature("Follow the indexing", page=get("workbench/progress"))
    yield Feature(
        "Correct an act meanwhile",
        lambda c: c.corrections.record(inputs.act, title=NEW_TITLE),
        route=lambda site: site.send(
            "POST", f"api/corrections?wait=false&act={act}", {"title": NEW_TITLE}
        ),
        page=lambda site: site.submit(f"workbench/acts/correct?act={act}", title=NEW_TITLE),
        is_single=True,
    )
    yield Feature(
        "Delete a text meanwhile",
        lambda c: c.texts.delete([document]),
        route=lambda site: site.send("DELETE", f"api/documents?wait=false&id={quote(document)}"),
        page=lambda site: site.submit("workbench/texts", id=document, action="delete"),
        is_single=True,
    )
