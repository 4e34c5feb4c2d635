"""Text for people, which keeps its gettext message id and values so that it can be translated.

A `Message` is an English string to the command line and the Python API. The web application
calls `render` to show the same message in the page's language.

In a message id, `%(name)s` is a value, with separators if it is a number. `%(name)d` is a number
without them, such as a row's, and `%(name)r` is a value in quotes.
"""

from collections.abc import Callable, Iterable
from gettext import NullTranslations
from typing import Any, Self

ENGLISH = NullTranslations()


class Message(str):
    id: str
    plural: str | None  # if there is one, the value `num` chooses between the two
    values: dict[str, Any]

    @classmethod
    def of(cls, id: str, plural: str | None, values: dict[str, Any]) -> Self:
        parts = cls()
        parts.id, parts.plural = id, plural
        parts.values = {name: _from_error(value) for name, value in values.items()}
        message = cls(render(parts))  # a string's text cannot be set afterwards
        vars(message).update(vars(parts))
        return message


def _(id: str, /, **values: Any) -> Message:
    """Make a message. A value may be another message, or an error that holds one."""
    return Message.of(id, None, values)


def ngettext(id: str, plural: str, num: int, /, **values: Any) -> Message:
    return Message.of(id, plural, {"num": num, **values})


def N_(id: str) -> str:  # noqa: N802
    """Mark an id for extraction, in a table whose values `_` fills in later."""
    return id


def join(separator: str, parts: Iterable[object]) -> Message:
    """Like `str.join`, but each part can still be translated."""
    values = {str(number): part for number, part in enumerate(parts)}
    slots = (f"%({number})s" for number in values)
    return Message.of(separator.replace("%", "%%").join(slots), None, values)


def english_number(number: float) -> str:
    return f"{number:,f}".rstrip("0").rstrip(".")


def render(
    text: object,
    translations: NullTranslations = ENGLISH,
    write_number: Callable[[float], str] = english_number,
) -> str:
    """Return a message, or an error's, in another language. Other text stays as it is."""
    text = _from_error(text)
    if not isinstance(text, Message):
        return str(text)
    if text.plural:
        template = translations.ngettext(text.id, text.plural, text.values["num"])
    else:
        template = text.id and translations.gettext(text.id)  # "" is the catalogue's header

    def written(name: str, value: Any) -> Any:
        if isinstance(value, Message):
            return render(value, translations, write_number)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        return write_number(value) if is_number and f"%({name})s" in template else value

    return template % {name: written(name, value) for name, value in text.values.items()}


def message_of(error: BaseException) -> str:
    """Like `str(error)`, but a message keeps its id."""
    return error.args[0] if len(error.args) == 1 and type(error.args[0]) is Message else str(error)


def dump(data: Any) -> Any:
    """Prepare a message, or lists and dicts that hold some, for `json.dumps`. See `load`."""
    if isinstance(data, Message):
        return {"msgid": data.id, "plural": data.plural, "values": dump(data.values)}
    if isinstance(data, dict):
        return {key: dump(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [dump(item) for item in data]
    return data if isinstance(data, str | int | float | None) else str(data)


def load(data: Any) -> Any:
    """Restore the messages in what `dump` made. Plain strings stay as they are."""
    if isinstance(data, dict):
        if "msgid" in data:
            return Message.of(data["msgid"], data["plural"], load(data["values"]))
        return {key: load(value) for key, value in data.items()}
    return [load(item) for item in data] if isinstance(data, list) else data


def _from_error(value: Any) -> Any:
    return message_of(value) if isinstance(value, Exception) else value
