import random

import pytest
from whoosh.filedb.filestore import FileStorage
from whoosh.filedb.filetables import OrderedHashReader

from lexema.indexer.codec.term_dictionary import FIELD_NUMBER, Dictionary, write_dictionary


@pytest.mark.parametrize("size", [0, 1, 300, 5000])
def test_stock_whoosh_reads_every_key(tmp_path, size):
    chance = random.Random(size)
    values = {chance.randbytes(chance.randint(1, 9)): chance.randbytes(n % 7) for n in range(size)}
    write_dictionary(tmp_path / "file", {"text": values})
    items = {FIELD_NUMBER.pack(0) + token: value for token, value in values.items()}
    keys = sorted(items)
    reader = OrderedHashReader.open(FileStorage(str(tmp_path)), "file")
    assert reader.extras["fieldmap"] == {"text": 0}
    assert list(reader.items()) == sorted(items.items())
    assert {key: reader[key] for key in keys} == items
    assert not any(key + bytes(9) in reader for key in keys)
    assert [reader.closest_key(key + b"\0") for key in keys[:-1]] == keys[1:]
    reader.close()


@pytest.mark.parametrize("size", [0, 1, 40, 3000])
def test_values_are_found_for_any_sorted_tokens(tmp_path, size):
    chance = random.Random(size)
    tokens = sorted({chance.randbytes(chance.randint(1, 2)) for _ in range(2 * size + 3)})
    fields = {
        field: {token: field.encode() + token for token in chance.sample(tokens, size)}
        for field in ("text", "form")
    }
    write_dictionary(tmp_path / "file", fields)
    dictionary = Dictionary(tmp_path / "file")
    for field, values in fields.items():
        for wanted in tokens, tokens[::3], tokens[-1:], []:
            expected = [values[token] for token in wanted if token in values]
            assert dictionary.values(field, wanted) == expected


@pytest.mark.parametrize(("old", "new"), [(0, 3), (1, 1), (900, 1), (900, 700)])
def test_an_extended_dictionary_is_the_one_written_at_once(tmp_path, old, new):
    chance = random.Random(old + new)
    items = [(chance.randbytes(6), chance.randbytes(n % 9)) for n in range(old + new)]
    write_dictionary(tmp_path / "old", {"terms": dict(items[:old])})
    Dictionary(tmp_path / "old").write_extended(tmp_path / "new", "terms", dict(items[old:]))
    write_dictionary(tmp_path / "whole", {"terms": dict(items)})
    assert (tmp_path / "new").read_bytes() == (tmp_path / "whole").read_bytes()
