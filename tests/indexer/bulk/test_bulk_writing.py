"""The bulk-written index, read by stock Whoosh, against what Whoosh's own writer gives."""

import random
from pathlib import Path

import numpy as np
import pytest
from whoosh import index
from whoosh.util.numeric import length_to_byte

from lexema.corpus.documents import Document
from lexema.corpus.segments.corpus import DEAD, Corpus, rank_passages
from lexema.corpus.segments.segment import TITLE_END, build_segment
from lexema.corpus.text.language import load_language
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.bulk.word_index import write_words
from lexema.indexer.codec import term_infos
from lexema.indexer.codec.segment_files import write_toc
from lexema.indexer.schema import FILTER, FORM, TEXT, word_schema

SAMPLE = Path(__file__).parents[3] / "sample_corpus"


def write_bulk(folder, batches, deleted=()):
    """The index as stock Whoosh opens it, Lexema's reader of it, and its library."""
    folder.mkdir()
    segments = [build_segment(documents, load_language()) for documents in batches]
    names = [f"part{number}" for number in range(len(segments))]
    for name, segment in zip(names, segments, strict=True):
        write_words(folder, name, segment)
    rank = np.arange(sum(map(len, batches)))
    rank[list(deleted)] = DEAD
    corpus = Corpus(load_language(), segments, rank_passages(segments, rank))
    write_toc(folder, word_schema("pt"), TEXT, names, corpus)
    return index.open_dir(folder), IndexReader(folder, names, corpus), corpus


def write_stock(folder, corpus):
    folder.mkdir()
    stock = index.create_in(folder, word_schema("pt"))
    for segment in corpus.segments:
        writer = stock.writer()
        columns = segment.passage_id, segment.passage_title, segment.passage_text
        for id_, title, text in zip(*columns, strict=True):
            writer.add_document(id=id_, text=title + TITLE_END + text)
        writer.commit(merge=False)
    writer = stock.writer()
    for passage in np.flatnonzero(~corpus.is_live).tolist():
        writer.delete_document(passage)
    writer.commit(merge=False)
    return stock


def each_posting(reader, token, read):
    matcher, found = reader.postings(TEXT, token), {}
    while matcher.is_active():
        found[matcher.id()] = read(matcher)
        matcher.next()
    return found


def contents(whoosh_index, with_weights):
    """All that stock Whoosh can tell of the text field."""

    def posting(matcher):
        weight = with_weights and matcher.weight()
        return matcher.value_as("positions"), matcher.value_as("frequency"), weight

    def statistics(info):
        weights = with_weights and (info.weight(), info.max_weight())
        ends = info.min_id(), info.max_id(), info.min_length(), info.max_length()
        return info.doc_frequency(), ends, weights

    with whoosh_index.reader() as reader:
        tokens = list(reader.field_terms(TEXT))
        return {
            "postings": {token: each_posting(reader, token, posting) for token in tokens},
            "statistics": {token: statistics(reader.term_info(TEXT, token)) for token in tokens},
            "stored": list(reader.all_stored_fields()),
            "lengths": [reader.doc_field_length(n, TEXT) or 0 for n in reader.all_doc_ids()],
            "counts": (reader.doc_count(), reader.doc_count_all()),
        }


def assert_like_stock(tmp_path, batches, deleted=(), with_weights=True):
    bulk, own_reader, corpus = write_bulk(tmp_path / "bulk", batches, deleted)
    found = contents(bulk, with_weights)
    for part, expected in contents(write_stock(tmp_path / "stock", corpus), with_weights).items():
        assert found[part] == expected, part
    with bulk.reader() as reader:
        for token in found["postings"]:
            weights = own_reader.read(TEXT, [token]).by_passage()
            held = {passage: weights[passage] for passage in np.flatnonzero(weights)}
            assert held == each_posting(reader, token, lambda matcher: matcher.weight())


def documents(texts, prefix="d"):
    return [Document(f"{prefix}{number}", text) for number, text in enumerate(texts)]


