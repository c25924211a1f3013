"""What a lawyer would check first about a claim, as numbers. A thousand cases are too few to learn it from words."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ljp_engine.lending.interest import OVERDUE_PCT
from ljp_engine.lending.rules.spouse import LENDER_PROVES_FROM
from ljp_engine.msjudge.arrays import Floats
from ljp_engine.msjudge.cases import NO_DEBATE, UNLABELLED, Case, Claim
from ljp_engine.msjudge.law import LAW_FEATURES
from ljp_engine.msjudge.sequences import owners, starts
from warehouse.schema.mainland import CLAIM_CUES, CLAIM_KINDS, DATE_CUES, DEFENCE_CUES, PLAINTIFF_CUES
from warehouse.schema.rates import CAP_MULTIPLE, FIXED_CAP_FROM, FIXED_CAP_PCT, LPR_CAP_FROM
from warehouse.schema.records import InputError

LPR_CAP_PCT = 15.4
"""15.4% is four times the one-year LPR of August 2020, the highest that the new cap has been."""

_BLANK = Claim(0, (), 0, {"cues": [], "date_cues": []}, UNLABELLED)
_DENIALS = ("denies_loan", "denies_receipt", "other_dealings", "tainted", "settled", "time_barred", "asks_dismissal")
_CONCESSIONS = ("admits", "cannot_pay", "disputes_interest")


Columns = dict[str, NDArray[Any]]
"""By a feature's name, its value for each claim."""


def feature_arrays(cases: Sequence[Case], names: Sequence[str]) -> tuple[Floats, Floats]:
    """[claims, names], and [cases, names] with the highest value among each case's claims."""
    counts = np.array([len(case.claims) for case in cases])
    if not names:
        return np.empty((counts.sum(), 0)), np.empty((len(cases), 0))
    columns, with_blanks = named_features(cases), counts.clip(1)
    rows = np.stack([columns[name] for name in names], axis=1, dtype=np.float64)
    return rows[(counts > 0).repeat(with_blanks)], np.maximum.reduceat(rows, starts(with_blanks))


def named_features(cases: Sequence[Case]) -> Columns:
    """A case with no claim is given a blank one. Stored models ask by name: never change a meaning."""
    for case in cases:
        factors = case.factors
        if None in (
            factors["plaintiff_cues"],
            factors["defence_cues"],
            *(each.factors["cues"] for each in case.claims),
        ):
            raise InputError(
                f"The cues of {case.doc_id} were never read, and this model needs them. Publish the home again with "
                "`ljp nightly`, or pass the tables through `extractors.mainland.cues.with_cues`."
            )
    claims = [claim for case in cases for claim in case.claims or [_BLANK]]
    case_of = owners(np.array([len(case.claims) or 1 for case in cases]))
    pending_on = np.array([case.factors.get("pending_on") or date.min for case in cases])[case_of]
    alone = {name: column[case_of] for name, column in _of_cases(cases).items()} | _of_claims(claims, pending_on)
    return alone | _together(alone, pending_on) | _flags(LAW_FEATURES, [claim.law for claim in claims])


def _of_cases(cases: Sequence[Case]) -> Columns:
    rows = [case.factors for case in cases]
    asked = ({cue for claim in case.claims for cue in claim.factors["cues"]} for case in cases)
    return {
        **_flags(PLAINTIFF_CUES, [row["plaintiff_cues"] for row in rows]),
        **_flags(DEFENCE_CUES, [row["defence_cues"] for row in rows]),
        "absent": np.array([bool(row.get("defendant_absent")) for row in rows]),
        "defence_length": _length([row["defence_characters"] for row in rows], 40),
        "story_length": _length([row["plaintiff_characters"] for row in rows], 100),
        "interest_and_penalty": np.array([{"asks_interest", "asks_penalty"} <= cues for cues in asked]),
    }


