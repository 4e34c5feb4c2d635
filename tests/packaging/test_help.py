import shlex

import click
import pytest
from click.testing import CliRunner

from lexema.cli import main


def names_under(command, names=()):
    yield names
    for name, child in getattr(command, "commands", {}).items():
        yield from names_under(child, (*names, name))


def parse(example):
    """The names of the command that a line would run. A wrong call raises an error."""
    words = shlex.split(example.partition(" < ")[0].partition(" > ")[0])[1:]
    command, names = main, ()
    while isinstance(command, click.Group):
        name, *words = words
        command, names = command.commands[name], (*names, name)
    command.make_context(example, words)
    return names


@pytest.mark.parametrize("names", list(names_under(main)), ids=" ".join)
def test_help_has_examples_of_its_own_command_that_parse(names):
    result = CliRunner().invoke(main, [*names, "--help"])
    lines = map(str.strip, result.stdout.partition("\nOptions:")[0].splitlines())
    examples = [line for line in lines if line.startswith("lexema ")]
    assert result.exit_code == 0 and examples
    assert all(parse(example)[: len(names)] == names for example in examples)


@pytest.mark.parametrize("line", ["lexema search", "lexema terms list --top 3", "lexema status x"])
def test_a_wrong_example_would_be_noticed(line):
    with pytest.raises(click.UsageError):
        parse(line)
