"""What a lawyer would check first about a claim, as numbers. A thousand cases are too few to learn it from words."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import chain
from operator import itemgetter

import numpy as np

from ljp_engine.lending.interest import OVERDUE_PCT
from ljp_engine.lending.rules.spouse import LENDER_PROVES_FROM
from ljp_engine.msjudge.arrays import Floats
from ljp_engine.msjudge.cases import NO_DEBATE, UNLABELLED, Case, Claim
from ljp_engine.msjudge.law import LAW_FEATURES, Features
from ljp_engine.msjudge.sequences import starts
from warehouse.schema.mainland import CLAIM_CUES, CLAIM_KINDS, DATE_CUES, DEFENCE_CUES, PLAINTIFF_CUES
from warehouse.schema.rates import CAP_MULTIPLE, FIXED_CAP_FROM, FIXED_CAP_PCT, LPR_CAP_FROM
from warehouse.schema.records import InputError

LPR_CAP_PCT = 15.4
"""15.4% is four times the one-year LPR of August 2020, the highest that the new cap has been."""

_BLANK = Claim(0, (), 0, {"cues": [], "date_cues": []}, UNLABELLED)
_NO_LAW = dict.fromkeys(LAW_FEATURES, 0.0)
_DENIALS = ("denies_loan", "denies_receipt", "other_dealings", "tainted", "settled", "time_barred", "asks_dismissal")
_CONCESSIONS = ("admits", "cannot_pay", "disputes_interest")


def feature_arrays(cases: Sequence[Case], names: Sequence[str]) -> tuple[Floats, Floats]:
    """[claims, names], and [cases, names] with the highest value among each case's claims."""
    if not names:
        return np.empty((sum(len(case.claims) for case in cases), 0)), np.empty((len(cases), 0))
    chosen, counts = itemgetter(*names), np.array([len(case.claims) for case in cases])
    values = chain.from_iterable(chosen(features) for case in cases for features in named_features(case))
    rows, with_blanks = np.fromiter(values, np.float64).reshape(-1, len(names)), counts.clip(1)
    return rows[(counts > 0).repeat(with_blanks)], np.maximum.reduceat(rows, starts(with_blanks))


def named_features(case: Case) -> list[Features]:
    """For each claim, or for a blank one if the case has none. Stored models ask by name: never change a meaning."""
    factors, claims = case.factors, case.claims or [_BLANK]
    if None in (factors["plaintiff_cues"], factors["defence_cues"], *(claim.factors["cues"] for claim in claims)):
        raise InputError(
            f"The cues of {case.doc_id} were never read, and this model needs them. Publish the home again with "
            "`ljp run`, or pass the tables through `extractors.mainland.cues.with_cues`."
        )
    asked = {cue for claim in claims for cue in claim.factors["cues"]}
    shared = {
        **_flags(PLAINTIFF_CUES, factors["plaintiff_cues"]),
        **_flags(DEFENCE_CUES, factors["defence_cues"]),
        "absent": bool(factors.get("defendant_absent")),
        "defence_length": _length(factors["defence_characters"], 40),
        "story_length": _length(factors["plaintiff_characters"], 100),
        "interest_and_penalty": {"asks_interest", "asks_penalty"} <= asked,
    }
    pending_on = factors.get("pending_on") or date.min
    alone = [shared | _of_claim(claim, pending_on) for claim in claims]
    return [
        {**own, **_together(own, pending_on), **_NO_LAW, **claim.law} for own, claim in zip(alone, claims, strict=True)
    ]


def _of_claim(claim: Claim, pending_on: date) -> Features:
    factors, amount = claim.factors, claim.factors.get("amount_cny")
    rate, multiple = factors.get("annual_rate_pct") or 0, factors.get("benchmark_multiple") or 0
    return {
        **_flags(CLAIM_KINDS, [factors.get("kind", "")]),
        **_flags(CLAIM_CUES, factors["cues"]),
        "has_amount": amount is not None,
        "amount": math.log10(max(amount, 100)) / 2 - 2.5 if amount else 0,
        "length": _length(claim.characters, 20),
        "states_rate": bool(rate or multiple),
        "above_bank_rate": rate > OVERDUE_PCT or multiple > 1,
        "above_cap": rate > (LPR_CAP_PCT if pending_on >= LPR_CAP_FROM else FIXED_CAP_PCT) + 0.01
        or multiple > CAP_MULTIPLE,
        "near_floating_cap": rate > 20 and pending_on < FIXED_CAP_FROM,
        **_flags(DATE_CUES, factors["date_cues"]),
    }


def _together(has: Features, pending_on: date) -> Features:
    """What matters only in combination."""
    interest, principal = has["asks_interest"] or has["asks_penalty"], has["principal"]
    unagreed = interest and not has["rate_agreed"] and not has["penalty_agreed"]
    spouse = has["spouses"] and has["asks_of_several"]
    denial = max(0, sum(has[cue] for cue in _DENIALS) - sum(has[cue] for cue in _CONCESSIONS)) / 2
    return {
        "denial": denial,
        "denial_without_note": denial * (1 - has["note"]),
        "defends_without_conceding": has["defends"] and not any(has[cue] for cue in _CONCESSIONS),
        "bare_principal": principal and not interest,
        "bare_principal_undisputed": principal and not interest and (has["admits"] or not has["defends"]),
        "interest_without_rate": interest and not has["states_rate"],
        "interest_unagreed": unagreed,
        "high_rate_unagreed": unagreed and has["above_bank_rate"],
        "unagreed_from_named_day": unagreed and has["starts_on_named_day"],
        "unagreed_and_never_due": unagreed and not (has["due_date"] or has["loan_period"] or has["asks_from_suit"]),
        "rate_agreed_orally": interest and has["agreed_orally"],
        "interest_part_repaid": interest and (has["part_repaid"] or has["repaid"]),
        "interest_disputed": interest and has["disputes_interest"],
        "interest_contested": interest and has["defends"],
        "interest_usurious": interest and has["usurious"],
        "penalty_on_top": has["asks_penalty"] and has["interest_and_penalty"],
        "fees_unagreed": has["fees"] and not has["fees_agreed"],
        "fees_without_amount": has["fees"] and not has["has_amount"],
        "principal_repaid": principal and (has["repaid"] or has["received_less"]),
        "principal_other_sum": principal and has["names_sum"],
        "others_than_borrower": principal and has["asks_of_several"] and has["one_borrower"],
        "spouse_under_new_rule": spouse and pending_on >= LENDER_PROVES_FROM,
        "spouse_objects": has["asks_of_several"] and has["not_my_debt"],
        "guarantee_contested": has["guarantee"] and (has["guarantee_lapsed"] or has["not_my_debt"]),
        "priority_unregistered": has["asks_priority"] and not has["mortgage_registered"],
    }


def _flags(names: Sequence[str], found: Sequence[str]) -> Features:
    return {name: name in found for name in names}


def _length(characters: int, usual: int) -> float:
    return min(math.log1p(characters / usual), 3) / 2


FEATURES = tuple(named_features(Case("", "", None, "", NO_DEBATE, [], [], ()))[0])
"""Those that a new model is trained with."""