def _of_claims(claims: Sequence[Claim], pending_on: NDArray[Any]) -> Columns:
    rows = [claim.factors for claim in claims]
    amount, rate, multiple = (
        np.array([row.get(factor) or 0 for row in rows], np.float64)
        for factor in ("amount_cny", "annual_rate_pct", "benchmark_multiple")
    )
    cap = np.where(pending_on >= LPR_CAP_FROM, LPR_CAP_PCT, FIXED_CAP_PCT)
    return {
        **_flags(CLAIM_KINDS, [[row.get("kind", "")] for row in rows]),
        **_flags(CLAIM_CUES, [row["cues"] for row in rows]),
        "has_amount": np.array([row.get("amount_cny") is not None for row in rows]),
        "amount": np.where(amount, np.log10(amount.clip(100)) / 2 - 2.5, 0),
        "length": _length([claim.characters for claim in claims], 20),
        "states_rate": (rate != 0) | (multiple != 0),
        "above_bank_rate": (rate > OVERDUE_PCT) | (multiple > 1),
        "above_cap": (rate > cap + 0.01) | (multiple > CAP_MULTIPLE),
        "near_floating_cap": (rate > 20) & (pending_on < FIXED_CAP_FROM),
        **_flags(DATE_CUES, [row["date_cues"] for row in rows]),
    }


def _together(has: Columns, pending_on: NDArray[Any]) -> Columns:
    """What matters only in combination."""
    interest, principal = has["asks_interest"] | has["asks_penalty"], has["principal"]
    unagreed = interest & ~has["rate_agreed"] & ~has["penalty_agreed"]
    denials, concessions = (np.sum([has[cue] for cue in cues], axis=0) for cues in (_DENIALS, _CONCESSIONS))
    denial = (denials - concessions).clip(0) / 2
    return {
        "denial": denial,
        "denial_without_note": denial * ~has["note"],
        "defends_without_conceding": has["defends"] & (concessions == 0),
        "bare_principal": principal & ~interest,
        "bare_principal_undisputed": principal & ~interest & (has["admits"] | ~has["defends"]),
        "interest_without_rate": interest & ~has["states_rate"],
        "interest_unagreed": unagreed,
        "high_rate_unagreed": unagreed & has["above_bank_rate"],
        "unagreed_from_named_day": unagreed & has["starts_on_named_day"],
        "unagreed_and_never_due": unagreed & ~(has["due_date"] | has["loan_period"] | has["asks_from_suit"]),
        "rate_agreed_orally": interest & has["agreed_orally"],
        "interest_part_repaid": interest & (has["part_repaid"] | has["repaid"]),
        "interest_disputed": interest & has["disputes_interest"],
        "interest_contested": interest & has["defends"],
        "interest_usurious": interest & has["usurious"],
        "penalty_on_top": has["asks_penalty"] & has["interest_and_penalty"],
        "fees_unagreed": has["fees"] & ~has["fees_agreed"],
        "fees_without_amount": has["fees"] & ~has["has_amount"],
        "principal_repaid": principal & (has["repaid"] | has["received_less"]),
        "principal_other_sum": principal & has["names_sum"],
        "others_than_borrower": principal & has["asks_of_several"] & has["one_borrower"],
        "spouse_under_new_rule": has["spouses"] & has["asks_of_several"] & (pending_on >= LENDER_PROVES_FROM),
        "spouse_objects": has["asks_of_several"] & has["not_my_debt"],
        "guarantee_contested": has["guarantee"] & (has["guarantee_lapsed"] | has["not_my_debt"]),
        "priority_unregistered": has["asks_priority"] & ~has["mortgage_registered"],
    }


def _flags(names: Sequence[str], found: Sequence[Iterable[str]]) -> Columns:
    columns = {name: np.zeros(len(found), bool) for name in names}
    for row, own in enumerate(found):
        for name in own:
            if name in columns:
                columns[name][row] = True
    return columns


def _length(characters: Sequence[int], usual: int) -> Floats:
    length: Floats = np.log1p(np.array(characters) / usual).clip(max=3) / 2
    return length


FEATURES = tuple(named_features([Case("", "", None, "", NO_DEBATE, [], [], ())]))
"""Those that a new model is trained with."""
