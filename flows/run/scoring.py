"""The third stage: score what the models in use have not, and bring the comparables up to date."""

import math
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import TypeVar

from flows import suits
from flows.compute import jobs
from flows.compute.batches import Batches, Receiver
from flows.compute.isolation import Failure
from flows.home import Home
from flows.in_use import InUse, in_use
from flows.run.summary import Meter, utc_now
from ljp_engine.protocols import Tables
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
    used = [(suit, in_use(home, suit, device)) for suit in suits.SUITS]
    meter.show("Scoring", total=0)
    with tempfile.TemporaryDirectory(dir=home.scratch) as pools:
        models = [_Model(store, suit, model, Path(pools), batches, meter) for suit, model in used if model]
        # The models share each step, so that a small night keeps every worker busy.
        for step in (_Model.score, _Model.drop_outdated_comparables, _Model.find_comparables):
            for model in models:
                step(model)
            batches.collect_all()


class _Model:
    def __init__(
        self, store: Store, suit: suits.Suit, used: InUse, pools: Path, batches: Batches, meter: Meter
    ) -> None:
        self._tables = tables = suit.tables
        self._largest_batch, self._used, self._batches, self._meter = suit.batch_documents, used, batches, meter
        self._model = jobs.StoredModel(used.trainer, used.info.path)
        self._pool = pools / f"{tables.model}.parquet"
        self._backlog = ScoringBacklog(store, tables, used.version)
        self._comparables = tables.comparables and ComparablesBacklog(store, tables.items, tables.comparables)

    def score(self) -> None:
        if (table := self._tables.importance) and self._backlog.lacks_importance(table):
            self._submit(
                "importance", jobs.importance, self._model, {}, partial(self._backlog.replace_importance, table)
            )
        for missing in self._backlog.missing():
            self._meter.expect(len(missing))
            for _, batches in groupby(
                self._in_batches(missing, self._largest_batch), lambda parts: min(parts.values())
            ):
                self._score(*batches)

    def drop_outdated_comparables(self) -> None:
        if (backlog := self._comparables) and backlog.write_pool(self._pool, only_unlisted=True):
            job = partial(jobs.least_distances, self._model, self._pool)
            for parts in self._in_batches(backlog.documents(listed=True), BATCH_SEARCHES):
                self._submit("distances", job, backlog.plaintiffs(parts), parts, partial(backlog.drop_outdated, parts))

    def find_comparables(self) -> None:
        if (backlog := self._comparables) and (missing := backlog.documents(listed=False)):
            self._meter.show("Finding comparables")
            backlog.write_pool(self._pool, only_unlisted=False)
            job = partial(jobs.comparables, self._model, self._pool)
            for parts in self._in_batches(missing, BATCH_SEARCHES):
                self._submit("comparables", job, backlog.plaintiffs(parts), parts, partial(backlog.commit, parts))

    def _score(self, *batches: Parts) -> None:
        job = partial(jobs.score, self._model)
        for parts, inputs in zip(batches, self._backlog.inputs(batches), strict=True):
            given = {**inputs, **self._used.references}
            self._submit("predictions", job, given, parts, partial(self._commit, parts), partial(self._bisect, parts))

    def _commit(self, parts: Parts, scored: Tables) -> None:
        self._meter.summary.counts["scored"] += self._backlog.commit(parts, scored, utc_now())
        self._meter.advance(len(parts))

    def _bisect(self, parts: Parts, cause: str) -> None:
        """Halve a batch that failed, down to the document that is to blame."""
        items = list(parts.items())
        if len(items) > 1:
            self._score(dict(items[: len(items) // 2]), dict(items[len(items) // 2 :]))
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
                raise InputError(f"The model {self._used.info.model_version} failed on its {output}: {result.cause}")
            on_failure(result.cause)
            return f"Failed{documents}."

        # A search sees the whole pool, and a larger batch is halved until one document is to blame.
        receiver = Receiver(receive, [list(parts) if on_failure and len(parts) == 1 else []])
        self._batches.submit("score", f"{self._tables.model}: {output}", job, [item], SECONDS, receiver)

    def _in_batches(self, documents: Parts, largest: int) -> Iterator[Parts]:
        size = min(largest, max(SMALLEST_BATCH, math.ceil(len(documents) / self._batches.width)))
        left = iter(documents.items())
        while batch := dict(islice(left, size)):
            yield batch
