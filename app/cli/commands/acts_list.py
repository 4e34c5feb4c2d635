"""The commands on a collection's acts."""

from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.commands import acts_set
from lexema.cli.output import counted, inert, print_either, print_repeal, print_superseded

if TYPE_CHECKING:
    from lexema.managers.act_list import ActPage


@options.group()
def acts() -> None:
    """List the collection's acts, and correct them.

    \b
    lexema acts list --doubtful
    """


for command in acts_set.set_act, acts_set.clear, acts_set.corrections:
    acts.add_command(command)


@acts.command("list")
@click.argument("text", nargs=-1)
@click.option("--doubtful", is_flag=True, help="Only those that should be checked.")
@options.rows()
def list_acts(text: tuple[str, ...], doubtful: bool, limit: int, as_json: bool) -> None:
    """List the acts, newest first, with their other copies and any doubts about them.

    TEXT is looked for in their titles, names, numbers and ids.

    \b
    lexema acts list código
    lexema acts list --doubtful --limit 0
    """
    found = options.open_collection().acts.browse(" ".join(text), doubtful=doubtful, limit=limit)
    print_either(
        as_json, found.acts, lambda: _print_acts(found, "doubtful act" if doubtful else "act")
    )


def _print_acts(found: "ActPage", noun: str) -> None:
    click.secho(counted(found.total, noun), bold=True)
    for act in found.acts:
        title = click.style(inert(act.title), fg="cyan", bold=True)
        click.echo(f"\n{title}{click.style(' [REVOKED]', fg='red') if act.revoked else ''}")
        print_repeal(act.repealed_by, "  ")
        if act.superseded and not (act.revoked or act.repealed_by):
            print_superseded("  ")
        facts = [act.id, act.source, act.date, act.articles and counted(act.articles, "article")]
        click.secho(inert("  " + " · ".join(str(each) for each in facts if each)), dim=True)
        for copy in act.copies[1:]:
            click.secho(inert(f"  Another copy: {copy.id} · {copy.source}"), dim=True)
        for doubt in act.doubts:
            click.secho(inert(f"  {doubt.text}"), fg="yellow")
    if len(found.acts) < found.total:
        click.echo(f"\nThese are the first {len(found.acts):,}; --limit 0 prints all.", err=True)
