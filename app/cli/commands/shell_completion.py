"""The command that prints a shell's completion script for `lexema`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from lexema.cli import options


class _QuotingBash(BashComplete):
    """A bash script that quotes values. With click's, a term would be several arguments."""

    source_template = """\
%(complete_func)s() {
    local type value typed=${COMP_WORDS[COMP_CWORD]}
    COMPREPLY=()
    while IFS=, read -r type value; do
        case $type in
            dir) compopt -o dirnames ;;
            file) compopt -o default ;;
            plain)
                [[ $typed == [\\"\\']* ]] || printf -v value %%q "$value"
                COMPREPLY+=("$value") ;;
        esac
    done < <(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD \\
        %(complete_var)s=bash_complete "$1")
}
complete -o nosort -F %(complete_func)s %(prog_name)s
"""


SHELLS = {"bash": _QuotingBash, "zsh": ZshComplete, "fish": FishComplete}


@click.command("shell-completion", cls=options.DescribedCommand)
@click.argument("shell", type=click.Choice(list(SHELLS)))
def shell_completion(shell: str) -> None:
    """Print a script with which Tab completes commands, options and terms.

    Save it, and load it in ~/.bashrc or ~/.zshrc with `source`. Fish loads it by itself.

    \b
    lexema shell-completion bash > ~/.lexema.bash
    lexema shell-completion fish > ~/.config/fish/completions/lexema.fish
    """
    root = click.get_current_context().find_root().command
    # As bytes, since a shell on Windows needs Unix line ends too.
    click.echo(SHELLS[shell](root, {}, "lexema", "_LEXEMA_COMPLETE").source().encode(), nl=False)
