"""The ensemble's second member: logistic regressions on TF-IDF words and claim features, in a judge's order.

1. Which facts hold? This reads the whole debate.
2. Does the suit fail as a whole, because no loan was made or it is time-barred? That follows from those two facts.
3. If not, is this claim rejected? And if not, is it cut? These read the claim, the plaintiff and the other facts.

On a thousand cases that does better than one regression over three outcomes, and a corrected fact has its full effect.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ljp_engine.msjudge.arrays import Bools, Floats, Ints, sigmoid
from ljp_engine.msjudge.batch import Batch
from ljp_engine.msjudge.cases import DEFENDANT, UNLABELLED, as_classes
from ljp_engine.msjudge.sequences import owners
from warehouse.schema.mainland import FACTS, OUTCOMES

_ESTABLISHED, _TIME_BARRED = FACTS.index("loan_established"), FACTS.index("limitation_of_action")
_REJECT, _PARTIAL = OUTCOMES.index("reject"), OUTCOMES.index("partial")
# The inverse strengths of the penalty, and the features' size beside a text's unit vector; all set by cross-validation.
_FACT_C, _REJECT_C, _PARTIAL_C = 1.5, 3.0, 0.4
_FEATURE_SCALE, _FACT_SCALE = 0.3, 0.3


class Terms(NamedTuple):
    """The regressions' inputs: TF-IDF and features, in a row for each case and for each claim."""

    cases: sparse.csr_array
    claims: sparse.csr_array
    case_of_claim: Ints


@dataclass(frozen=True)
class Linear:
    """Each array of weights ends in its intercept."""

    idf: Floats
    fact_weights: Floats
    reject_weights: Floats
    partial_weights: Floats
    outcomes_if_failed: Floats
    """The outcomes' shares among the claims of suits that fail as a whole."""

    @classmethod
    def fit(cls, batch: Batch, words: int, outcomes: Ints, facts: Floats) -> "Linear":
        from sklearn.feature_extraction.text import TfidfTransformer

        idf = TfidfTransformer().fit(_counts(_case_of_word(batch), batch.words, (len(facts), words))).idf_
        terms = make_terms(batch, idf)
        fact_weights = [
            _regress(terms.cases, labels == 1, 1.0 * (labels != UNLABELLED), _FACT_C) for labels in as_classes(facts).T
        ]
        inputs, failed = _with_facts(terms, facts), _fails(facts)[terms.case_of_claim] == 1
        # The claims of one case stand or fall together, so many of them are not as much evidence.
        weights = (outcomes != UNLABELLED) / np.sqrt(np.bincount(terms.case_of_claim)[terms.case_of_claim])
        weights *= (outcomes != UNLABELLED).sum() / max(weights.sum(), 1)
        if_failed = np.bincount(outcomes[failed & (outcomes != UNLABELLED)], minlength=len(OUTCOMES)) + 0.5
        return cls(
            idf=idf,
            fact_weights=np.stack(fact_weights, axis=1),
            reject_weights=_regress(inputs, outcomes == _REJECT, weights * ~failed, _REJECT_C),
            partial_weights=_regress(
                inputs, outcomes == _PARTIAL, weights * ~failed * (outcomes != _REJECT), _PARTIAL_C
            ),
            outcomes_if_failed=if_failed / if_failed.sum(),
        )

    def fact_logits(self, terms: Terms) -> Floats:
        """[cases, facts]"""
        return _logits(terms.cases, self.fact_weights)

    def outcome_logits(self, terms: Terms, facts: Floats) -> Floats:
        """[claims, outcomes] from the [cases, facts] probabilities; NaN is a fact that was never learned."""
        inputs, fails = _with_facts(terms, facts), _fails(facts)[terms.case_of_claim, None]
        rejected, cut = sigmoid(_logits(inputs, self.reject_weights)), sigmoid(_logits(inputs, self.partial_weights))
        on_merits = np.stack([rejected, (1 - rejected) * cut, (1 - rejected) * (1 - cut)], axis=1)
        logits: Floats = np.log((fails * self.outcomes_if_failed + (1 - fails) * on_merits).clip(1e-9))
        return logits


def _fails(facts: Floats) -> Floats:
    """The chance that no loan was made or the suit is time-barred."""
    chance: Floats = 1 - np.nan_to_num(facts[:, _ESTABLISHED], nan=1) * (1 - np.nan_to_num(facts[:, _TIME_BARRED]))
    return chance


def tf_idf(rows: Ints, words: Ints, count: int, idf: Floats) -> sparse.csr_array:
    """As `TfidfTransformer(sublinear_tf=True).transform`, whose import would cost each scorer 0.9 s and 100 MB."""
    counts = _counts(rows, words, (count, len(idf)))
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return counts


def make_terms(batch: Batch, idf: Floats) -> Terms:
    words, case_of_word, cases = batch.words, _case_of_word(batch), len(batch.claims_per_case)
    case_of_claim = owners(batch.claims_per_case)
    # Once the facts are weighed, the defence's words only add noise to a single claim.
    not_defence = batch.roles.repeat(batch.passage_lengths) != DEFENDANT
    story = tf_idf(case_of_word[not_defence], words[not_defence], cases, idf)
    asked = tf_idf(owners(batch.claim_lengths), batch.claim_words, len(case_of_claim), idf)
    return Terms(
        cases=_join(tf_idf(case_of_word, words, cases, idf), _FEATURE_SCALE * batch.case_features),
        claims=_join(story[case_of_claim], asked, _FEATURE_SCALE * batch.features),
        case_of_claim=case_of_claim,
    )


def _with_facts(terms: Terms, facts: Floats) -> sparse.csr_array:
    others = np.delete(np.nan_to_num(facts), [_ESTABLISHED, _TIME_BARRED], axis=1)
    return _join(terms.claims, _FACT_SCALE * others[terms.case_of_claim])


def _join(*blocks: sparse.csr_array | Floats) -> sparse.csr_array:
    return sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")


def _case_of_word(batch: Batch) -> Ints:
    return owners(batch.passages_per_case).repeat(batch.passage_lengths)


def _counts(rows: Ints, words: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, words)), shape=shape)


def _logits(inputs: sparse.csr_array, weights: Floats) -> Floats:
    logits: Floats = inputs @ weights[:-1] + weights[-1]
    return logits


def _regress(inputs: sparse.csr_array, truth: Bools, weights: Floats, c: float) -> Floats:
    """Rows of no weight are left out. A blank row for each answer lets one that never occurs be merely improbable."""
    from sklearn.linear_model import LogisticRegression  # scoring never needs it

    used = np.flatnonzero(weights)
    rows = sparse.vstack([inputs[used], sparse.csr_array((2, inputs.shape[1]))], format="csr")
    fit = LogisticRegression(C=c, max_iter=500)
    fit.fit(rows, np.append(truth[used], [False, True]), sample_weight=np.append(weights[used], [0.1, 0.1]))
    return np.append(fit.coef_, fit.intercept_)
