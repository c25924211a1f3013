"""For `ljp extract --trace`: the readings of each plaintiff's claim and award, and why each won or lost."""

from collections.abc import Iterator

from extractors.taiwan.accounts.rows import account_rows
from extractors.taiwan.amounts.choice import rank_sums, support
from extractors.taiwan.amounts.readings import find_readings
from extractors.taiwan.claimants import read_claimants
from extractors.taiwan.document.harm import is_about_a_death
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.masking import Masker
from extractors.text.rules import Finding
from warehouse.schema.table import Row
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS


def trace(text: str, *, is_complaint: bool) -> Iterator[Row]:
    """By plaintiff and factor, then from the best supported sum down."""
    judgment = Judgment(text, is_complaint=is_complaint)
    masker = Masker(judgment)
    readings = find_readings(judgment, about_a_death=is_about_a_death(judgment))

    def row(amount: Finding[int], outcome: str, why: str) -> Row:
        return {"value": amount.value, "outcome": outcome, "why": why} | masker.cite(amount)

    claimants = read_claimants(judgment)
    account_rows(judgment, claimants, {})  # which may overrule a sum
    for claimant in claimants:
        own = [reading for reading in readings if reading.party is claimant.party and reading.harm == claimant.harm]
        table = FACTORS if claimant.harm == "death" else INJURY_FACTORS
        for stage, final in (("claimed", claimant.claimed), ("awarded", claimant.awarded)):
            head = {"subject": table.name, "plaintiff_no": claimant.party.number, "factor": f"{stage}_twd"}
            ranked = rank_sums(reading for reading in own if reading.stage == stage)
            winner = ranked[0][0] if ranked and ranked[0][0].amount == final else None
            if final and not winner:
                yield head | row(final, "won", "derived, as no reading for this plaintiff holds")
            for same_sum in ranked:
                for reading in same_sum:
                    if reading is winner:
                        verdict = "won", "the highest score for the best supported sum"
                    elif final and reading.amount.value == final.value:
                        verdict = "agrees", "it gives the sum that won"
                    elif same_sum is ranked[0]:
                        verdict = "lost", claimant.overruled[stage]
                    else:
                        verdict = "lost", f"{ranked[0][0].amount.value} has more support, or as much and is read first"
                    scores = {"score": round(reading.score, 3), "support": round(support(same_sum), 3)}
                    yield head | row(reading.amount, *verdict) | scores | {"weights": reading.weights()}
