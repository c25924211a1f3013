"""Scoring open cases now, without storing them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from extractors.sheets.rows import NEVER_READ
from flows.desk.estimate_solatium import SCORING_OF, Plaintiff, Totals, score
from flows.desk.lending import LendingCase, lending_cases
from flows.extract import answer, extractions
from flows.home import Home
from flows.output import distinct
from ljp_engine.damages.payable import Account
from ljp_engine.registry import Registry
from warehouse.schema import mainland
from warehouse.schema.labels import LABELS
from warehouse.schema.records import Extraction, InputError
from warehouse.schema.table import Row, names
from warehouse.schema.taiwan import DERIVED

_NAMES_IN = {"death": "plaintiffs", "injury": "injured"}
"""Where a Taiwanese document's answer lists them."""
_NOT_TYPED = {*names(DERIVED), *NEVER_READ}


@dataclass
class Estimate:
    plaintiffs: list[Plaintiff] = field(default_factory=list)
    cases: dict[str, Totals] = field(default_factory=dict)
    """By case_id."""
    total: Totals | None = None
    lending: list[LendingCase] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or passed over."""
    problems: list[str] = field(default_factory=list)
    """Documents that could not be estimated, each with its cause."""


def estimate(
    paths: Iterable[str | Path] | str | Path, home: str | Path | None = None, *, fault_percent: float | None = None
) -> Estimate:
    """Sheets of plaintiffs, complaints and hearings. A home, if there is one, gives the models and the comparables.

    `fault_percent` is the victim's share of fault, for plaintiffs whose file states none.
    """
    at, result = Home.at(home), Estimate()
    lending: defaultdict[str, list[Row]] = defaultdict(list)
    for extraction in extractions([paths] if isinstance(paths, str | Path) else paths):
        if extraction.status in ("refused", "failed", "out_of_scope"):
            result.problems.append(f"{extraction.doc_id}: {answer(extraction)['reason']}")
            continue
        if extraction.status != "open":
            result.notes.append(f"{extraction.doc_id} is already decided. It is scored as if it were not.")
        if "header" in extraction.answer:
            result.plaintiffs += _of_sheet(extraction)
            result.notes += _sheet_notes(extraction.answer)
        else:
            result.plaintiffs += _of_text(extraction)
        for table in mainland.TABLES:
            lending[table.name] += extraction.rows.get(table.name, ())
    if not result.plaintiffs and not lending["claims"]:
        result.problems += [f"{case['doc_id']}: no claim was found" for case in lending["cases"]]
        raise InputError("Nothing to estimate. " + ("\n".join(result.problems[:20]) or "There is no document."))
    if result.plaintiffs:
        _estimate_solatium(result, at, fault_percent)
    if lending["cases"]:
        result.lending = _estimate_lending(lending, at)
    return result


def _estimate_solatium(result: Estimate, home: Home, fault_percent: float | None) -> None:
    cases = defaultdict(list)
    for plaintiff in result.plaintiffs:
        cases[plaintiff.factors["case_id"]].append(plaintiff)
        if fault_percent is not None and plaintiff.factors["victim_fault_percent"] is None:
            plaintiff.account = plaintiff.account._replace(fault_percent=fault_percent)
    score(result.plaintiffs, home)
    result.cases = {case_id: Totals.of(plaintiffs) for case_id, plaintiffs in cases.items()}
    result.total = Totals.of(result.plaintiffs) if len(cases) > 1 else next(iter(result.cases.values()))
    predicted, low, high = result.total.left_to_pay
    if len(cases) > 1 and predicted - low < (high - low) / 10:
        result.notes.append(
            "Each prediction is a typical outcome, and surprises are larger upwards than downwards, so the sum over "
            "many cases lies low in its range. Set a reserve by the range."
        )
    if not any(plaintiff.comparables for plaintiff in result.plaintiffs):
        result.notes.append(f"There are no comparables: {home.root} holds no decided cases. See `ljp backfill`.")


def _estimate_lending(rows: dict[str, list[Row]], home: Home) -> list[LendingCase]:
    from ljp_engine.msjudge import load

    tables = {table.name: table.from_rows(rows[table.name]) for table in mainland.TABLES}
    model = load(Registry(home.models).in_use("msjudge").path)
    return lending_cases(tables | model.score(tables["cases"], tables["claims"], tables["utterances"], None))


def _of_sheet(extraction: Extraction) -> Iterator[Plaintiff]:
    header = distinct(name.strip() or f"column_{place}" for place, name in enumerate(extraction.answer["header"], 1))
    rows = {row["plaintiff_no"]: row for table in extraction.rows.values() for row in table}
    for stated in extraction.answer["plaintiffs"]:
        factors = rows[stated["plaintiff_no"]]
        yield Plaintiff(
            case=stated.get("case") or factors["case_id"],
            name=stated.get("name") or f"row {stated['row']}",
            harm=stated["harm"],
            factors=factors,
            account=Account.of(stated),
            columns=dict(zip(header, stated["cells"], strict=True)),
        )


def _sheet_notes(sheet: Row) -> list[str]:
    unread = [name for name, column in zip(sheet["header"], sheet["read_as"], strict=True) if name and not column]
    if "predicted_twd" in unread:  # an earlier estimate's own columns start here
        unread = unread[: unread.index("predicted_twd")]
    kept = [f"These columns are no factors, and are only kept: {', '.join(unread)}."] if unread else []
    return [*sheet["notes"], *kept]


def _of_text(extraction: Extraction) -> Iterator[Plaintiff]:
    for harm, scoring in SCORING_OF.items():
        named = extraction.answer.get(_NAMES_IN[harm], ())
        for place, factors in enumerate(extraction.rows.get(scoring.items.name, ())):
            name = named[place]["name"] if named else f"plaintiff {factors['plaintiff_no']}"
            read = {column: factors[column] for column in factors if column in LABELS and column not in _NOT_TYPED}
            columns = {"case": extraction.doc_id, "name": name, "harm": harm, **read}
            yield Plaintiff(extraction.doc_id, name, harm, factors, Account.of(factors), columns)
