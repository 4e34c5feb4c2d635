"""Commands on the accounts of those who may change a collection through the server."""

import sys

import click

from lexema.cli import options
from lexema.cli.output import print_either, print_json, print_table
from lexema.corpus.errors import UsageError


@options.group()
def user() -> None:
    """Manage curators' accounts and API tokens.

    \b
    lexema user add ana
    """


@user.command()
@click.argument("name")
def add(name: str) -> None:
    """Make an account. The password is asked for, or read from standard input.

    \b
    lexema user add ana
    lexema user add ana < password.txt
    """
    accounts = options.open_collection().accounts
    accounts.check_new_name(name)
    click.echo(f"Added {accounts.add(name, _new_password()).name}.", err=True)


@user.command("list")
def list_users(as_json: bool) -> None:
    """List the accounts and their tokens.

    \b
    lexema user list
    """
    accounts = options.open_collection().accounts.list()
    if as_json:
        print_json(accounts)
        return
    print_table(["Name", "Created"], ((each.name, each.created) for each in accounts))
    if tokens := [(t.id, a.name, t.created, t.label) for a in accounts for t in a.tokens]:
        click.echo()
        print_table(["Token", "Owner", "Created", "Label"], tokens)


@user.command()
@click.argument("name")
def remove(name: str) -> None:
    """End an account, with its sign-ins and tokens. Its decisions stay.

    \b
    lexema user remove ana
    """
    options.open_collection().accounts.remove(name)
    click.echo("Removed the account, and ended its sign-ins and tokens.", err=True)


@user.command()
@click.argument("name")
def password(name: str) -> None:
    """Set a new password, which ends the account's sign-ins and tokens.

    \b
    lexema user password ana
    """
    accounts = options.open_collection().accounts
    accounts.set_password(accounts.find(name), _new_password())
    click.echo("Changed the password, and ended the account's sign-ins and tokens.", err=True)


@user.command()
@click.argument("name")
@click.option("--label", metavar="TEXT", default="", help="What the token is for.")
def token(name: str, label: str, as_json: bool) -> None:
    """Print a new API token for an account. It cannot be shown again.

    \b
    lexema user token ana --label "nightly import"
    """
    issued = options.open_collection().accounts.issue_token(name, label)
    print_either(as_json, {"id": issued.split("_")[1], "token": issued}, lambda: click.echo(issued))


@user.command()
@click.argument("id")
def revoke(id: str) -> None:
    """End an API token, by the id that `lexema user list` shows.

    \b
    lexema user revoke 3fa85f64
    """
    options.open_collection().accounts.revoke_token(id)
    click.echo("Revoked the token.", err=True)


def _new_password() -> str:
    """Ask for a password. It is never an argument, which others and the shell's history see."""
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    try:
        # Not the system's code page: on Windows that would differ from what a browser sends.
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError as error:
        raise UsageError("The password on standard input is not utf-8 text.") from error
