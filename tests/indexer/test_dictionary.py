import random

import pytest
from whoosh.filedb.filestore import FileStorage
from whoosh.filedb.filetables import OrderedHashReader

from lexema.indexer.dictionary import write_dictionary


@pytest.mark.parametrize("size", [0, 1, 300, 5000])
def test_stock_whoosh_reads_every_key(tmp_path, size):
    chance = random.Random(size)
    items = {chance.randbytes(chance.randint(1, 9)): chance.randbytes(5) for _ in range(size)}
    keys = sorted(items)
    write_dictionary(tmp_path / "file", keys, [items[key] for key in keys], {"text": 0})
    reader = OrderedHashReader.open(FileStorage(str(tmp_path)), "file")
    assert reader.extras["fieldmap"] == {"text": 0}
    assert list(reader.items()) == sorted(items.items())
    assert {key: reader[key] for key in keys} == items
    assert not any(key + bytes(9) in reader for key in keys)
    assert [reader.closest_key(key + b"\0") for key in keys[:-1]] == keys[1:]
    reader.close()
