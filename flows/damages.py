"""Training and evaluating the solatium models, `damages` and `injury`, on the warehouse or on a user's table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from extractors.sheets.decided import MAX_ROWS, read_decided
from flows import suits, training
from flows.errors import UsageError
from flows.home import Home, HomeLike
from flows.training import Trained, to_stderr
from ljp_engine.damages import evaluation, load
from ljp_engine.damages.factor_sets import DEATH, FACTOR_SETS, FactorSet
from ljp_engine.damages.paper.experiment import reproduce
from ljp_engine.damages.reports import Report
from ljp_engine.damages.sample import ORDER, Sample
from ljp_engine.damages.trainer import SolatiumTrainer
from ljp_engine.damages.training import Training
from ljp_engine.protocols import Progress
from ljp_engine.registry import Registry
from warehouse.duck import connect
from warehouse.schema.records import InputError
from warehouse.sources.tables import read_rows


def train(
    home: HomeLike,
    name: str,
    *,
    where: Sequence[str] = (),
    table: str | Path | None = None,
    method: str = "blend",
    progress: Progress = to_stderr,
) -> Trained:
    """Store a new model, and put it into use if it wins its trial against the one in use."""
    factor_set = _factor_set(name)
    factors = _factors(home, factor_set, table, progress)
    sample = _sample(factors, where)
    suit = replace(suits.of_model(name), trainer=SolatiumTrainer(name, method, lambda _: sample))
    if table:  # the trial counts the warehouse's cases too
        factors = pa.concat_tables([factors, _published(home, factor_set)])
    whole_home = not (where or table) and method == "blend"
    return training.train(home, suit, progress, {factor_set.table.name: factors}, whole_home=whole_home)


def evaluate(
    home: HomeLike,
    name: str,
    *,
    where: Sequence[str] = (),
    table: str | Path | None = None,
    method: str = "blend",
    progress: Progress = to_stderr,
) -> Report:
    """The method by case and by time beside its baselines, and the model in use on the cases that are new to it."""
    factor_set = _factor_set(name)
    in_use = load(Registry(Home.at(home).models).in_use(name).path)
    fits = Training(factor_set, _sample(_factors(home, factor_set, table, progress), where), method)
    report = fits.evaluate(progress) | {"in_use": evaluation.of_stored(in_use, fits.sample.rows)}
    if "unavailable" in report["by_case"] and "unavailable" in report["in_use"]:
        raise fits.sample.refusal(f"There are too few cases to evaluate: {report['by_case']['unavailable']}.")
    return report


def reproduce_paper(
    home: HomeLike,
    *,
    where: Sequence[str] = (),
    table: str | Path | None = None,
    exhaustive: bool = False,
    workers: int = -1,
    progress: Progress = to_stderr,
) -> dict[str, Any]:
    """The paper's whole experiment beside its published figures. -1 workers means all cores."""
    sample = _sample(_factors(home, DEATH, table, progress), where)
    return reproduce(sample, exhaustive=exhaustive, workers=workers, progress=progress)


def _factor_set(name: str) -> FactorSet:
    if name not in FACTOR_SETS:
        raise UsageError(f"There is no solatium model {name!r}. The models are {', '.join(FACTOR_SETS)}.")
    return FACTOR_SETS[name]


def _factors(home: HomeLike, factor_set: FactorSet, table: str | Path | None, progress: Progress) -> pa.Table:
    if table is None:
        return _published(home, factor_set)
    lines = list(islice(read_rows(Path(table)), MAX_ROWS + 2))  # the headings, and one row too many
    try:
        factors, notes = read_decided(suits.of_model(factor_set.name).tables, lines)
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    for note in notes:
        progress(note)
    return factors


def _published(home: HomeLike, factor_set: FactorSet) -> pa.Table:
    return training.published_inputs(home, suits.of_model(factor_set.name))[factor_set.table.name].sort_by(ORDER)


def _sample(factors: pa.Table, where: Sequence[str]) -> Sample:
    sample = Sample.of(factors)
    with connect(enable_external_access="false") as connection:
        for condition in where:
            try:
                result = connection.from_arrow(sample.rows).select(duckdb.SQLExpression(condition)).to_arrow_table()
            except duckdb.Error as error:
                raise UsageError(f"--where {condition!r} cannot be used: {error}") from error
            if result.schema.types != [pa.bool_()] or result.num_rows != sample.rows.num_rows:
                raise UsageError(f"--where {condition!r} is not one condition that is true or false for each row.")
            sample = sample.keep(condition, result[0])
    return sample
