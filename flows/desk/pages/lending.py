"""A private-lending case as its page shows it, whether it is stored or only estimated."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from extractors.highlight import Piece, pieces
from extractors.language import Language, Words
from flows.desk.cases.lending import LendingCase
from flows.desk.lookup.lending_precedents import LendingPrecedent
from flows.desk.pages.provenance import Key, Provenance, Value
from flows.desk.pages.rendering import render
from flows.desk.words.cautions import claim_cautions, review_cautions
from flows.desk.words.lending import EFFECT_WORDS, SCHEDULE_WORDS, entry_words
from warehouse.schema.loans import LOANS
from warehouse.schema.table import Row

LENDING_TITLE = Words("Private lending: assessment of the claims", "民间借贷案件评估")

_CHANGES_SHOWN = 6
_LEAST_CHANGE = 0.01
_DEEPEST_CHANGE = 0.2
"""A turn is shaded fully at this change in probability, so that small changes stay pale."""


class Finding(NamedTuple):
    row: Row
    claims: list[int]


class Term(NamedTuple):
    value: Value
    statement: Row | None


@dataclass(frozen=True)
class LendingPage:
    name: str | None
    """Its citation, or else a label that names nobody."""
    case: LendingCase
    removals: Sequence[Row] | None
    """From `flows.msjudge.explain`; None where they cannot be had."""
    precedents: Sequence[LendingPrecedent]
    originals: dict[Key, object] = field(default_factory=dict)

    @cached_property
    def findings(self) -> list[Finding]:
        """Each once, with the claims that it bears on; the gravest first."""
        found: dict[tuple[str, int | None], Finding] = {}
        for row in self.case.rows["claim_findings"]:
            found.setdefault((row["because"], row["loan_no"]), Finding(row, [])).claims.append(row["claim_no"])
        return sorted(found.values(), key=lambda each: list(EFFECT_WORDS).index(each.row["effect"]))

    def terms(self, loan: Row) -> list[Term]:
        number, provenance = loan["loan_no"], Provenance(originals=self.originals)
        said = {row["factor"]: row for row in self.case.rows["loan_statements"] if row["loan_no"] == number}
        values = (
            provenance.value(name, loan[name], (LOANS.name, number, name))
            for name in LOANS.names
            if name not in LOANS.key
        )
        stated = (value for value in values if value.is_corrected or value.value not in (None, []))
        return [Term(value, said.get(value.name)) for value in stated]

    def changes(self, claim_no: int) -> list[Row]:
        """The removals that move a claim's prediction most."""
        own = (row for row in self.removals or () if row["claim_no"] == claim_no)
        return [row for row in own if abs(row["change"]) >= _LEAST_CHANGE][:_CHANGES_SHOWN]

    def shades(self, utterance_no: int) -> dict[int, float]:
        """From 0 to 1, by claim_no."""
        return {
            row["claim_no"]: round(min(abs(row["change"]) / _DEEPEST_CHANGE, 1), 2)
            for row in self.removals or ()
            if (row["source"], row["source_no"]) == ("utterance", utterance_no) and abs(row["change"]) >= _LEAST_CHANGE
        }

    def quoted(self, row: Row) -> list[tuple[str, int | None]]:
        """Each part of a row's quote, with the number of its passage where that is among the turns."""
        return [(words, self._passages.get(words, {}).get("evidence_no")) for words in _parts(row)]

    def passage(self, row: Row | None) -> int | None:
        """The first that a row quotes."""
        return next((number for _, number in self.quoted(row) if number), None) if row else None

    def pieces(self, turn: Row) -> list[Piece]:
        own = [row for row in self._passages.values() if row["utterance_no"] == turn["utterance_no"]]
        return list(pieces(turn["text"] or "", [], own))

    @cached_property
    def _passages(self) -> dict[str, Row]:
        """By quote, in the shape of `evidence`. The speaker's own turns are searched first."""
        rows = self.case.rows
        found: dict[str, Row] = {}
        for row in (*rows["loan_statements"], *rows["loan_events"], *rows["claim_findings"]):
            for words in (words for words in _parts(row) if words not in found):
                turns = [turn for turn in rows["utterances"] if words in (turn["text"] or "")]
                if turn := min(turns, key=lambda turn: turn["role"] != row.get("said_by"), default=None):
                    start = turn["text"].index(words)
                    place = {"start_offset": start, "end_offset": start + len(words)}
                    found[words] = {"evidence_no": len(found) + 1, "utterance_no": turn["utterance_no"], **place}
        return found


def lending_part(page: LendingPage, language: Language, place: int = 1) -> str:
    """`place` tells the anchors of a page's cases apart."""
    return render(
        "lending",
        language,
        page=page,
        case=page.case,
        id=f"c{place}",
        title=LENDING_TITLE(language),
        EFFECTS=EFFECT_WORDS,
        COLUMNS=SCHEDULE_WORDS,
        entry_words=entry_words,
        claim_cautions=claim_cautions,
        review_cautions=review_cautions,
    )


def _parts(row: Row) -> list[str]:
    return [words for words in (row["quote"] or "").split("…") if words]
