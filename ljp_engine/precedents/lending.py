"""The decided lending cases that raise the same points of law, on like terms. Only the parties' words count."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers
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

COLUMNS = {
    "cases": ("doc_id", "case_id", "pending_on", "principal_claimed_cny", "defendant_absent"),
    "claims": ("doc_id", "kind"),
    "claim_findings": ("doc_id", "rule", "reason", "effect"),
    "loans": ("doc_id", "rate_pct", *_TERMS),
}
"""What is read of each table."""


class Lendings:
    """Cases by what they raise. Rows of other tables that belong to none of `cases` are ignored."""

    def __init__(self, tables: Tables) -> None:
        self.cases = cases = tables["cases"].sort_by("doc_id")
        findings, claims, loans = (self._placed(tables[name]) for name in ("claim_findings", "claims", "loans"))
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

    def distances(self, queries: "Lendings", query: int) -> Array:
        """From one of their cases to each of these."""
        distances: Array = _UNCITABLE * np.asarray(pc.equal(self.cases["case_id"], self.cases["doc_id"]), float)
        for point in sorted(self._points.keys() | queries._points.keys()):
            theirs, ours = self._points.get(point, False), queries._points.get(point)
            weight = point[-1]
            if ours is not None and ours[query]:
                distances += weight * np.logical_not(theirs)
            else:
                distances += weight * _ONLY_THEIRS * theirs
        for stored, asked in zip(self._scales, queries._scales[:, query], strict=True):
            distances += 0 if np.isnan(asked) else np.nan_to_num(np.abs(stored - asked), nan=0.7)
        return (distances / _POINT_IN_ISSUE).round(6)

    def _placed(self, rows: pa.Table) -> pa.Table:
        places = pc.index_in(rows["doc_id"], self.cases["doc_id"].combine_chunks())
        return rows.drop_columns("doc_id").append_column("case_no", places).filter(places.is_valid())

    def _values(
        self, group: str, rows: pa.Table, column: str, weight: float
    ) -> Iterator[tuple[tuple[str, str, str, float], Array]]:
        """Each value that the column holds, as a point with its weight, and which cases have it."""
        encoded = rows[column].combine_chunks().dictionary_encode(null_encoding="encode")
        held = np.zeros((len(encoded.dictionary), self.cases.num_rows), bool)
        held[np.asarray(encoded.indices), np.asarray(rows["case_no"])] = True
        for value, cases in zip(encoded.dictionary.to_pylist(), held, strict=True):
            if value:
                yield (group, column, str(value), weight), cases
