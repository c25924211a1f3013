"""A decided lending case as a lawyer would cite one."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from extractors.language import Language, Words
from flows.desk.lookup.precedents import among
from flows.desk.lookup.publication import Publication, joining
from flows.desk.words.labels import OUTCOME_WORDS
from flows.desk.words.values import clauses, label, show, worded
from ljp_engine.precedents.lending import COLUMNS, Lendings, Near
from ljp_engine.protocols import Tables
from warehouse.duck import column_list
from warehouse.schema.loans import DEFENCES
from warehouse.schema.mainland import RELEASE
from warehouse.schema.suits.solatium import NEIGHBOURS
from warehouse.schema.table import Row, names

_OUTCOME = Words("{kind} {outcome}", "{kind}{outcome}")
_RATE = Words("{n:g}% a year agreed", "约定年利率{n:g}%")
_RATE_GRANTED = Words(" at {n:g}%", "（年利率{n:g}%）")
_GUARANTEED = Words("guaranteed", "有保证人")
_ABSENT = Words("defendant absent", "被告缺席")
_LONGEST_SENTENCE = 160


@dataclass(frozen=True)
class LendingPrecedent:
    doc_id: str
    citation: str
    """The doc_id where the judgment gives no case number."""
    decided_on: date | None
    judge: str | None
    principal_claimed_cny: int | None
    principal_awarded_cny: int | None
    sentence: str | None
    """The court's masked order on the first claim that it cut, else on the first."""
    case: Row
    claims: list[Row]
    loans: list[Row]
    findings: list[Row]
    """The points of law in issue, the weightiest first."""
    distance: float

    def terms(self, language: Language = "en") -> str:
        rate = max((loan["rate_pct"] or 0 for loan in self.loans), default=0)
        parts = [
            _RATE(language, n=round(rate, 2)) if rate else "",
            _GUARANTEED(language) if any(loan["guarantors"] for loan in self.loans) else "",
            _ABSENT(language) if self.case["defendant_absent"] else "",
            *(label(name, language) for name in names(DEFENCES) if any(loan[name] for loan in self.loans)),
        ]
        return clauses(parts, language)

    def issue(self, language: Language = "en") -> str:
        """The weightiest point of law, as this engine sees it in the parties' words."""
        return next((worded(row, "because", language) for row in self.findings), "")

    def outcome(self, language: Language = "en") -> str:
        def words(claim: Row) -> str:
            rate = claim["outcome"] == "partial" and claim["granted_rate_pct"]
            granted = _RATE_GRANTED(language, n=round(rate, 2)) if rate else ""
            kind, outcome = show("kind", claim["kind"], language), OUTCOME_WORDS[claim["outcome"]](language)
            return _OUTCOME(language, kind=kind, outcome=outcome) + granted

        return clauses([words(row) for row in self.claims if row["outcome"] and row["kind"] != "costs"], language)


def find_lending_precedents(
    published: Publication | None,
    tables: Tables,
    top: int = NEIGHBOURS,
    *,
    where: str | None = None,
    accept: Callable[[str], bool] | None = None,
) -> dict[str, list[LendingPrecedent]]:
    """By doc_id, for the cases of `tables`, which hold `cases`, `claims`, `loans` and `claim_findings`.

    `where` is a person's SQL condition on the decided cases, and `accept` is asked about their judgments' doc_ids.
    """
    queries = Lendings({name: tables[name].select(columns) for name, columns in COLUMNS.items()})
    if not published:
        return {doc_id: [] for doc_id in queries.cases["doc_id"].to_pylist()}
    judgments = _judgments(published) if accept else {}
    pool = Lendings(_pool(published, where))
    found = pool.nearest(queries, top, accept and (lambda doc_id: accept(judgments.get(doc_id, doc_id))))
    return _precedents(published, found)


def _judgments(published: Publication, condition: str = "true") -> dict[str, str]:
    """Where a case's rows stand under its hearing: its judgment's doc_id, by the hearing's."""
    rows = published.rows(
        f"""SELECT heard.doc_id, arg_max(judged.doc_id, (judged.decided_on, judged.doc_id)) AS judgment
            FROM (FROM cases WHERE source_kind <> 'cn_judgment' AND {condition}) heard
            JOIN (FROM documents WHERE kind = 'cn_judgment' AND status = 'decided') judged USING (case_id) GROUP BY 1"""
    )
    return {row["doc_id"]: row["judgment"] for row in rows}


def _pool(published: Publication, where: str | None) -> Tables:
    decided = f"""FROM cases WHERE status = 'decided' AND review IS NULL AND source_kind <> '{RELEASE}'
                  AND doc_id IN (SELECT doc_id FROM claims WHERE outcome NOT NULL)"""
    columns = {name: column_list(wanted) for name, wanted in COLUMNS.items()}
    if where:
        joins = joining("documents WHERE kind NOT NULL", "doc_id", "citation", "court_name", "judge")
        cases = published.narrowed(f"SELECT *, year(decided_on) AS year {decided}", joins, where, columns["cases"])
    else:
        cases = published.table(f"SELECT {columns['cases']} {decided}")
    others = {name: published.table(f"SELECT {columns[name]} FROM {name}") for name in columns if name != "cases"}
    return {"cases": cases, **others}


def _precedents(published: Publication, found: dict[str, Near]) -> dict[str, list[LendingPrecedent]]:
    ids = {doc_id for near in found.values() for doc_id, _ in near}
    chosen, judgments = among(ids), _judgments(published, among(ids))
    rows: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for table, sql in {
        "documents": f"SELECT doc_id, citation, judge FROM documents WHERE {chosen}",
        "cases": f"FROM cases WHERE {chosen}",
        "claims": f"FROM claims WHERE {chosen} ORDER BY claim_no",
        "loans": f"FROM loans WHERE {chosen} ORDER BY loan_no",
        "findings": f"FROM claim_findings WHERE {chosen} AND effect <> 'none' ORDER BY finding_no, claim_no",
        "orders": f"""SELECT doc_id, quote FROM evidence WHERE {among([*ids, *judgments.values()])}
                      AND factor = 'outcome' ORDER BY value <> 'partial', value <> 'reject', claim_no""",
    }.items():
        for row in published.rows(sql):
            rows[table, row["doc_id"]].append(row)

    def precedent(doc_id: str, distance: float) -> LendingPrecedent:
        [document], [case] = rows["documents", doc_id], rows["cases", doc_id]
        order = next(
            ("".join(row["quote"].splitlines()) for row in rows["orders", judgments.get(doc_id, doc_id)]), None
        )
        return LendingPrecedent(
            judgments.get(doc_id, doc_id),
            document["citation"] or doc_id,
            case["decided_on"],
            document["judge"],
            case["principal_claimed_cny"],
            case["principal_awarded_cny"],
            order and order[:_LONGEST_SENTENCE] + "…" * (len(order) > _LONGEST_SENTENCE),
            case,
            rows["claims", doc_id],
            rows["loans", doc_id],
            rows["findings", doc_id],
            distance,
        )

    return {own: [precedent(*each) for each in near] for own, near in found.items()}
