"""The command that asks a person to accept or reject terms, one at a time."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.concordance_output import print_lines
from lexema.cli.output import counted, inert
from lexema.corpus.errors import UsageError

if TYPE_CHECKING:
    from lexema.classifier.terms.term import TermStatus
    from lexema.review import Review
    from lexema.terminology.term_reports import QueuedTerm

PROMPT = "[a]ccept  [r]eject  [s]kip  [u]ndo  [q]uit  [?] "
KEYS = """\
a  accept: the term is indexed and offered in searches
r  reject: it is kept out of them
s  skip: it stays undecided, and returns in the next review, but not as new
u  undo your last step; again for the one before
q  quit, as do Ctrl-C and Ctrl-D. Decisions are saved as you make them"""


@options.command()
@options.method
@options.count("--batch", 20, "Terms between one relearning and the next.", least=1)
@click.option("--new", is_flag=True, help="Only terms that updates brought and no one has seen.")
@options.count("--lines", 4, "Concordance lines; 0 means all.")
def review(method: str, batch: int, new: bool, lines: int) -> None:
    """Decide on the best undecided terms, one key each. The ranking learns as you go.

    Keys: a accepts, r rejects, s skips, u undoes, q quits, ? explains. They may also be piped in.

    \b
    lexema terms review
    lexema terms review --new
    lexema terms review --method senta --batch 50
    """
    from lexema.classifier.terms.term import TermStatus
    from lexema.review import Review

    session = Review(
        options.open_collection().terms, method=method, batch=batch, lines=lines, new=new
    )
    verdicts = {"a": TermStatus.ACCEPTED, "r": TermStatus.REJECTED, "s": None}
    with session, suppress(KeyboardInterrupt, EOFError):
        _ask(session, verdicts, "ME" if method == "senta" else "score")
    accepted, rejected, skipped = map(session.count, verdicts.values())
    click.echo(f"\n{accepted} accepted, {rejected} rejected, {skipped} skipped.")
    if accepted or rejected:
        click.echo("The ranking and the index are up to date.")


def _ask(session: "Review", verdicts: dict[str, "TermStatus | None"], score_name: str) -> None:
    keys, shown = _typed_keys() if sys.stdin.isatty() else _piped_keys(), None
    while term := session.current():
        if term is not shown:
            _print_term(len(session.steps) + 1, shown := term, score_name)
        click.secho(PROMPT, nl=False, dim=True)
        key = next(keys, "q")
        if key == "q":
            click.echo()
            return
        if key in verdicts:
            if session.decide(verdicts[key]):
                colour = {"a": "green", "r": "red"}.get(key)
                click.secho(verdicts[key] or "skipped", fg=colour, bold=True)
            else:
                click.echo("not saved: someone else has decided this term meanwhile")
        elif key == "u":
            step = session.undo()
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


def _print_term(number: int, term: "QueuedTerm", score_name: str) -> None:
    facts = f"{counted(term.frequency, 'occurrence')}, {score_name} {term.score:.3g}, {term.status}"
    click.echo(f"\n{number}. {click.style(inert(term.term), fg='cyan', bold=True)}  ({facts})")
    print_lines(term.concordance)
