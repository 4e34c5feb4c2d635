"""Commands that search."""

from typing import TYPE_CHECKING

import click

from lexema.cli.options import collection_option, json_option, limit_option, open_collection
from lexema.cli.output import counted, inert, print_json, print_table, width
from lexema.search.results import marked_pieces

if TYPE_CHECKING:
    from lexema.search.results import Hit, Page


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--refine", metavar="TERM", multiple=True, help="Keep only hits with this term.")
@click.option("--filter", "filters", metavar="FIELD=VALUE", multiple=True, help="Keep only these.")
@limit_option(10)
@click.option("--page", metavar="N", type=click.IntRange(min=1), default=1, help="Which page.")
@collection_option
@json_option
def search(
    query: tuple[str, ...],
    refine: tuple[str, ...],
    filters: tuple[str, ...],
    limit: int,
    page: int,
    as_json: bool,
) -> None:
    """Find passages, and the terms to refine the search by.

    \b
    lexema search crime
    lexema search crime --refine "crime militar"
    lexema search '"justa causa" aviso'
    """
    collection = open_collection()
    result = collection.search(
        " ".join(query), refine=refine, filter=filters, limit=limit, page=page
    )
    if as_json:
        print_json(result)
    else:
        _print_page(result, refine, first=(page - 1) * limit + 1)


@click.command()
@click.argument("word", nargs=-1, required=True)
@limit_option(10)
@collection_option
@json_option
def suggest(word: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List the terms offered to whoever searches a word.

    \b
    lexema suggest contrato --limit 20
    """
    suggestions = open_collection().suggest(" ".join(word), limit=limit)
    if as_json:
        print_json(suggestions)
    else:
        print_table(["Term", "Passages"], ((each.term, each.count) for each in suggestions))


def _print_page(page: "Page", refine: tuple[str, ...], first: int) -> None:
    refined = "".join(f", refined by {term}" for term in refine)
    paging = f" (page {page.page} of {page.pages:,})" if page.pages > 1 or page.page > 1 else ""
    click.secho(
        inert(f"{counted(page.total, 'passage')} for {page.read_as}{refined}{paging}"), bold=True
    )
    for number, hit in enumerate(page.hits, first):
        _print_hit(number, hit)
    if page.suggestions:
        click.echo()
        print_table(
            ["Refine by", "Passages"], ((each.term, each.count) for each in page.suggestions)
        )


def _print_hit(number: int, hit: "Hit") -> None:
    snippet = "".join(
        click.style(piece, fg="yellow", bold=True) if is_marked else piece
        for piece, is_marked in marked_pieces(inert(hit.snippet), hit.marks)
    )
    click.echo(f"\n{number:>2}. {click.style(inert(hit.title or hit.id), fg='cyan', bold=True)}")
    click.echo(click.wrap_text(snippet, width(), "    ", "    "))
    click.secho(f"    {inert(hit.id)}", dim=True)
