"""A blank sheet of plaintiffs."""

from extractors.sheets.header import SHEET_LABELS
from warehouse.schema.table import names
from warehouse.schema.taiwan import DEFENDANT_PROFILE, INJURY_COSTS, PROFILE

_DEATH = (
    "relation claimed_twd victim_age court funeral_claimed_twd medical_claimed_twd support_claimed_twd {account} "
    "marriage_years victim_only_child plaintiff_only_child victim_poor_health lived_with_victim"
)
_INJURY = (
    "injury_description claimed_twd court operations hospital_days intensive_care care_months off_work_months "
    f"lost_capacity_percent lasting_disability {' '.join(names(INJURY_COSTS))} {{account}}"
)
_ACCOUNT = "other_damages_twd victim_fault_percent insurance_received_twd paid_twd"


def template(*, injury: bool = False, chinese: bool = False) -> list[str]:
    """Its header."""
    particular = (_INJURY if injury else _DEATH).format(account=_ACCOUNT).split()
    common = ("plaintiff_age", "drunk_driving", "hit_and_run", *names(PROFILE), *names(DEFENDANT_PROFILE))
    return [SHEET_LABELS[name].chinese if chinese else name for name in ("case", "name", *particular, *common)]
