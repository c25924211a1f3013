"""Training and evaluating the solatium models, `damages` and `injury`, on the warehouse or on a user's table."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from flows.errors import UsageError
from flows.home import Home
from ljp_engine.damages import evaluation, load
from ljp_engine.damages.factor_sets import DEATH, FACTOR_SETS, FactorSet
from ljp_engine.damages.paper.experiment import reproduce
from ljp_engine.damages.sample import Sample
from ljp_engine.damages.training import Training
from ljp_engine.damages.user_table import MAX_ROWS, read_table
from ljp_engine.registry import ModelInfo, Registry, Trial, write_starter
from warehouse.duck import connect
from warehouse.query import query
from warehouse.schema.records import InputError
from warehouse.sources.tables import read_rows

Tell = Callable[[str], None]


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


@dataclass(frozen=True)
class Trained:
    model: ModelInfo
    trial: Trial
    in_use: bool


def train(
    home: Home,
    name: str,
    *,
    where: Sequence[str] = (),
    table: Path | None = None,
    method: str = "blend",
    tell: Tell = _to_stderr,
) -> Trained:
    """Store a new model, and put it into use if it does no worse than the one in use on cases new to both."""
    factor_set, registry = FACTOR_SETS[name], Registry(home.models)
    in_use = load(registry.in_use(name).path)
    factors = _factors(home, factor_set, table, tell)
    training = Training(factor_set, _sample(factors, where), method)
    draft = training.draft(tell)
    trial = training.trial(in_use, pa.concat_tables([factors, _stored(home, factor_set)]) if table else factors)
    model = registry.add(draft)
    return Trained(model, trial, registry.promote(model, trial) or model.version == in_use.version)


def evaluate(
    home: Home,
    name: str,
    *,
    where: Sequence[str] = (),
    table: Path | None = None,
    method: str = "blend",
    tell: Tell = _to_stderr,
) -> evaluation.Report:
    """The method by case and by time beside its baselines, and the model in use on the cases that are new to it."""
    factor_set = FACTOR_SETS[name]
    in_use = load(Registry(home.models).in_use(name).path)
    training = Training(factor_set, _sample(_factors(home, factor_set, table, tell), where), method)
    report = training.evaluate(tell) | {"in_use": evaluation.of_stored(in_use, training.sample.rows)}
    if "unavailable" in report["by_case"] and "unavailable" in report["in_use"]:
        raise training.sample.refusal(f"There are too few cases to evaluate: {report['by_case']['unavailable']}.")
    return report


def reproduce_paper(
    home: Home,
    *,
    where: Sequence[str] = (),
    table: Path | None = None,
    exhaustive: bool = False,
    workers: int = -1,
    tell: Tell = _to_stderr,
) -> dict[str, Any]:
    """The paper's whole experiment beside its published figures. -1 workers means all cores."""
    sample = _sample(_factors(home, DEATH, table, tell), where)
    return reproduce(sample, exhaustive=exhaustive, workers=workers, progress=tell)


def build_starter(name: str, paths: Sequence[Path]) -> ModelInfo:
    from flows.extract import extract_tables

    factor_set = FACTOR_SETS[name]
    factors = extract_tables(paths)[factor_set.table.name]
    return write_starter(Training(factor_set, Sample.of(factors)).draft(_to_stderr))


def _factors(home: Home, factor_set: FactorSet, table: Path | None, tell: Tell) -> pa.Table:
    if table is None:
        return _stored(home, factor_set)
    lines = list(islice(read_rows(table), MAX_ROWS + 2))  # the headings, and one row too many
    try:
        factors, notes = read_table(factor_set, lines)
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    for note in notes:
        tell(note)
    return factors


def _stored(home: Home, factor_set: FactorSet) -> pa.Table:
    table = factor_set.table
    rows = query(home.published, f"FROM {table.name} ORDER BY case_id, doc_id, plaintiff_no")
    return rows.select(table.names).cast(table.arrow)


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
