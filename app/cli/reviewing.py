"""Commands that show terms in their context."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from lexema.cli.options import collection_option, json_option, method_option, open_collection
from lexema.cli.output import counted, inert, print_json, print_table, width
from lexema.corpus.errors import UsageError

if TYPE_CHECKING:
    from lexema.review import Review
    from lexema.search.lines import Line
    from lexema.term_reports import QueuedTerm, TermReport

FORMS_SHOWN = 10
SOURCE_WIDTH = 22
PROMPT = "[a]ccept  [r]eject  [s]kip  [u]ndo  [q]uit  [?] "
KEYS = """\
a  accept: the term is indexed and offered in searches
r  reject: it is kept out of them
s  skip: it stays undecided, and returns in the next review
u  undo your last step; again for the one before
q  quit, as do Ctrl-C and Ctrl-D. Decisions are saved as you make them"""
MEASURES = ("Mutual Expectation", "Dice", "Mutual information", "Log-likelihood", "C-value")


def _lines_option(default: int) -> Callable[[Any], Any]:
    return click.option(
        "--lines",
        metavar="N",
        type=click.IntRange(min=0),
        default=default,
        show_default=True,
        help="Concordance lines; 0 means all.",
    )


@click.command()
@click.argument("words", metavar="TERM", nargs=-1, required=True)
@_lines_option(10)
@collection_option
@json_option
def show(words: tuple[str, ...], lines: int, as_json: bool) -> None:
    """Show any phrase's status, forms, measures and concordance.

    \b
    lexema terms show "crime militar"
    lexema terms show "pena de _ anos" --lines 30
    """
    report = open_collection().terms.show(" ".join(words), lines=lines)
    if as_json:
        print_json(report)
    else:
        _print_report(report)


@click.command()
@method_option
@click.option(
    "--batch",
    metavar="N",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="Terms between one relearning and the next.",
)
@click.option("--new", is_flag=True, help="Only terms that appeared in the last update.")
@_lines_option(4)
@collection_option
def review(method: str, batch: int, new: bool, lines: int) -> None:
    """Decide on the best undecided terms, one key each. The ranking learns as you go.

    Keys: a accepts, r rejects, s skips, u undoes, q quits, ? explains. They may also be piped in.

    \b
    lexema terms review
    lexema terms review --new
    lexema terms review --method senta --batch 50
    """
    from lexema.classifier.terms import Status
    from lexema.review import Review

    sitting = Review(open_collection().terms, method=method, batch=batch, lines=lines, new=new)
    with sitting, suppress(KeyboardInterrupt, EOFError):
        _converse(sitting, "ME" if method == "senta" else "score")
    accepted, rejected, skipped = map(sitting.count, (Status.ACCEPTED, Status.REJECTED, None))
    click.echo(f"\n{accepted} accepted, {rejected} rejected, {skipped} skipped.")
    if accepted or rejected:
        click.echo("The ranking and the index are up to date.")


def _converse(sitting: "Review", score_name: str) -> None:
    from lexema.classifier.terms import Status

    verdicts = {"a": Status.ACCEPTED, "r": Status.REJECTED, "s": None}
    keys, shown = _typed_keys() if sys.stdin.isatty() else _piped_keys(), None
    while term := sitting.current():
        if term is not shown:
            _print_card(len(sitting.steps) + 1, shown := term, score_name)
        click.secho(PROMPT, nl=False, dim=True)
        key = next(keys, "q")
        if key == "q":
            click.echo()
            return
        if key in verdicts:
            sitting.decide(verdicts[key])
            colour = {"a": "green", "r": "red"}.get(key)
            click.secho(verdicts[key] or "skipped", fg=colour, bold=True)
        elif key == "u":
            step = sitting.undo()
            click.echo(f"undone: {inert(step.term.term)}" if step else "nothing to undo")
        else:
            click.echo(f"\n{KEYS}")
    click.echo("\nNo term is left to review.")


def _typed_keys() -> Iterator[str]:
    while True:
        keys = click.getchar().lower()
        # An arrow key or a paste comes as several characters, which must decide nothing.
        yield keys if len(keys) == 1 else "?"


def _piped_keys() -> Iterator[str]:
    while byte := sys.stdin.buffer.read(1).lower():
        if byte in b"arsuq?":
            yield byte.decode()
        elif not byte.isspace():
            click.echo()
            raise UsageError(
                f"{byte.decode('latin-1')!r} on standard input is not a key: use a, r, s, u or q."
                " The decisions before it are saved."
            )


def _print_card(number: int, term: "QueuedTerm", score_name: str) -> None:
    facts = f"{counted(term.frequency, 'occurrence')}, {score_name} {term.score:.3g}, {term.status}"
    click.echo(f"\n{number}. {click.style(inert(term.term), fg='cyan', bold=True)}  ({facts})")
    _print_lines(term.concordance)


def _print_report(report: "TermReport") -> None:
    score = f"score {report.score:.3f}" if report.extracted else "not extracted"
    click.echo(
        f"{click.style(inert(report.term), fg='cyan', bold=True)}  ({report.status}, {score})"
    )
    if not report.measures:
        click.echo("It does not occur in the collection.")
        return
    click.echo(
        f"{counted(report.frequency, 'occurrence')} in {counted(report.passages, 'passage')}\n"
    )
    print_table(["Form", "Count"], ((each.form, each.count) for each in report.forms[:FORMS_SHOWN]))
    if len(report.forms) > FORMS_SHOWN:
        click.echo(f"and {len(report.forms) - FORMS_SHOWN:,} more; --json has all")
    click.echo()
    print_table(["Measure", "Value"], zip(MEASURES, vars(report.measures).values(), strict=True))
    click.echo()
    _print_lines(report.concordance)


def _print_lines(lines: Sequence["Line"]) -> None:
    """The matches line up in the middle; the end of the passage's id says where each is from."""
    longest = max((len(line.match) for line in lines), default=0)
    source = min(max((len(line.id) for line in lines), default=0), SOURCE_WIDTH)
    side = max((width() - longest - source - 3) // 2, 10)
    for line in lines:
        room = side + longest - len(line.match)
        left = line.left if len(line.left) <= side else "…" + line.left[1 - side :]
        right = line.right if len(line.right) <= room else line.right[: room - 1] + "…"
        place = line.id if len(line.id) <= source else "…" + line.id[1 - source :]
        match = click.style(inert(line.match), fg="yellow", bold=True)
        place = click.style(inert(place), dim=True)
        click.echo(f"{inert(left):>{side}}{match}{inert(right):<{room}}  {place}")
