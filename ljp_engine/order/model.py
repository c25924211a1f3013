"""A stored model of the order, and the tables that it publishes."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from ljp_engine import damages
from ljp_engine.damages import storage
from ljp_engine.damages.arrays import Array, codes, numbers
from ljp_engine.damages.model import Model as SolatiumModel
from ljp_engine.damages.publishing import importance_table, versioned
from ljp_engine.order import SOLATIUM_MODELS
from ljp_engine.order.contributions import contributions
from ljp_engine.order.expectation import SOLATIUM, Expectation
from ljp_engine.order.forecast import Forecast
from ljp_engine.order.parts import Parts
from ljp_engine.order.plaintiffs import joined, places_in, with_all_columns
from ljp_engine.protocols import Tables
from ljp_engine.registry import STARTERS, ModelInfo, read_model
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.records import InputError
from warehouse.schema.suits.order import (
    ACCOUNT_PREDICTIONS,
    HEAD_PREDICTIONS,
    NOTHING_CLAIMED,
    ORDER,
    ORDER_CONTRIBUTIONS,
    ORDER_IMPORTANCE,
)


def read(path: Path, solatium_folders: Sequence[Path]) -> "Model":
    info = read_model(path)
    if info.name != ORDER.model:
        raise InputError(f"{path} holds a {info.name} model, which does not predict the order.")
    return Model(info, storage.read(Parts, info), solatium_folders or [STARTERS / name for name in SOLATIUM_MODELS])


class Model:
    """`tables` hold `accounts`, and the plaintiffs' rows of `factors` and `injury_factors` where there are any."""

    def __init__(self, info: ModelInfo, parts: Parts, solatium_folders: Sequence[Path]) -> None:
        self.info, self.version, self.parts = info, info.model_version, parts
        self._solatium_folders = solatium_folders

    def forecast(self, tables: Tables, *, assumed: bool = False) -> Forecast:
        """With `assumed`, the accounts' `victim_fault_percent` and `*_allowed_twd` are the user's, and are used."""
        return self.forecast_of(joined(tables), tables, assumed=assumed)

    def forecast_of(self, rows: pa.Table, factors: Tables | None = None, *, assumed: bool = False) -> Forecast:
        """For rows that are already joined. Without their `factors`, the solatium models are not asked."""
        expected = Expectation.of(self.parts.regressors, rows)
        if factors and (unnamed := np.isinf(expected.claims[:, SOLATIUM])).any():
            expected = expected.with_solatium(unnamed, self._solatia(rows.filter(unnamed), factors))
        if assumed:
            heads = np.column_stack([numbers(rows, head.allowed) for head in HEADS_OF_DAMAGE])
            expected = expected.with_fault(numbers(rows, "victim_fault_percent")).with_heads(heads)
        return Forecast(self.parts.uncertainty, expected, codes(rows, "case_id"))

    def score_tables(self, tables: Tables) -> Tables:
        rows = joined(tables)
        forecast = self.forecast_of(rows, tables)
        return {
            ACCOUNT_PREDICTIONS.name: self._predictions(rows, forecast),
            HEAD_PREDICTIONS.name: self._heads(rows, forecast),
            ORDER_CONTRIBUTIONS.name: self._contributions(rows, forecast),
        }

    def predictions(self, tables: Tables, forecast: Forecast) -> pa.Table:
        """The rows of `account_predictions` for a forecast of these tables."""
        return self._predictions(joined(tables), forecast)

    def importance(self) -> pa.Table:
        return importance_table(ORDER_IMPORTANCE, self.version, self.parts.importance)

    def _solatia(self, rows: pa.Table, factors: Tables) -> Array:
        """By the solatium models, which know a bare diagnosis better. A plaintiff may be both bereaved and injured."""
        sums = np.zeros(rows.num_rows)
        for model in self._solatium_models:
            if (table := model.factor_set.table).name in factors:
                places = places_in(factors[table.name], rows)
                own = with_all_columns(factors[table.name].take(places.drop_null()), table.arrow)
                sums[np.asarray(places.is_valid())] += numbers(model.predict(own), "predicted_twd")
        return sums

    @cached_property
    def _solatium_models(self) -> list[SolatiumModel]:
        return [damages.load(folder) for folder in self._solatium_folders]

    def _predictions(self, rows: pa.Table, forecast: Forecast) -> pa.Table:
        unknown = np.asarray(~forecast.claimed.any(axis=1))
        outside = pa.array(self.parts.scope.reasons_outside(rows, {NOTHING_CLAIMED: unknown}), pa.string())
        sums = (pa.array(each, mask=unknown) for each in forecast.sums)
        return versioned(
            ACCOUNT_PREDICTIONS,
            self.version,
            doc_id=rows["doc_id"],
            plaintiff_no=rows["plaintiff_no"],
            **dict(zip(("predicted_twd", "expected_twd", "low_twd", "high_twd"), sums, strict=True)),
            predicted_fault_percent=forecast.working.fault_percent,
            predicted_deduction_twd=forecast.working.deducted.astype(np.int64),
            out_of_range=outside.is_valid(),
            out_of_range_factors=outside,
            in_training=self.info.trained_on(rows["case_id"].to_pylist()),
        )

    def _heads(self, rows: pa.Table, forecast: Forecast) -> pa.Table:
        low, high = forecast.head_ranges()
        row, head = np.nonzero(forecast.claimed)
        return versioned(
            HEAD_PREDICTIONS,
            self.version,
            doc_id=rows["doc_id"].take(row),
            plaintiff_no=rows["plaintiff_no"].take(row),
            head=pa.array([each.name for each in HEADS_OF_DAMAGE]).take(head),
            predicted_twd=forecast.working.heads[row, head].astype(np.int64),
            low_twd=low[row, head].astype(np.int64),
            high_twd=high[row, head].astype(np.int64),
        )

    def _contributions(self, rows: pa.Table, forecast: Forecast) -> pa.Table:
        factors, parts = contributions(self.parts.regressors, rows, forecast)
        row, column = np.nonzero(parts)
        return versioned(
            ORDER_CONTRIBUTIONS,
            self.version,
            doc_id=rows["doc_id"].take(row),
            plaintiff_no=rows["plaintiff_no"].take(row),
            factor=pa.array(factors).take(column),
            contribution_twd=parts[row, column],
        )
