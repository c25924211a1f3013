"""`claim_importance`: the network's attention, cut down to the rows that explain something."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.batch import NO_UTTERANCE
from ljp_engine.msjudge.predictor import Prediction
from ljp_engine.msjudge.sequences import owners, padded
from ljp_engine.msjudge.vocabulary import Vocabulary
from warehouse.schema.mainland import FACTS
from warehouse.schema.suits.lending import CLAIM_IMPORTANCE

KEPT = {"utterance": 20, "fact": len(FACTS), "claim": 20, "word": 5, "claim_word": 3}
"""Rows for each claim. Every utterance of a long hearing would make this table larger than all the others."""
_DECIMALS = 5
_IN_EVERY_CASE = frozenset(("原告", "被告", "某人", "PER", "借款", "判令", "请求", "法院", "依法", "人民币"))


class _Weights(NamedTuple):
    source: str
    claims: Ints
    """The claim's index in the batch."""
    items: Ints
    """A number, or an index into `labels`."""
    weights: Floats
    labels: pa.Array | None = None


class Explainer:
    def __init__(self, vocabulary: Vocabulary, model_version: str) -> None:
        self._version = model_version
        self._words = pa.array(vocabulary.words)
        self._informative = np.array(
            [len(word) > 1 and word[0] != "〔" and not word.isdigit() and word not in _IN_EVERY_CASE
             for word in vocabulary.words]
        )  # fmt: skip

    def __call__(self, prediction: Prediction) -> pa.Table:
        doc_ids = pa.array([case.doc_id for case in prediction.cases for _ in case.claims], pa.string())
        numbers = np.array([claim.number for case in prediction.cases for claim in case.claims], dtype=np.int64)
        if not len(numbers):
            return CLAIM_IMPORTANCE.from_rows([])
        return pa.concat_tables(self._table(each, doc_ids, numbers) for each in self._sources(prediction, numbers))

    def _sources(self, prediction: Prediction, claim_nos: Ints) -> Iterator[_Weights]:
        batch, attention = prediction.batch, prediction.attention
        if attention.utterances is not None:
            on_passages = _unpad(attention.utterances, batch.claims_per_case, batch.passages_per_case)
            numbers = batch.utterance_nos[on_passages.col]
            spoken = numbers != NO_UTTERANCE
            on_turns = sparse.coo_array(
                (on_passages.data[spoken], (on_passages.row[spoken], numbers[spoken])),
                shape=(len(claim_nos), numbers.max() + 1),
            )
            on_turns.sum_duplicates()  # the passages of one long turn
            yield _Weights("utterance", on_turns.row, on_turns.col, on_turns.data)
            on_words = (
                on_passages @ self._by_word(prediction.word_weights, batch.words, batch.passage_lengths)
            ).tocoo()
            yield _Weights("word", on_words.row, on_words.col, on_words.data, self._words)
        if attention.facts is not None:
            claims, facts = np.indices(attention.facts.shape).reshape(2, -1)
            yield _Weights("fact", claims, facts, attention.facts.ravel(), pa.array(FACTS))
        if attention.claims is not None:
            on_claims = _unpad(attention.claims, batch.claims_per_case, batch.claims_per_case)
            yield _Weights("claim", on_claims.row, claim_nos[on_claims.col], on_claims.data)
        own = self._by_word(prediction.claim_word_weights, batch.claim_words, batch.claim_lengths).tocoo()
        yield _Weights("claim_word", own.row, own.col, own.data, self._words)

    def _by_word(self, weights: Floats, words: Ints, lengths: Ints) -> sparse.csr_array:
        """[sequences, vocabulary], without single characters, numbers and words that every case has."""
        kept = self._informative[words]
        cells = owners(lengths)[kept], words[kept]
        return sparse.csr_array((weights[kept], cells), shape=(len(lengths), len(self._informative)))

    def _table(self, found: _Weights, doc_ids: pa.Array, claim_nos: Ints) -> pa.Table:
        weights = found.weights.round(_DECIMALS)
        order = np.lexsort((found.items, -weights, found.claims))
        claims = found.claims[order]
        ranks = np.arange(1, len(order) + 1) - np.searchsorted(claims, claims)
        kept = ranks <= KEPT[found.source]
        order, claims, rows = order[kept], claims[kept], int(kept.sum())
        items = found.items[order]
        columns = {
            "doc_id": doc_ids.take(claims),
            "claim_no": claim_nos[claims],
            "source": pa.repeat(found.source, rows),
            "rank": ranks[kept],
            "source_no": items if found.labels is None else pa.nulls(rows),
            "label": pa.nulls(rows) if found.labels is None else found.labels.take(items),
            "weight": weights[order],
            "model_version": pa.repeat(self._version, rows),
        }
        return pa.table(columns, schema=CLAIM_IMPORTANCE.arrow)


def _unpad(weights: Floats, claims_per_case: Ints, items_per_case: Ints) -> sparse.coo_array:
    """From each claim's weights on its own case's items to [claims, the batch's items]."""
    items, real = (each.repeat(claims_per_case, axis=0) for each in padded(items_per_case))
    return sparse.coo_array((weights[real], (real.nonzero()[0], items[real])), (len(real), items_per_case.sum()))