def test_real_acts_in_several_segments_with_deletions(tmp_path):
    files = sorted((SAMPLE / "leis").iterdir())[:4]
    acts = [Document(file.name, file.read_text("utf-8")[:3000], file.stem) for file in files]
    # Words in titles and headings weigh more, by design.
    assert_like_stock(tmp_path, [acts[:2], acts[2:]], deleted=[1], with_weights=False)


@pytest.mark.parametrize("most", [0, 20, 100])
def test_lists_in_blocks_and_inlined(tmp_path, monkeypatch, most):
    monkeypatch.setattr(term_infos, "MOST_INLINED", most)
    rng = random.Random(most)
    words = ["lei", "leis", "ação", "pena;", "§", "𝔸", "日本", "1.000,", "vinte e um"]
    texts = [f"crime {' '.join(rng.choices(words, k=rng.randint(0, 30)))}" for _ in range(60)]
    batches = [documents(texts[:40]), documents(["...", *texts[40:], "?"], "e")]
    assert_like_stock(tmp_path, batches, deleted=[0, 39, 45])


def test_position_deltas_wider_than_one_and_two_bytes(tmp_path):
    gaps = [254, 255, 256, 0, 65_536]
    text = "".join("lei; " * (gap // 2) + "lei " * (gap % 2) + "peculato " for gap in gaps)
    assert_like_stock(tmp_path, [documents([text, "lei " * 300 + "furto"])])


def test_a_segment_with_no_words(tmp_path):
    assert_like_stock(tmp_path, [documents(["..."]), documents(["lei"], "e")])


def test_more_passages_than_a_short_column_holds(tmp_path):
    # Past 32,768 rows, Whoosh's column of stored fields changes its layout.
    many = documents(["lei"] * 33_000)
    bulk, own_reader, _ = write_bulk(tmp_path / "bulk", [many])
    with bulk.reader() as reader:
        assert [fields["id"] for fields in reader.all_stored_fields()] == [d.id for d in many]
        matcher = reader.postings(TEXT, "lei")
        matcher.skip_to(32_999)
        assert (matcher.id(), matcher.value_as("positions")) == (32_999, [0])
        assert list(reader.postings(TEXT, "lei").all_ids()) == list(range(len(many)))
    assert own_reader.read(TEXT, ["lei"]).by_passage().tolist() == [1] * len(many)


def test_spellings_and_metadata_are_tokens_too(tmp_path):
    batch = [Document("a", "Ações", fields={"type": ["Lei", "Código"]}), Document("b", "ação")]
    bulk, *_ = write_bulk(tmp_path / "bulk", [batch])
    with bulk.searcher() as searcher:
        for field, token, id_ in [
            (FORM, "acoes", "a"),
            (FORM, "acao", "b"),
            (FILTER, "type=codigo", "a"),
            (FILTER, "document=b", "b"),
        ]:
            assert list(searcher.documents(**{field: token})) == [{"id": id_}]


@pytest.mark.parametrize("most", [0, 100])
def test_each_spelling_has_its_own_postings(tmp_path, monkeypatch, most):
    monkeypatch.setattr(term_infos, "MOST_INLINED", most)
    # A key may have one spelling or several, and be one of them or not, in each segment.
    texts = ["furto furto penas lei", "leis crimes furto", "crime pena penas lei"]
    batches = [documents(texts[:2]), documents(texts[2:], "e")]
    bulk, reader, _ = write_bulk(tmp_path / "bulk", batches)
    spellings = sorted({*" ".join(texts).split(), "furtos"})
    for wanted in [*([each] for each in spellings), spellings]:
        expected = [sum(word in wanted for word in text.split()) for text in texts]
        assert reader.read(FORM, wanted).by_passage().tolist() == expected
    with bulk.searcher() as stock:
        for spelling in spellings:
            having = [number for number, text in enumerate(texts) if spelling in text.split()]
            assert list(stock.document_numbers(**{FORM: spelling})) == having


def test_length_bytes_are_whooshs():
    lengths = [*range(3000), *range(3000, 120_000, 97), 106_373, 106_374, 106_375]
    assert term_infos.length_bytes(np.array(lengths)).tolist() == list(map(length_to_byte, lengths))
