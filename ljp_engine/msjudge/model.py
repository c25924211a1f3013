"""A stored model, which turns the warehouse's tables into the published ones."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pyarrow as pa

from ljp_engine.lending.assessment import Assessment, assess
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.lending.rows import law_tables
from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.cases import Case, case_of_claim
from ljp_engine.msjudge.corrections import by_fact, corrected_facts_of, read_corrections
from ljp_engine.msjudge.importance import Explainer
from ljp_engine.msjudge.predictor import Prediction, Predictor
from ljp_engine.msjudge.reading import read_cases, read_decided, with_law
from ljp_engine.msjudge.scope import Scope
from ljp_engine.protocols import Tables
from ljp_engine.registry import ModelInfo
from warehouse.schema.mainland import FACTS, OUTCOMES
from warehouse.schema.suits.lending import CLAIM_IMPORTANCE, CLAIM_PREDICTIONS, FACT_PREDICTIONS

_DECIMALS = 8


@dataclass(frozen=True)
class Model:
    info: ModelInfo
    predictor: Predictor
    scope: Scope

    def score(
        self, cases: pa.Table, claims: pa.Table, utterances: pa.Table, corrected_facts: pa.Table | None = None
    ) -> dict[str, pa.Table]:
        """As `score_tables`, for cases whose loans were not read.

        `corrected_facts` (doc_id, fact, value) holds the facts that a person set; the claims are predicted with them.
        """
        return self._score({"cases": cases, "claims": claims, "utterances": utterances}, corrected_facts, None)

    def score_tables(self, tables: Tables, on: date | None = None) -> dict[str, pa.Table]:
        """The suit's outputs by name. Interest runs to `on`, or else to the filing day: see `read_lawsuits`."""
        return self._score(tables, corrected_facts_of(tables), on)

    def read(
        self, tables: Tables, corrected_facts: pa.Table | None, on: date | None
    ) -> tuple[list[Case], Floats, list[Assessment]]:
        """The cases with their findings, the facts that a person set, and what the law says of each case."""
        fact_summary = self.predictor.network.config.fact_summary
        cases = read_cases(tables["cases"], tables["claims"], tables["utterances"], fact_summary)
        corrections = read_corrections(cases, corrected_facts)
        assessments = [
            assess(lawsuit.given(by_fact(row)))
            for lawsuit, row in zip(read_lawsuits(tables, on), corrections, strict=True)
        ]
        return (cases if fact_summary else list(map(with_law, cases, assessments))), corrections, assessments

    def _score(self, tables: Tables, corrected_facts: pa.Table | None, on: date | None) -> dict[str, pa.Table]:
        cases, corrections, assessments = self.read(tables, corrected_facts, on)
        parts = {table.name: [table.from_rows([])] for table in (CLAIM_PREDICTIONS, FACT_PREDICTIONS, CLAIM_IMPORTANCE)}
        for prediction in self.predictor.predict(cases, corrections):
            parts[CLAIM_PREDICTIONS.name].append(self._claim_predictions(prediction))
            parts[FACT_PREDICTIONS.name].append(self._fact_predictions(prediction))
            parts[CLAIM_IMPORTANCE.name].append(self._explain(prediction))
        predicted = {name: pa.concat_tables(each) for name, each in parts.items()}
        return predicted | law_tables(assessments, self.info.model_version)

    def read_decided(self, tables: Tables, among: list[str] | None = None) -> list[Case]:
        return read_decided(tables, self.predictor.network.config.fact_summary, among)

    @cached_property
    def _explain(self) -> Explainer:
        return Explainer(self.predictor.vocabulary, self.info.model_version)

    def _case_columns(self, prediction: Prediction, rows: Ints) -> dict[str, pa.Array]:
        """What both tables of predictions say of a case, for the case of each row."""
        cases = prediction.cases
        columns = {
            "doc_id": [case.doc_id for case in cases],
            "input_kind": [case.input_kind for case in cases],
            "trained_on_input_kind": [self.scope.has_input_kind(case) for case in cases],
            "trained_on_period": [self.scope.has_period(case) for case in cases],
            "facts_corrected": (~np.isnan(prediction.corrections)).sum(axis=1),
            "model_version": [self.info.model_version] * len(cases),
            "in_training": self.info.trained_on(case.case_id for case in cases),
        }
        return {name: pa.array(values).take(rows) for name, values in columns.items()}

    def _claim_predictions(self, prediction: Prediction) -> pa.Table:
        probabilities = prediction.probabilities.round(_DECIMALS)
        columns = {
            **self._case_columns(prediction, case_of_claim(prediction.cases)),
            "claim_no": [claim.number for case in prediction.cases for claim in case.claims],
            "balanced_outcome": pa.array(OUTCOMES).take(self.predictor.decide(probabilities)),
            "outcome": pa.array(OUTCOMES).take(probabilities.argmax(axis=1)),
            **{f"p_{outcome}": probabilities[:, index] for index, outcome in enumerate(OUTCOMES)},
        }
        return pa.table(columns, schema=CLAIM_PREDICTIONS.arrow)

    def _fact_predictions(self, prediction: Prediction) -> pa.Table:
        probability, correction = prediction.fact_probabilities.ravel().round(_DECIMALS), prediction.corrections.ravel()
        unlearned, corrected = np.isnan(probability), ~np.isnan(correction)
        bands = np.select(
            [probability > 0.7, probability > 0.55, probability >= 0.45], ["certain", "likely", "uncertain"], "unlikely"
        )
        columns = {
            **self._case_columns(prediction, np.arange(len(prediction.cases)).repeat(len(FACTS))),
            "fact": FACTS * len(prediction.cases),
            "probability": pa.array(probability, mask=unlearned),
            "band": pa.array(bands, mask=unlearned),
            "value": pa.array(np.where(corrected, correction, probability) > 0.5, mask=unlearned & ~corrected),
            "corrected": corrected,
        }
        return pa.table(columns, schema=FACT_PREDICTIONS.arrow)
