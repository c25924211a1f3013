"""A blank sheet of plaintiffs."""

from extractors.sheets.columns import COLUMNS
from warehouse.schema.suits.solatium import DEATH, INJURY
from warehouse.schema.table import names
from warehouse.schema.taiwan import DEFENDANT_PROFILE, INJURY_COSTS, PROFILE

_ACCOUNT = (
    "property_claimed_twd other_damages_twd prayed_twd victim_fault_percent fault_opinion fault_pleaded "
    "insurance_received_twd paid_twd policy_limit_twd"
)
_REPAIR = "parts_twd labour_twd vehicle vehicle_age_years"
_FIRST = {
    DEATH.name: "relation claimed_twd victim_age court funeral_claimed_twd medical_claimed_twd support_claimed_twd "
    f"{_ACCOUNT} plaintiff_age sex county supporters marriage_years victim_only_child plaintiff_only_child "
    "victim_poor_health lived_with_victim",
    INJURY.name: "injury_description claimed_twd court operations hospital_days intensive_care care_months "
    f"off_work_months lost_capacity_percent lasting_disability {' '.join(names(INJURY_COSTS))} {_ACCOUNT} "
    f"plaintiff_age sex monthly_income_twd future_care_monthly_twd {_REPAIR}",
}
_NEXT = ("plaintiff_age", "drunk_driving", "hit_and_run", *names(PROFILE), *names(DEFENDANT_PROFILE))


def template(*, injury: bool = False, chinese: bool = False) -> list[str]:
    """Its header: the most useful columns, then every other number or yes-or-no that is known before the ruling."""
    suit = INJURY if injury else DEATH
    others = (
        factor.name
        for factor in suit.items.inputs
        if factor.type in ("BIGINT", "DOUBLE", "BOOLEAN") and not (factor.derived or factor.follows)
        if factor.name != "relative_claim"  # the sheet for injuries lists the injured themselves
    )
    header = dict.fromkeys(("case", "name", *_FIRST[suit.name].split(), *_NEXT, *others))
    return [COLUMNS[name].label.chinese if chinese else name for name in header]
