"""Checks on what was read, by the law's own arithmetic. One that fails flags the row for review."""

from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.text.numerals import find_sums
from extractors.text.rules import Rule
from warehouse.schema.table import Row

OTHER_DEDUCTION = Rule(
    "another deduction",
    r"和解|調解|抵銷|扣抵|補償|免除|分擔額|時效|已[先經]?行?(?:給付|賠償|支付|清償|賠付|受領|領取|請領|獲)|緩刑|奠儀|慰問金|一部請求",
    ["被告已給付10萬元", "主張抵銷"],
)
_ROUNDING_TWD = 2


def check(judgment: Judgment, claimant: Claimant, row: Row, *, reconciles: bool) -> None:
    """Add to the claimant's doubts."""
    if claimant.awarded is None:
        return
    awarded = claimant.awarded.value
    if claimant.claimed and awarded > claimant.claimed.value:
        claimant.doubts.append("the award is above the claim")
    if reconciles or row["victim_fault_percent"] is None:
        return
    ordered = [found.value for span in judgment.spans("ruling") for found in find_sums(judgment.tagged, *span)]
    share = 1 - row["victim_fault_percent"] / 100
    insurance = row["insurance_received_twd"] or 0
    if ordered and awarded * share - insurance > max(ordered) + _ROUNDING_TWD and not _deducts_more(judgment, row):
        # Heads of damage that were not read could explain a larger ruling, but not a smaller one.
        claimant.doubts.append("the ruling orders less than the award implies")


def _deducts_more(judgment: Judgment, row: Row) -> bool:
    reasons = "".join(judgment.text[start:end] for start, end in judgment.spans("court", "agreed", "annex"))
    return OTHER_DEDUCTION.search(reasons) is not None or ("扣除" in reasons and not row["insurance_received_twd"])
