"""Which reader gives which factor. To add one, declare it in `warehouse.schema.taiwan` and list its reader here."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from extractors.taiwan.document.claimant import Claimant, Values
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.taiwan.factors import ages, conduct, counts, family, hospital, injuries, profiles, treatment
from extractors.taiwan.factors.statements import Statement, Statements, best_values
from extractors.taiwan.factors.subjects import Subjects
from warehouse.schema.table import Table, names
from warehouse.schema.taiwan import DEFENDANT_PREFIX, SEVERITY, TABLES

READERS: dict[Callable[[Subjects], Statements], str] = {
    ages.read_ages: "victim_age plaintiff_age",
    family.read_poor_health: "victim_poor_health",
    family.read_only_children: "victim_only_child plaintiff_only_child",
    family.read_marriage: "marriage_years",
    family.read_lived_together: "lived_with_victim",
    injuries.read_injuries: "injury_description",
    treatment.read_treatment: "care_months off_work_months lost_capacity_percent lasting_disability intensive_care",
    hospital.read_stays: "hospital_days operations",
    conduct.read_conduct: "drunk_driving hit_and_run",
    profiles.read_profiles: "education employed monthly_income_twd real_estate cars motorcycles investments "
    "children_raised relatives_supported in_debt disadvantaged",
    counts.read_counts: "defendants victims",
}
"""A reader also gives the factors that follow its own, and their `defendant_` twins by naming the driver."""
_SEVERITY = frozenset(names(SEVERITY))
_READERS_OF = {
    table.name: [(read, own - {*table.names}) for read in READERS if (own := {*READERS[read].split()}) & {*table.names}]
    for table in TABLES
}
"""Each table's readers, with those of their factors that it lacks."""


def read_factors(judgment: Judgment, table: Table, claimants: Sequence[Claimant]) -> dict[Party | None, Values]:
    """The values of a table's factors for each claimant, and under None those that all its rows share."""
    subjects = Subjects(judgment, claimants)
    by_party: dict[Party | None, list[Statement]] = defaultdict(list)
    for read, absent in _READERS_OF[table.name]:
        for party, statement in read(subjects):
            if party and party.role == "defendant" and party is subjects.driver:
                by_party[None].append(statement._replace(factor=DEFENDANT_PREFIX + statement.factor))
            elif statement.factor not in absent:
                by_party[party].append(statement)
    values = {party: best_values(by_party[party]) for party in (None, *subjects.claimants)}
    # A relative takes the injuries of the only injured plaintiff, or, if none sues, those that name no plaintiff.
    patients = [values[party] for party in subjects.injured] or [values[None]]
    severity = {name: found for name, found in patients[0].items() if name in _SEVERITY and len(patients) == 1}
    for claimant in claimants:
        own = values[claimant.party]
        if claimant.relative_claim:
            own = {name: found for name, found in own.items() if name not in _SEVERITY} | severity
        values[claimant.party] = own | claimant.values()
    return values | {None: {name: found for name, found in values[None].items() if name not in _SEVERITY}}
