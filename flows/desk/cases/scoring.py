"""Each Taiwanese plaintiff's solatium, formulas and order, and totals with ranges of their own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from extractors.sheets.columns import SUIT_OF_HARM
from flows.desk.cases.plaintiffs import Head, Plaintiff, Totals
from flows.desk.lookup.precedents import find_precedents
from flows.desk.lookup.publication import Publication, publication_if_any
from flows.home import Home
from flows.in_use import order_model
from flows.references import read_references
from ljp_engine import damages
from ljp_engine.damages import Total
from ljp_engine.damages.contributions import main_factors
from ljp_engine.damages.totals import AwardDistribution, total_of, totals_by_case
from ljp_engine.formulas.assuming import assume
from ljp_engine.formulas.heads import work_out
from ljp_engine.formulas.statistics import Statistics
from ljp_engine.order.forecast import Forecast
from ljp_engine.protocols import Tables
from ljp_engine.registry import Registry
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.formulas import REFERENCES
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
    with publication_if_any(home) as published:
        factors, distributions = _solatia(plaintiffs, home, published)
    solatia, solatium = totals_by_case(distributions) if distributions else ({}, _NOTHING)
    forecast = predict_orders(plaintiffs, factors, home)
    orders, whole = forecast.totals()
    limits = [family[0].stated.get("policy_limit_twd") for family in cases.values()]
    covered, all_covered = forecast.totals(np.array(limits, float)) if any(limits) else ([None] * len(cases), None)
    totals = {
        case_id: Totals(family, solatia.get(case_id, _NOTHING), own, within, limit)
        for (case_id, family), own, within, limit in zip(cases.items(), orders, covered, limits, strict=True)
    }
    return totals, Totals(plaintiffs, solatium, whole, all_covered)


def statistics(home: Home) -> Statistics:
    """With the rows that the home adds."""
    added = read_references(home, replace(ORDER, references=REFERENCES))
    return Statistics({name: rows.to_pylist() for name, rows in added.items()})


def _work_out(plaintiffs: Sequence[Plaintiff], home: Home, on: date) -> None:
    tables = statistics(home)
    for plaintiff in plaintiffs:
        plaintiff.workings = work_out(plaintiff.stated, tables, on)
        for working in plaintiff.workings:
            assume(plaintiff.account, working, plaintiff.stated)


def _solatia(
    plaintiffs: Sequence[Plaintiff], home: Home, published: Publication | None
) -> tuple[Tables, list[AwardDistribution]]:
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
        for key, found in find_precedents(published, suit, factors).items():
            group[key].comparables = found
    for plaintiff in plaintiffs:
        if len(plaintiff.solatia) == 1:
            plaintiff.solatium = Total(*(plaintiff.solatia[0].prediction[f"{part}_twd"] for part in Total._fields))
        else:
            plaintiff.solatium = total_of(distributions[_key(plaintiff.account)]) if plaintiff.solatia else _NOTHING
    return tables, [each for own in distributions.values() for each in own]


def predict_orders(plaintiffs: Sequence[Plaintiff], factors: Tables, home: Home) -> Forecast:
    """Fill in each one's order, heads and orders at other shares of fault."""
    model = order_model(home)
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


def _key(row: Row) -> tuple[str, int]:
    return row["doc_id"], row["plaintiff_no"]
