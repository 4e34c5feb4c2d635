"""JSON and JSON Lines. At any depth, each object with a text field is a record."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count
from typing import Any, Literal, get_args

from lexema.corpus.errors import InputError, NoTextError
from lexema.corpus.legal.patterns import ARTICLE, DIVISION
from lexema.corpus.messages import _, message_of
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.items import BadRecord, Item, Place, Record, problem_at
from lexema.corpus.readers.limits import MAX_JSON_DEPTH
from lexema.corpus.readers.records.columns import Columns, is_column_of, no_text_column, rank
from lexema.corpus.readers.records.record import as_text, find_layout, with_standard_dates

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_TOO_DEEP = _("nested deeper than the limit of %(limit)s levels", limit=MAX_JSON_DEPTH)
_BRANCHES = frozenset([dict, list])
# Which keys count as a text. Each is tried only if those before it find no record.
TextKeys = Literal["named by the user", "any but a summary", "any"]


@dataclass(slots=True)
class _Found:
    """An object that is a record, with the name and fields of any act that it is nested in."""

    values: dict[str, Any]  # without the records nested in it
    path: str
    act: str = ""
    inherited: dict[str, Any] | None = None


def read(data: bytes, name: str, place: str, named: Columns) -> list[Item]:
    text = decode(data).rstrip()
    if not text:
        raise NoTextError
    # Either suffix is found on either layout, so the content decides.
    line_end = "\n" if "\n" in text else "\r"
    first_end = text.find(line_end, len(text) - len(text.lstrip()))
    is_lines = first_end > 0 and _is_whole(text[:first_end])
    if not is_lines and (".json." in f"{name.lower()}." or _is_whole(text)):
        return with_standard_dates(_records([(Place(place), text)], name, named))
    # Not splitlines(): JSON strings may hold U+2028 and the like as they are.
    lines = enumerate(text.split(line_end), 1)
    filled = [(Place(place, line=number), line) for number, line in lines if line.strip()]
    return with_standard_dates(_records(filled, name, named))


def _records(parts: list[tuple[Place, str]], name: str, named: Columns) -> Iterator[Item]:
    ids = (f"{name}:{number}" for number in count(1))
    for place, text in parts:
        try:
            found = _find_records(_parse(text), named)
        except InputError as error:
            bad_line = BadRecord(place.message, message_of(error), text, next(ids))
            yield bad_line if len(parts) > 1 else problem_at(place.message, error)
            continue
        for each, default_id in zip(found, ids, strict=False):
            own_place = place._replace(json_path=each.path) if each.path else place
            try:
                layout = find_layout(tuple(each.values), named)
                record = layout.record(each.values, default_id, own_place)
                yield _in_act(record, each) if each.act else record
            except InputError as error:
                written = _written(each.values, named)
                yield BadRecord(own_place.message, message_of(error), written, default_id)


def _written(values: dict[str, Any], named: Columns) -> str:
    """Return a bad record's JSON, to find its stored version by, or "" if it was left blank."""
    texts = [values[key] for key in _text_keys(tuple(values), named, "any")]
    rest = texts or [value for key, value in values.items() if rank(key, "id", named) is None]
    return json.dumps(values, ensure_ascii=False) if any(rest) else ""


def _parse(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        at = {"line": error.lineno, "column": error.colno, "detail": error.msg}
        cause = _("broken JSON at column %(column)d: %(detail)s", **at)
        if "\n" in text:
            cause = _("broken JSON at line %(line)d, column %(column)d: %(detail)s", **at)
        raise InputError(cause) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError(_("broken JSON: a number is too long")) from None


def _is_whole(text: str) -> bool:
    try:
        _parse(text)
    except InputError:
        return False
    return True


def _find_records(value: Any, named: Columns) -> list[_Found]:
    if isinstance(value, dict) and _is_flat(value):
        return [_Found(value, "")]
    for which in get_args(TextKeys)[not named.text :]:
        if found := _walk(value, "", 0, named, which):
            return found
    if value == [] or (isinstance(value, dict) and [] in value.values()):
        raise NoTextError
    first = value[0] if isinstance(value, list) and value else value
    raise no_text_column(first) if isinstance(first, dict) else InputError(_("not a JSON object"))


def _is_flat(values: dict[str, Any]) -> bool:
    return _BRANCHES.isdisjoint(map(type, values.values()))


@lru_cache(maxsize=1024)
def _text_keys(keys: tuple[str, ...], named: Columns, which: TextKeys) -> list[str]:
    if which == "named by the user":
        return [key for key in keys if rank(key, "text", named) == -1]
    texts = [key for key in keys if rank(key, "text", named) is not None]
    return [key for key in texts if which == "any" or not is_column_of("summary_columns", key)]


def _walk(value: Any, path: str, depth: int, named: Columns, which: TextKeys) -> list[_Found]:
    if depth > MAX_JSON_DEPTH:
        raise InputError(_TOO_DEEP)
    if isinstance(value, list):
        walked = [_walk(v, f"{path}/{n}", depth + 1, named, which) for n, v in enumerate(value)]
        return _with_bad_records(value, walked, path)
    if not isinstance(value, dict):
        return []
    if _is_flat(value):
        keys = _text_keys(tuple(value), named, which)
        return [_Found(value, path)] if str in map(type, map(value.get, keys)) else []
    texts = [as_text(value[key]) for key in _text_keys(tuple(value), named, which)]
    nested, own = [], dict(value)
    for key, each in value.items():
        if type(each) not in _BRANCHES or (any(texts) and is_column_of("history_columns", key)):
            continue
        if found := _walk(each, f"{path}/{key}", depth + 1, named, which):
            nested += found
            del own[key]
    is_record = any(texts) if nested else any(text is not None for text in texts)
    found = [_Found(own, path), *nested] if is_record else nested
    if nested:
        _share_context(own, found, named)
    return found


def _with_bad_records(values: list[Any], walked: list[list[_Found]], path: str) -> list[_Found]:
    """Return the records in a list, and as bad records any objects beside them with no text."""
    if any(found and found[0].path == f"{path}/{n}" for n, found in enumerate(walked)):
        for n, each in enumerate(values):
            if not walked[n] and each and isinstance(each, dict):
                walked[n] = [_Found(each, f"{path}/{n}")]
    return list(chain.from_iterable(walked))


def _share_context(values: dict[str, Any], found: list[_Found], named: Columns) -> None:
    """Give nested records the title and fields of the object around them, if that is an act."""
    try:
        layout = find_layout(tuple(values), named)
        title = layout.title(values)
        inside = [each for each in found if not each.act] if title else []
        has_articles = any(_is_article(each.values, named) for each in inside)
    except InputError:
        return  # a record with this fault is reported when it is read
    if has_articles and not ARTICLE.match(title) and not DIVISION.match(title):
        fields = layout.other_fields(values)
        for each in inside:
            each.act, each.inherited = title, fields


def _is_article(values: dict[str, Any], named: Columns) -> bool:
    layout = find_layout(tuple(values), named)
    if title := layout.title(values):
        return bool(ARTICLE.match(title))
    return bool(ARTICLE.match(as_text(values.get(layout.columns.text)) or ""))


def _in_act(record: Record, found: _Found) -> Record:
    document = record.document
    title = ", ".join(filter(None, dict.fromkeys([found.act, document.title])))
    fields = {"act": found.act} | (found.inherited or {}) | document.fields
    return record.changed(title=title, fields=fields)
