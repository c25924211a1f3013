"""Whether the borrower's spouse shares the debt."""

from collections.abc import Iterator
from datetime import date

from ljp_engine.lending.finding import Effect, Finding, found, if_proved
from ljp_engine.lending.lawsuit import Lawsuit, Loan

LENDER_PROVES_FROM = date(2018, 1, 18)
BEYOND_DAILY_NEEDS_CNY = 200_000
"""No national figure exists. Below this one the rule finds only a risk."""
_WORDS = ("spouse_signed", "loan_use", "pleads_not_joint_debt", "spouses")


def spouse(lawsuit: Lawsuit, loan: Loan) -> Iterator[Finding]:
    def finding(reason: str, effect: Effect) -> Finding:
        return found(reason, effect, "spouse", loan, *_WORDS)

    lent_on, use, signed = loan["lent_on"], loan["loan_use"], loan["spouse_signed"]
    if (joint := lawsuit.facts.get("couple_debt")) is not None:
        yield found("set_joint_debt" if joint else "set_own_debt", "none" if joint else "rejects", "spouse", loan)
    elif signed and not loan.is_disputed("spouse_signed"):
        yield finding("spouse_signed", "none")
    elif lent_on and not (loan["married_on"] or date.min) <= lent_on <= (loan["divorced_on"] or date.max):
        effect = if_proved(
            loan, "rejects", "married_on" if lent_on < (loan["married_on"] or lent_on) else "divorced_on"
        )
        yield found("outside_marriage", effect, "spouse", loan, "married_on", "divorced_on", "lent_on")
    elif lawsuit.filing.day < LENDER_PROVES_FROM:
        yield finding("spouse_presumed", "risk" if loan["pleads_not_joint_debt"] else "none")
    elif use in ("household", "joint_business"):
        contested = loan["pleads_not_joint_debt"] or loan.is_disputed("loan_use")
        yield finding("spouse_use_unproved", "risk") if contested else finding("spouse_shared_use", "none")
    elif signed is False and ((loan["face_cny"] or 0) >= BEYOND_DAILY_NEEDS_CNY or use == "personal"):
        yield finding("spouse_unsigned", if_proved(loan, "rejects", "spouse_signed"))
    elif signed is False or (loan["face_cny"] or 0) >= BEYOND_DAILY_NEEDS_CNY:
        yield finding("spouse_unsigned", "risk")
    else:
        yield finding("spouse_use_unproved", "risk")
