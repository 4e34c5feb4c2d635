"""What Tab offers for values that are not fixed choices. `shell_completion` has the scripts."""

import re
from collections.abc import Iterable
from dataclasses import fields

import click
from click.shell_completion import CompletionItem

from lexema.corpus.errors import LexemaError

# Nothing that a shell would act on, even inside double quotes.
_PLAIN = re.compile(r"[\w .'’/§-]+")


def complete_term(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from lexema.collection import Collection

    try:
        with Collection(context.meta.get("collection"), create=False) as collection:
            return [term for term in collection.terms.starting(typed) if _PLAIN.fullmatch(term)]
    except LexemaError:
        return []


def complete_folder(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="dir")]


def complete_language(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from lexema.corpus.text.language import built_in_codes

    return _starting(built_in_codes(), typed)


def complete_format(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from lexema.classifier.exchange.term_formats import FORMATS

    return _starting(FORMATS, typed)


def complete_setting(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from lexema.settings import Settings

    return _starting((setting.name for setting in fields(Settings)), typed)


def complete_value(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from lexema.settings import find_setting, setting_choices

    try:
        return _starting(setting_choices(find_setting(context.params["name"])), typed)
    except LexemaError:
        return []


def _starting(names: Iterable[str], typed: str) -> list[str]:
    return [name for name in names if name.startswith(typed)]
