"""The decided lending cases that raise the same points of law, on like terms. Only the parties' words count."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.precedents.ranking import Ranking
from ljp_engine.protocols import Tables
from warehouse.schema.loans import DEFENCES
from warehouse.schema.rates import FIXED_CAP_FROM, LPR_CAP_FROM
from warehouse.schema.table import names

_TERMS = {
    **dict.fromkeys(names(DEFENCES), 2.0),
    **dict.fromkeys(("guarantee_form", "spouses", "interest_agreed"), 1.0),
    **dict.fromkeys(("has_note", "delivery", "no_due_date", "fee_clause"), 0.3),
}
_POINT_IN_ISSUE, _POINT_MET, _KIND_OF_CLAIM = 4.0, 0.3, 1.0
_ONLY_THEIRS = 0.4
"""A point that the decided case raises besides costs this share of one that it lacks."""
_UNCITABLE = 1.0
"""For a judgment that gives no case number."""
_UNSTATED = 0.7
"""The gap on a scale, such as the rate, that the decided case does not state."""

COLUMNS = {
    "cases": ("doc_id", "case_id", "pending_on", "principal_claimed_cny", "defendant_absent"),
    "claims": ("doc_id", "kind"),
    "claim_findings": ("doc_id", "rule", "reason", "effect"),
    "loans": ("doc_id", "rate_pct", *_TERMS),
}
"""What is read of each table."""


Near = list[tuple[str, float]]
"""doc_ids with their distances, the nearest first."""


class _Point(NamedTuple):
    """Something that a case raises or does not."""

    group: str
    column: str
    value: str
    weight: float


class Lendings:
    """Cases by what they raise. Rows of other tables that belong to none of `cases` are ignored."""

    def __init__(self, tables: Tables) -> None:
        self.cases = cases = tables["cases"].sort_by("doc_id")
        findings, claims, loans = self._placed([tables[name] for name in ("claim_findings", "claims", "loans")])
        in_issue = pc.not_equal(findings["effect"], "none")
        self._points = {
            **dict(self._values("issue", findings.filter(in_issue), "reason", _POINT_IN_ISSUE / 2)),
            **dict(self._values("issue", findings.filter(in_issue), "rule", _POINT_IN_ISSUE / 2)),
            **dict(self._values("met", findings.filter(pc.invert(in_issue)), "reason", _POINT_MET)),
            **dict(self._values("claim", claims.filter(pc.not_equal(claims["kind"], "costs")), "kind", _KIND_OF_CLAIM)),
            **dict(each for name, weight in _TERMS.items() for each in self._values("loan", loans, name, weight)),
        }
        rates = np.full(cases.num_rows, np.nan)
        np.fmax.at(rates, np.asarray(loans["case_no"]), numbers(loans, "rate_pct"))
        day = cases["pending_on"].to_numpy().astype("datetime64[D]")
        # The cap on interest changed twice. An undated draft falls under today's.
        era = sum(~(day < np.datetime64(start)) for start in (FIXED_CAP_FROM, LPR_CAP_FROM))
        principal = np.log10(np.maximum(numbers(cases, "principal_claimed_cny"), 1))
        self._scales = np.array([era, principal, np.minimum(rates, 48) / 12, numbers(cases, "defendant_absent") / 2])

    def nearest(self, queries: "Lendings", top: int, accept: Callable[[str], bool] | None = None) -> dict[str, Near]:
        """By the doc_id of each of their cases, the nearest others. `accept` is asked about doc_ids, in that order."""
        ids, case_ids = self.cases["doc_id"], self.cases["case_id"]
        lacking_all = _UNCITABLE * np.asarray(pc.equal(case_ids, ids), float)
        for point, theirs in self._points.items():
            lacking_all += point.weight * _ONLY_THEIRS * theirs
        ranking, found = Ranking(len(ids), accept and (lambda row: accept(ids[row].as_py()))), {}
        for query, own in enumerate(queries.cases.select(["doc_id", "case_id"]).to_pylist()):
            near = ranking(self._distances(lacking_all, queries, query))
            others = ((ids[row].as_py(), gap) for row, gap in near if case_ids[row].as_py() != own["case_id"])
            found[own["doc_id"]] = list(islice(others, top))
        return found

    def _distances(self, lacking_all: Array, queries: "Lendings", query: int) -> Array:
        """A case raises few of the points, so only those are reckoned, from the distances of a case that has none."""
        shared: defaultdict[float, Array] = defaultdict(lambda: np.zeros(self.cases.num_rows, np.uint8))
        raised = [point for point, cases in queries._points.items() if cases[query]]
        for point in raised:
            shared[point.weight] += self._points.get(point, False)
        distances: Array = lacking_all + sum(point.weight for point in raised)
        for weight, counts in shared.items():
            distances -= weight * (1 + _ONLY_THEIRS) * counts
        for stored, asked in zip(self._scales, queries._scales[:, query], strict=True):
            if not np.isnan(asked):
                gaps = np.abs(stored - asked)
                distances += np.where(np.isnan(gaps), _UNSTATED, gaps)
        return np.abs(distances / _POINT_IN_ISSUE).round(6)

    def _placed(self, tables: list[pa.Table]) -> Iterator[pa.Table]:
        """With each row's place among the cases. One search serves all, since hashing the cases is most of it."""
        ids = pa.chunked_array([chunk for rows in tables for chunk in rows["doc_id"].chunks], pa.string())
        places = pc.index_in(ids, self.cases["doc_id"].combine_chunks())
        for rows in tables:
            own, places = places[: rows.num_rows], places[rows.num_rows :]
            yield rows.drop_columns("doc_id").append_column("case_no", own).filter(own.is_valid())

    def _values(self, group: str, rows: pa.Table, column: str, weight: float) -> Iterator[tuple[_Point, Array]]:
        """Each value that the column holds, as a point with its weight, and which cases have it."""
        encoded = rows[column].combine_chunks().dictionary_encode(null_encoding="encode")
        held = np.zeros((len(encoded.dictionary), self.cases.num_rows), bool)
        held[np.asarray(encoded.indices), np.asarray(rows["case_no"])] = True
        for value, cases in zip(encoded.dictionary.to_pylist(), held, strict=True):
            if value:
                yield _Point(group, column, str(value), weight), cases
