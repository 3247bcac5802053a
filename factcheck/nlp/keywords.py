"""BM25 over texts that fit in memory and must leave nothing on disk."""

from collections.abc import Iterable

import tantivy

from factcheck.nlp.config import ENGLISH
from factcheck.nlp.retrieval.terms import keywords

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_integer_field("key", stored=True, indexed=True)
    .add_text_field("words", tokenizer_name="whitespace", index_option="freq")
    .build()
)


class KeywordIndex:
    def __init__(self) -> None:
        self._index = tantivy.Index(SCHEMA)
        self._index.config_reader("manual")

    def update(self, added: Iterable[tuple[int, str]] = (), removed: Iterable[int] = ()) -> None:
        writer = self._index.writer(num_threads=1)
        for key in removed:
            writer.delete_documents_by_query(tantivy.Query.term_query(SCHEMA, "key", key))
        for key, text in added:
            record = {"key": key, "words": " ".join(keywords(text, ENGLISH))}
            writer.add_document(tantivy.Document.from_dict(record, SCHEMA))
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()

    def search(self, text: str, limit: int) -> dict[int, float]:
        """Scores by key, best first."""
        terms = [tantivy.Query.term_query(SCHEMA, "words", term, "freq") for term in keywords(text, ENGLISH)]
        searcher = self._index.searcher()
        hits = searcher.search(tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms]), limit)
        return {searcher.doc(address)["key"][0]: score for score, address in hits.hits}
