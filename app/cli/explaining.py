"""The command that says why terms rank as they do."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from lexema.cli.completion import complete_term
from lexema.cli.options import collection_option, json_option, open_collection
from lexema.cli.output import counted, inert, print_json

if TYPE_CHECKING:
    from lexema.classifier.explanation import Definition, Explanation


@click.command()
@click.argument("words", metavar="[TERM]", nargs=-1, shell_complete=complete_term)
@collection_option
@json_option
def explain(words: tuple[str, ...], as_json: bool) -> None:
    """Print the rules learned from decisions, or the evidence on one term.

    \b
    lexema terms explain
    lexema terms explain "crime militar"
    """
    terms = open_collection().terms
    if as_json:
        print_json(terms.explain(" ".join(words) if words else None))
    elif words:
        _print_explanation(terms.explain(" ".join(words)))
    else:
        _print_definition(terms.explain())


def _print_definition(definition: "Definition") -> None:
    if definition.tree and definition.tree.branches:
        title = f"Rules from {definition.accepted:,} accepted and {definition.rejected:,} rejected"
        _print_section(f"{title} candidates", definition.tree.lines(), gap="")
    else:
        click.echo(f"{definition.note} Decide more with: lexema terms review")


def _print_explanation(found: "Explanation") -> None:
    facts = [f"{found.status}, {counted(found.frequency, 'occurrence')}, score {found.score:.3f}"]
    if found.unaided_score is not None and abs(found.unaided_score - found.score) >= 0.0005:
        facts[0] += f" ({found.unaided_score:.3f} before any decision)"
    if found.fault:
        facts.append(f"The classifier rules it out. {found.fault_sentence()}")
    _print_section(found.term, facts, gap="")
    for title, reasons in ("For", found.reasons_for), ("Against", found.reasons_against):
        _print_section(title, (f"{each.effect:+.2f}  {each.reason}" for each in reasons))
    if head := found.head:
        _print_section(
            f"Its head, “{head.word}” ({counted(head.frequency, 'occurrence')})",
            [f"{each.share:5.1%}  {each.wording}" for each in head.contexts]
            or ["No verb or noun was found to govern it."],
        )
        steps = [step.condition for step in found.path]
        ending = f"so: {found.path[-1].outcome()}" if found.path else found.note
        _print_section("In the tree", [*steps, ending])


def _print_section(title: str, lines: Iterable[str], gap: str = "\n") -> None:
    if body := "\n".join(f"  {inert(line)}" for line in lines):
        click.echo(f"{gap}{click.style(inert(title), bold=True)}\n{body}")
