"""The real command line, for checking what is written about it."""

import shlex

import click

from lexema.cli import main


def names_under(command=main, names=()):
    yield names
    for name, child in getattr(command, "commands", {}).items():
        yield from names_under(child, (*names, name))


def arguments(line):
    """What a shell would pass to `lexema`."""
    return shlex.split(line.partition(" < ")[0].partition(" > ")[0], comments=True)[1:]


def resolve(words):
    """The command that `words` call, its names, and the words left for it."""
    command, names = main, ()
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        name, *words = words
        if name not in command.commands:
            raise click.UsageError(f"There is no command {' '.join((*names, name))!r}.")
        command, names = command.commands[name], (*names, name)
    return command, names, words


def parse(line):
    """The names of the command that a line would run. A wrong call raises an error."""
    command, names, words = resolve(arguments(line))
    command.make_context(line, words)
    return names
