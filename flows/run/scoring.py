"""The third stage: score what the models in use have not, and bring the comparables up to date."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

import pyarrow as pa

from flows import suits
from flows.compute import jobs
from flows.compute.batches import Batches, Receiver
from flows.compute.isolation import Failure
from flows.home import Home
from flows.references import read_references, scored_version
from flows.run.summary import Meter, utc_now
from ljp_engine.msjudge.trainer import MsjudgeTrainer
from ljp_engine.protocols import Tables
from ljp_engine.registry import ModelInfo, Registry
from warehouse.comparables_backlog import ComparablesBacklog
from warehouse.schema.records import InputError
from warehouse.scoring_backlog import Parts, ScoringBacklog
from warehouse.store import Store

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_SEARCHES = 10_000
SMALLEST_BATCH = 200
SECONDS = 1800


def score_missing(store: Store, home: Home, device: str, batches: Batches, meter: Meter) -> None:
    in_use = [(suit, Registry(home.models).in_use_or_none(suit.tables.model)) for suit in suits.SUITS]
    models = [_Model(store, home, on_device(suit, device), info, batches, meter) for suit, info in in_use if info]
    meter.show("Scoring", total=sum(model.missing.num_rows for model in models))
    # The models share each step, so that a small night keeps every worker busy.
    for step in (_Model.score, _Model.drop_outdated_comparables, _Model.find_comparables):
        for model in models:
            step(model)
        batches.collect_all()


def on_device(suit: suits.Suit, device: str) -> suits.Suit:
    trainer = suit.trainer
    return replace(suit, trainer=replace(trainer, device=device)) if isinstance(trainer, MsjudgeTrainer) else suit


class _Model:
    def __init__(
        self, store: Store, home: Home, suit: suits.Suit, info: ModelInfo, batches: Batches, meter: Meter
    ) -> None:
        self._tables = tables = suit.tables
        self._largest_batch, self._info, self._batches, self._meter = suit.batch_documents, info, batches, meter
        self._model = jobs.StoredModel(suit.trainer, info.path)
        self._references = read_references(home, tables)
        self._backlog = ScoringBacklog(store, tables, scored_version(info.model_version, self._references))
        self._comparables = tables.comparables and ComparablesBacklog(store, tables.items, tables.comparables)
        self.missing = self._backlog.missing()

    def score(self) -> None:
        if (table := self._tables.importance) and self._backlog.lacks_importance(table):
            self._submit(
                "importance", jobs.importance, self._model, {}, partial(self._backlog.replace_importance, table)
            )
        for parts in self._in_batches(self.missing, self._largest_batch):
            self._score(parts)

    def drop_outdated_comparables(self) -> None:
        if (backlog := self._comparables) and (newcomers := backlog.pool(only_unlisted=True)).num_rows:
            for parts in self._in_batches(backlog.documents(listed=True), BATCH_SEARCHES):
                job, rows = partial(jobs.least_distances, self._model), (backlog.plaintiffs(parts), newcomers)
                self._submit("distances", job, rows, parts, partial(backlog.drop_outdated, parts))

    def find_comparables(self) -> None:
        if (backlog := self._comparables) and (missing := backlog.documents(listed=False)).num_rows:
            self._meter.show("Finding comparables")
            pool = backlog.pool(only_unlisted=False)
            for parts in self._in_batches(missing, BATCH_SEARCHES):
                job, rows = partial(jobs.comparables, self._model), (backlog.plaintiffs(parts), pool)
                self._submit("comparables", job, rows, parts, partial(backlog.commit, parts))

    def _score(self, parts: Parts) -> None:
        job, inputs = partial(jobs.score, self._model), {**self._backlog.inputs(parts), **self._references}
        self._submit("predictions", job, inputs, parts, partial(self._commit, parts), partial(self._bisect, parts))

    def _commit(self, parts: Parts, scored: Tables) -> None:
        self._meter.summary.counts["scored"] += self._backlog.commit(parts, scored, utc_now())
        self._meter.advance(len(parts))

    def _bisect(self, parts: Parts, cause: str) -> None:
        """Halve a batch that failed, down to the document that is to blame."""
        items = list(parts.items())
        if len(items) > 1:
            self._score(dict(items[: len(items) // 2]))
            self._score(dict(items[len(items) // 2 :]))
            return
        self._backlog.set_aside(parts, f"{self._tables.model}: {cause}")
        self._meter.summary.problem("failed", items[0][0], cause)

    def _submit(
        self,
        output: str,
        job: Callable[[Item], Result],
        item: Item,
        parts: Parts,
        then: Callable[[Result], None],
        on_failure: Callable[[str], None] | None = None,
    ) -> None:
        def receive(results: list[Result | Failure]) -> str:
            [result] = results
            documents = f" for {len(parts):,} documents" if parts else ""
            if not isinstance(result, Failure):
                then(result)
                return f"Stored the {output}{documents}."
            if not on_failure:
                raise InputError(f"The model {self._info.model_version} failed on its {output}: {result.cause}")
            on_failure(result.cause)
            return f"Failed{documents}."

        # A search sees the whole pool, and a larger batch is halved until one document is to blame.
        receiver = Receiver(receive, [list(parts) if on_failure and len(parts) == 1 else []])
        self._batches.submit("score", f"{self._tables.model}: {output}", job, [item], SECONDS, receiver)

    def _in_batches(self, documents: pa.Table, largest: int) -> Iterator[Parts]:
        size = min(largest, max(SMALLEST_BATCH, math.ceil(documents.num_rows / self._batches.width)))
        for start in range(0, documents.num_rows, size):
            batch = documents.slice(start, size)
            yield dict(zip(batch["doc_id"].to_pylist(), batch["part"].to_pylist(), strict=True))
