import click
import pytest
from click.testing import CliRunner

from lexema.cli import main

from .commands import names_under, parse


@pytest.mark.parametrize("names", list(names_under()), ids=" ".join)
def test_help_has_examples_of_its_own_command_that_parse(names):
    result = CliRunner().invoke(main, [*names, "--help"])
    lines = map(str.strip, result.stdout.partition("\nOptions:")[0].splitlines())
    examples = [line for line in lines if line.startswith("lexema ")]
    assert result.exit_code == 0 and examples
    assert all(parse(example)[: len(names)] == names for example in examples)


@pytest.mark.parametrize("line", ["lexema search", "lexema terms list --top 3", "lexema stats"])
def test_a_wrong_example_would_be_noticed(line):
    with pytest.raises(click.UsageError):
        parse(line)


@pytest.mark.parametrize("names", [[], ["terms"]])
def test_a_list_of_commands_has_whole_sentences(names):
    listed = CliRunner().invoke(main, [*names, "--help"]).stdout.partition("\nCommands:")[2]
    assert listed and "..." not in listed
