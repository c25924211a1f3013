"""Each Taiwanese plaintiff's solatium, formulas and order, and totals with ranges of their own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractors.sheets.columns import SUIT_OF_HARM
from flows.desk.estimate_plaintiffs import Head, Plaintiff, Totals
from flows.home import Home
from flows.references import read_references
from ljp_engine import damages, order
from ljp_engine.damages import Total
from ljp_engine.damages.contributions import main_factors
from ljp_engine.damages.totals import AwardDistribution, total_of, totals_by_case
from ljp_engine.formulas.assuming import assume
from ljp_engine.formulas.heads import work_out
from ljp_engine.formulas.statistics import Statistics
from ljp_engine.order.forecast import Forecast
from ljp_engine.protocols import Tables
from ljp_engine.registry import Registry
from warehouse.query import CATALOG, query
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.formulas import REFERENCES
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.order import ORDER
from warehouse.schema.table import Row

OTHER_SHARES = (0, 30, 50, 70)
_NOTHING = Total(0, 0, 0)
_HEADS = [(head.name, head.claimed, head.allowed) for head in HEADS_OF_DAMAGE]


def score(plaintiffs: Sequence[Plaintiff], home: Home, on: date) -> tuple[dict[str, Totals], Totals]:
    """Fill in what the models in use say of each. Returns the totals by case_id, and that of all."""
    cases: defaultdict[str, list[Plaintiff]] = defaultdict(list)
    for plaintiff in plaintiffs:
        cases[plaintiff.account["case_id"]].append(plaintiff)
    _work_out(plaintiffs, home, on)
    factors, distributions = _solatia(plaintiffs, home)
    solatia, solatium = totals_by_case(distributions) if distributions else ({}, _NOTHING)
    forecast = _orders(plaintiffs, factors, home)
    orders, whole = forecast.totals()
    limits = [family[0].stated.get("policy_limit_twd") for family in cases.values()]
    covered, all_covered = forecast.totals(np.array(limits, float)) if any(limits) else ([None] * len(cases), None)
    totals = {
        case_id: Totals(family, solatia.get(case_id, _NOTHING), *own)
        for (case_id, family), *own in zip(cases.items(), orders, covered, limits, strict=True)
    }
    return totals, Totals(plaintiffs, solatium, whole, all_covered)


def _work_out(plaintiffs: Sequence[Plaintiff], home: Home, on: date) -> None:
    added = read_references(home, replace(ORDER, references=REFERENCES))
    statistics = Statistics({name: rows.to_pylist() for name, rows in added.items()})
    for plaintiff in plaintiffs:
        plaintiff.workings = work_out(plaintiff.stated, statistics, on)
        for working in plaintiff.workings:
            assume(plaintiff.account, working, plaintiff.stated)


def _solatia(plaintiffs: Sequence[Plaintiff], home: Home) -> tuple[Tables, list[AwardDistribution]]:
    tables, distributions = {}, defaultdict(list)
    for harm, suit in SUIT_OF_HARM.items():
        group = {
            _key(each.factors): each for plaintiff in plaintiffs for each in plaintiff.solatia if each.harm == harm
        }
        if not group:
            continue
        model = damages.load(Registry(home.models).in_use(suit.model).path)
        tables[suit.items.name] = factors = suit.items.from_rows([each.factors for each in group.values()])
        scored = model.score_tables(tables)
        predictions, contributions = (scored[table.name] for table in suit.outputs)
        largest = main_factors(contributions)
        for row, distribution in zip(predictions.to_pylist(), model.distributions(factors), strict=True):
            key = _key(row)
            group[key].prediction, group[key].main_factors = row, largest[key]
            distributions[key].append(distribution)
        _find_comparables(group, factors, model, suit, home)
    for plaintiff in plaintiffs:
        if len(plaintiff.solatia) == 1:
            plaintiff.solatium = Total(*(plaintiff.solatia[0].prediction[f"{part}_twd"] for part in Total._fields))
        else:
            plaintiff.solatium = total_of(distributions[_key(plaintiff.account)]) if plaintiff.solatia else _NOTHING
    return tables, [each for own in distributions.values() for each in own]


def _orders(plaintiffs: Sequence[Plaintiff], factors: Tables, home: Home) -> Forecast:
    model = order.load(Registry(home.models).in_use(ORDER.model).path)
    tables = {ACCOUNTS.name: ACCOUNTS.from_rows([plaintiff.account for plaintiff in plaintiffs]), **factors}
    forecast = model.forecast(tables, assumed=True)
    others = np.array([forecast.at_fault(percent).working.ordered for percent in OTHER_SHARES], np.int64).T.tolist()
    rows = model.predictions(tables, forecast).to_pylist()
    for plaintiff, row, own, at_fault in zip(plaintiffs, rows, forecast.orders, others, strict=True):
        plaintiff.order, plaintiff.left_to_pay = row, own
        plaintiff.at_fault = dict(zip(OTHER_SHARES, at_fault, strict=True))
    places = np.nonzero(forecast.claimed)
    sums = (each[places].astype(np.int64) for each in (forecast.working.heads, *forecast.head_ranges()))
    for place, head, predicted, low, high in np.column_stack([*places, *sums]).tolist():
        plaintiff, (name, claimed, allowed) = plaintiffs[place], _HEADS[head]
        claim = plaintiff.account[claimed]
        if name == "other":
            claim = plaintiff.stated.get("other_damages_twd", 0) + (plaintiff.unitemised or 0)
        plaintiff.heads.append(Head(name, claim, predicted, low, high, plaintiff.account[allowed] is not None))
    return forecast


def _find_comparables(group, factors, model, suit: SuitTables, home: Home) -> None:
    if not (home.published / CATALOG).exists():
        return
    if (pool := query(home.published, f"FROM {suit.items.name} WHERE status = 'assessed'")).num_rows:
        found = model.comparables(factors, pool).to_pylist()
        wanted = pa.array({row["comparable_doc_id"] for row in found}, pa.string())
        decided = {_key(row): row for row in pool.filter(pc.is_in(pool["doc_id"], wanted)).to_pylist()}
        for row in found:
            group[_key(row)].comparables.append(decided[row["comparable_doc_id"], row["comparable_plaintiff_no"]])


def _key(row: Row) -> tuple[str, int]:
    return row["doc_id"], row["plaintiff_no"]
