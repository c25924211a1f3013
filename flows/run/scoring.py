"""The third stage: score what the models in use have not, and bring the comparables up to date."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from flows.compute import jobs
from flows.compute.batches import Batches
from flows.compute.isolation import Failure
from flows.run.summary import Meter, utc_now
from ljp_engine.registry import ModelInfo, Registry
from warehouse.comparables_backlog import ComparablesBacklog
from warehouse.schema.catalog import SCORINGS, Scoring
from warehouse.schema.records import InputError
from warehouse.scoring_backlog import Parts, ScoringBacklog
from warehouse.store import Store

BATCH_DOCUMENTS = {"damages": 2000, "injury": 2000, "msjudge": 500}
BATCH_SEARCHES = 10_000
SMALLEST_BATCH = 200
SECONDS = 1800


def score_missing(store: Store, registry: Registry, batches: Batches, meter: Meter) -> None:
    models = [_Model(store, scoring, registry.in_use(scoring.model), batches, meter) for scoring in SCORINGS]
    # The models share each step, so that a small night keeps every worker busy.
    for step in (_Model.score, _Model.drop_outdated_comparables, _Model.find_comparables):
        for model in models:
            step(model)
        batches.collect_all()


class _Model:
    def __init__(self, store: Store, scoring: Scoring, info: ModelInfo, batches: Batches, meter: Meter) -> None:
        self._scoring, self._info, self._batches, self._meter = scoring, info, batches, meter
        self._backlog = ScoringBacklog(store, scoring, info.version)
        self._comparables = scoring.comparables and ComparablesBacklog(store, scoring.items, scoring.comparables)

    def score(self) -> None:
        if (table := self._scoring.importance) and self._backlog.lacks_importance(table):
            self._call("importance", [], partial(self._backlog.replace_importance, table))
        missing = self._backlog.missing()
        self._meter.show(f"Scoring ({self._scoring.model})", total=missing.num_rows)
        for parts in self._in_batches(missing, BATCH_DOCUMENTS[self._scoring.model]):
            self._score(parts)

    def drop_outdated_comparables(self) -> None:
        if (backlog := self._comparables) and (newcomers := backlog.pool(only_unlisted=True)).num_rows:
            for parts in self._in_batches(backlog.documents(listed=True), BATCH_SEARCHES):
                arguments = [backlog.plaintiffs(parts), newcomers]
                self._call("least_distances", arguments, partial(backlog.drop_outdated, parts))

    def find_comparables(self) -> None:
        if (backlog := self._comparables) and (missing := backlog.documents(listed=False)).num_rows:
            self._meter.show("Finding comparables")
            pool = backlog.pool(only_unlisted=False)
            for parts in self._in_batches(missing, BATCH_SEARCHES):
                self._call("comparables", [backlog.plaintiffs(parts), pool], partial(backlog.commit, parts))

    def _score(self, parts: Parts) -> None:
        self._call("score", self._backlog.inputs(parts), partial(self._commit, parts), partial(self._narrow, parts))

    def _commit(self, parts: Parts, scored: dict[str, pa.Table]) -> None:
        self._meter.summary.counts["scored"] += self._backlog.commit(parts, scored, utc_now())
        self._meter.advance(len(parts))

    def _narrow(self, parts: Parts, cause: str) -> None:
        """Halve a batch that failed, down to the document that is to blame."""
        items = list(parts.items())
        if len(items) > 1:
            self._score(dict(items[: len(items) // 2]))
            self._score(dict(items[len(items) // 2 :]))
            return
        self._backlog.set_aside(parts, f"{self._scoring.model}: {cause}")
        self._meter.summary.problem("failed", items[0][0], cause)

    def _call(
        self,
        method: str,
        arguments: list[pa.Table],
        then: Callable[[Any], None],
        on_failure: Callable[[str], None] | None = None,
    ) -> None:
        def receive(results: list[Any]) -> None:
            if not isinstance(results[0], Failure):
                then(results[0])
            elif on_failure:
                on_failure(results[0].cause)
            else:
                raise InputError(f"The model {self._info.version} failed in `{method}`: {results[0].cause}")

        call = jobs.Call(self._scoring.model, self._info.path, method, arguments)
        self._batches.submit(f"{self._scoring.model}-{method}", jobs.call_model, [call], SECONDS, receive)

    def _in_batches(self, documents: pa.Table, largest: int) -> Iterator[Parts]:
        size = min(largest, max(SMALLEST_BATCH, math.ceil(documents.num_rows / self._batches.width)))
        for start in range(0, documents.num_rows, size):
            batch = documents.slice(start, size)
            yield dict(zip(batch["doc_id"].to_pylist(), batch["part"].to_pylist(), strict=True))
