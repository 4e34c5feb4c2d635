import random

import numpy as np
import pytest
from whoosh.filedb.filestore import FileStorage
from whoosh.filedb.filetables import OrderedHashReader

from lexema.indexer.codec.term_dictionary import FIELD_NUMBER, Dictionary, write_dictionary


@pytest.mark.parametrize("size", [0, 1, 300, 5000])
def test_stock_whoosh_reads_every_key(tmp_path, size):
    chance = random.Random(size)
    items = {chance.randbytes(chance.randint(1, 9)): chance.randbytes(5) for _ in range(size)}
    keys = sorted(items)
    values = np.frombuffer(b"".join(map(items.get, keys)), "V5")
    write_dictionary(tmp_path / "file", keys, values, {"text": 0})
    reader = OrderedHashReader.open(FileStorage(str(tmp_path)), "file")
    assert reader.extras["fieldmap"] == {"text": 0}
    assert list(reader.items()) == sorted(items.items())
    assert {key: reader[key] for key in keys} == items
    assert not any(key + bytes(9) in reader for key in keys)
    assert [reader.closest_key(key + b"\0") for key in keys[:-1]] == keys[1:]
    reader.close()


@pytest.mark.parametrize("size", [0, 1, 40, 3000])
def test_values_are_found_for_any_sorted_tokens(tmp_path, size):
    chance, fields = random.Random(size), {"form": 0, "text": 1}
    tokens = sorted({chance.randbytes(chance.randint(1, 2)) for _ in range(2 * size + 3)})
    held = {field: sorted(chance.sample(tokens, size)) for field in fields}
    keys = [FIELD_NUMBER.pack(fields[field]) + token for field in fields for token in held[field]]
    values = np.frombuffer(b"".join(key[::-1].ljust(4) for key in keys), "V4")
    write_dictionary(tmp_path / "file", keys, values, fields)
    dictionary = Dictionary(tmp_path / "file")
    for field, number in fields.items():
        for wanted in tokens, tokens[::3], tokens[-1:], []:
            found = sorted(set(wanted) & set(held[field]))
            expected = [(FIELD_NUMBER.pack(number) + token)[::-1].ljust(4) for token in found]
            assert dictionary.values(field, wanted) == expected
