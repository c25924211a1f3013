"""The ensemble's second member: logistic regressions on TF-IDF words, claim features and facts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from torch import Tensor

from ljp_engine.msjudge.batch import Batch
from ljp_engine.msjudge.cases import DEFENDANT, UNLABELLED, Floats, Ints
from warehouse.schema.mainland import OUTCOMES

_FACT_C, _OUTCOME_C = 10.0, 1.0
_FEATURE_SCALE = 0.5


class Terms(NamedTuple):
    cases: sparse.csr_array
    claims: sparse.csr_array
    case_of_claim: Ints


@dataclass(frozen=True)
class Linear:
    idf: Floats
    fact_weights: Floats
    """[terms + 1, facts]; the last row is the intercept."""
    outcome_weights: Floats
    """[terms + facts + 1, outcomes]"""

    @classmethod
    def fit(cls, batch: Batch, words: int, outcomes: Ints, facts: Floats) -> "Linear":
        counts = _counts(_case_of_word(batch), batch.words.numpy(), (len(facts), words))
        idf = np.log((1 + len(facts)) / (1 + (counts > 0).sum(axis=0))) + 1
        terms = _terms(batch, idf)
        labels = np.nan_to_num(facts, nan=UNLABELLED).astype(np.int64)
        fits = [_regress(terms.cases, column, 2, _FACT_C) for column in labels.T]
        fact_weights = np.stack([fit[:, 1] - fit[:, 0] for fit in fits], axis=1)
        inputs = _with_facts(terms, np.nan_to_num(facts))
        return cls(idf, fact_weights, _regress(inputs, outcomes, len(OUTCOMES), _OUTCOME_C))

    def terms(self, batch: Batch) -> Terms:
        return _terms(batch, self.idf)

    def recognise(self, terms: Terms) -> Floats:
        return _apply(terms.cases, self.fact_weights)

    def judge(self, terms: Terms, facts: Floats) -> Floats:
        return _apply(_with_facts(terms, facts), self.outcome_weights)


def _terms(batch: Batch, idf: Floats) -> Terms:
    words, case_of_word = batch.words.numpy(), _case_of_word(batch)
    by_defendant = batch.roles.repeat_interleave(batch.passage_lengths).numpy() == DEFENDANT
    shape = len(batch.passages_per_case), len(idf)
    sides = [_tf_idf(_counts(case_of_word[side], words[side], shape), idf) for side in (~by_defendant, by_defendant)]
    cases = sparse.hstack(sides, format="csr")
    case_of_claim = _owners(batch.claims_per_case)
    asked = _counts(_owners(batch.claim_lengths), batch.claim_words.numpy(), (len(case_of_claim), len(idf)))
    features = sparse.csr_array(_FEATURE_SCALE * batch.features.numpy())
    return Terms(
        cases, sparse.hstack([cases[case_of_claim], _tf_idf(asked, idf), features], format="csr"), case_of_claim
    )


def _with_facts(terms: Terms, facts: Floats) -> sparse.csr_array:
    return sparse.hstack([terms.claims, sparse.csr_array(facts[terms.case_of_claim])], format="csr")


def _owners(lengths: Tensor) -> Ints:
    return np.repeat(np.arange(len(lengths)), lengths.numpy())


def _case_of_word(batch: Batch) -> Ints:
    return _owners(batch.passages_per_case)[_owners(batch.passage_lengths)]


def _counts(rows: Ints, words: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, words)), shape=shape)


def _tf_idf(counts: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return counts


def _apply(inputs: sparse.csr_array, weights: Floats) -> Floats:
    logits: Floats = inputs @ weights[:-1] + weights[-1]
    return logits


def _regress(inputs: sparse.csr_array, labels: Ints, classes: int, c: float) -> Floats:
    """[inputs + 1, classes]. One blank row of each class lets a class that never occurs be merely improbable."""
    from sklearn.linear_model import LogisticRegression  # scoring never needs it

    known = np.flatnonzero(labels != UNLABELLED)
    rows = sparse.vstack([inputs[known], sparse.csr_array((classes, inputs.shape[1]))], format="csr")
    fit = LogisticRegression(C=c, max_iter=500).fit(rows, np.concatenate([labels[known], np.arange(classes)]))
    weights = np.vstack([fit.coef_.T, fit.intercept_])
    return np.hstack([np.zeros_like(weights), weights]) if classes == 2 else weights
