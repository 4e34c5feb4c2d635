from dataclasses import is_dataclass

from lexema.corpus.support.packed import Packed


def plain_columns(table):
    """Return each column's type and bytes, whichever blocks it was packed in."""
    columns = []
    for name in table.__dataclass_fields__:
        value = getattr(table, name)
        if is_dataclass(value) and not isinstance(value, Packed):
            columns += plain_columns(value)
        else:
            columns.append((name, value[:].dtype, value[:].tobytes()))
    return columns
