"""Commands that show a phrase in its context, and explain why terms rank as they do."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.concordance_output import print_lines
from lexema.cli.definition_output import print_definition
from lexema.cli.output import counted, inert, print_either, print_json, print_table
from lexema.cli.tab_completion import complete_term

if TYPE_CHECKING:
    from lexema.classifier.explain.explanation import Explanation, TreeRules
    from lexema.terminology.term_reports import TermReport

FORMS_SHOWN = 10
DEFINITIONS_SHOWN = 5
MEASURES = ("Mutual Expectation", "Dice", "Mutual information", "Log-likelihood", "C-value")


@options.command()
@click.argument("words", metavar="TERM", nargs=-1, required=True, shell_complete=complete_term)
@options.count("--lines", 10, "Concordance lines; 0 means all.")
@click.option(
    "--act",
    metavar="ACT",
    multiple=True,
    help="Take the lines from this act, and put its definitions first.",
)
def show(words: tuple[str, ...], lines: int, act: tuple[str, ...], as_json: bool) -> None:
    """Show the status, definitions, forms, measures and concordance of a phrase or defined word.

    \b
    lexema terms show "crime militar"
    lexema terms show "pena de _ anos" --lines 30
    """
    report = options.open_collection().terms.show(" ".join(words), lines=lines, act=act)
    print_either(as_json, report, lambda: _print_report(report))


def _print_report(report: "TermReport") -> None:
    score = f"score {report.score:.3f}" if report.extracted else "not extracted"
    term = click.style(inert(report.term), fg="cyan", bold=True)
    click.echo(f"{term}  ({report.status}, {score})")
    if not report.frequency:
        click.echo("It does not occur in the collection.")
        return
    occurrences = counted(report.frequency, "occurrence")
    click.echo(f"{occurrences} in {counted(report.passages, 'passage')}\n")
    _print_definitions(report)
    print_table(["Form", "Count"], ((each.form, each.count) for each in report.forms[:FORMS_SHOWN]))
    if len(report.forms) > FORMS_SHOWN:
        click.echo(f"and {len(report.forms) - FORMS_SHOWN:,} more; --json has all")
    click.echo()
    if report.measures:
        values = vars(report.measures).values()
        print_table(["Measure", "Value"], zip(MEASURES, values, strict=True))
        click.echo()
    print_lines(report.concordance)


def _print_definitions(report: "TermReport") -> None:
    for each in report.definitions[:DEFINITIONS_SHOWN]:
        print_definition(each)
        click.echo()
    if (more := len(report.definitions) - DEFINITIONS_SHOWN) > 0:
        click.echo(f"and {counted(more, 'more definition')}; --json has all\n")


@options.command()
@click.argument("words", metavar="[TERM]", nargs=-1, shell_complete=complete_term)
def explain(words: tuple[str, ...], as_json: bool) -> None:
    """Print the rules learned from decisions, or the evidence on one term.

    \b
    lexema terms explain
    lexema terms explain "crime militar"
    """
    terms = options.open_collection().terms
    if as_json:
        print_json(terms.explain(" ".join(words) if words else None))
    elif words:
        _print_explanation(terms.explain(" ".join(words)))
    else:
        _print_rules(terms.explain())


def _print_rules(rules: "TreeRules") -> None:
    if rules.tree and rules.tree.branches:
        title = f"Rules from {rules.accepted:,} accepted and {rules.rejected:,} rejected"
        _print_section(f"{title} candidates", rules.tree.lines(), gap="")
    else:
        click.echo(f"{rules.note} Decide more with: lexema terms review")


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
