"""What a lawyer would check first about a claim, as numbers. A thousand cases are too few to learn it from words."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta

import numpy as np

from ljp_engine.msjudge.cases import DEFENDANT, PLAINTIFF, UNLABELLED, Case, Claim, Floats
from ljp_engine.msjudge.cues import IN_CLAIM, IN_DEFENCE, IN_PLAINTIFF, Cue
from ljp_engine.msjudge.scope import LPR_CAP_FROM
from warehouse.schema.mainland import CLAIM_KINDS

Features = dict[str, float]

BANK_RATE_PCT = 6.0
"""What the law allowed on overdue sums where no rate was agreed."""
CAP_PCT, LPR_CAP_PCT, CAP_MULTIPLE = 24.0, 15.4, 4.0
"""15.4% is four times the one-year LPR of August 2020, the highest that the new cap has been."""
FIXED_CAP_FROM = date(2015, 9, 1)
"""Before it the cap was four times the bank rate, which was a little under 24%."""
SPOUSES_RULE_FROM = date(2018, 1, 18)
"""From then on the lender had to prove that a spouse's large debt served the family."""

_BLANK = Claim(0, None, "", (), None, None, None, UNLABELLED)
_DENIALS = ("denies_loan", "denies_receipt", "other_dealings", "tainted", "settled", "time_barred", "asks_dismissal")
_CONCESSIONS = ("admits", "cannot_pay", "disputes_interest")
_DAY = r"(\d{4})年(\d{1,2})月(\d{1,2})日"
_DATE, _INTEREST_FROM = re.compile(_DAY), re.compile(rf"[自从]{_DAY}")


def feature_arrays(cases: Sequence[Case]) -> tuple[Floats, Floats]:
    """[claims, FEATURES], and [cases, FEATURES] with the highest value among each case's claims."""
    rows = [np.array([list(each.values()) for each in named_features(case)], dtype=np.float64) for case in cases]
    of_claims = [own for own, case in zip(rows, cases, strict=True) if case.claims]
    return np.vstack([np.empty((0, len(FEATURES))), *of_claims]), np.array([own.max(axis=0) for own in rows])


def named_features(case: Case) -> list[Features]:
    """For each claim, or for a blank one if the case has none."""
    story, defence = ("\n".join(u.text for u in case.utterances if u.role == role) for role in (PLAINTIFF, DEFENDANT))
    for claim in case.claims:  # a complaint repeats its claims, and asking for a rate is not having agreed on one
        story = story.replace(claim.text, "")
    asked = "\n".join(claim.text for claim in case.claims)
    shared = {
        **_found(IN_PLAINTIFF, story),
        **_found(IN_DEFENCE, defence),
        "absent": bool(case.defendant_absent),
        "defence_length": min(math.log1p(len(defence) / 40), 3) / 2,
        "story_length": min(math.log1p(len(story) / 100), 3) / 2,
        "interest_and_penalty": all(IN_CLAIM[cue].pattern.search(asked) for cue in ("asks_interest", "asks_penalty")),
    }
    dates = set(_dates(_DATE, story))
    alone = [shared | _of_claim(claim, case.pending_on or date.min, dates) for claim in case.claims or [_BLANK]]
    return [features | _together(features, case.pending_on or date.min) for features in alone]


def _of_claim(claim: Claim, pending_on: date, dates: set[date]) -> Features:
    rate, multiple = claim.annual_rate_pct or 0, claim.benchmark_multiple or 0
    starts = _dates(_INTEREST_FROM, claim.text)
    return {
        **{kind: claim.kind == kind for kind in CLAIM_KINDS},
        **_found(IN_CLAIM, claim.text),
        "has_amount": claim.amount_cny is not None,
        "amount": math.log10(max(claim.amount_cny, 100)) / 2 - 2.5 if claim.amount_cny else 0,
        "length": min(math.log1p(len(claim.text) / 20), 3) / 2,
        "states_rate": bool(rate or multiple),
        "above_bank_rate": rate > BANK_RATE_PCT or multiple > 1,
        "above_cap": rate > (LPR_CAP_PCT if pending_on >= LPR_CAP_FROM else CAP_PCT) + 0.01 or multiple > CAP_MULTIPLE,
        "near_floating_cap": rate > 20 and pending_on < FIXED_CAP_FROM,
        "states_start": bool(starts),
        "starts_on_named_day": any(start in dates for start in starts),
        "starts_on_first_day": bool(dates) and min(dates) in starts,
        "starts_day_after": any(start - timedelta(1) in dates for start in starts),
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
        "spouse_under_new_rule": spouse and pending_on >= SPOUSES_RULE_FROM,
        "spouse_objects": has["asks_of_several"] and has["not_my_debt"],
        "guarantee_contested": has["guarantee"] and (has["guarantee_lapsed"] or has["not_my_debt"]),
        "priority_unregistered": has["asks_priority"] and not has["mortgage_registered"],
    }


def _found(cues: Mapping[str, Cue], text: str) -> Features:
    return {name: cue.pattern.search(text) is not None for name, cue in cues.items()}


def _dates(pattern: re.Pattern[str], text: str) -> list[date]:
    found = []
    for parts in pattern.findall(text):
        with suppress(ValueError):  # such as 2月30日
            found.append(date(*map(int, parts)))
    return [day for day in found if day > date.min]


FEATURES = tuple(named_features(Case("", "", None, "", None, None, [], [], ()))[0])
