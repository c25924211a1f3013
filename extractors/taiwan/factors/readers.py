"""Gather the circumstances of a death or an injury, by the columns of `factors` and `injury_factors`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from extractors.taiwan.document.claimant import Circumstances, Claimant, Values
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.taiwan.factors.ages import read_ages
from extractors.taiwan.factors.allowed import read_allowed_costs
from extractors.taiwan.factors.conduct import read_conduct
from extractors.taiwan.factors.costs import read_claimed_costs
from extractors.taiwan.factors.family import read_family, read_poor_health
from extractors.taiwan.factors.fault import read_fault
from extractors.taiwan.factors.injuries import read_injuries
from extractors.taiwan.factors.insurance import read_insurance
from extractors.taiwan.factors.profiles import read_profiles
from extractors.taiwan.factors.statements import Statement, settle
from extractors.taiwan.factors.subjects import Stretch, Subjects
from extractors.taiwan.factors.treatment import read_treatment
from extractors.text.rules import Finding
from warehouse.schema.table import names
from warehouse.schema.taiwan import DEFENDANT_PREFIX, SEVERITY

_DEATH_HEADS = ("funeral", "medical", "support")
_INJURY_HEADS = ("medical", "care", "transport", "lost_earnings", "lost_capacity")


def read_death(judgment: Judgment, claimants: Sequence[Claimant]) -> Circumstances:
    subjects = Subjects(judgment, [claimant.party for claimant in claimants])
    relations = {claimant.party: claimant.relation.value if claimant.relation else None for claimant in claimants}
    ages = list(read_ages(subjects))
    first_victim = ((), tuple(judgment.victims[:1]))
    of_victim = [
        statement._replace(column="victim_age")
        for subject, statement in ages
        if subject.role == "victim" and subject.parties in first_victim
    ]
    personal = chain(
        _plaintiff_ages(ages),
        read_family(subjects, relations),
        read_claimed_costs(subjects, _DEATH_HEADS),
        read_allowed_costs(subjects, _DEATH_HEADS),
    )
    return _gather(subjects, claimants, [*of_victim, *read_poor_health(subjects)], personal)


def read_injury(judgment: Judgment, claimants: Sequence[Claimant]) -> Circumstances:
    subjects = Subjects(judgment, [claimant.party for claimant in claimants])
    injuries = dict(read_injuries(subjects))
    injured = [claimant.party for claimant in claimants if not claimant.relative_claim]
    # Injuries that name no plaintiff are those of the only one who is injured, or of the one for whom relatives sue.
    unowned = injuries.pop(None, [])
    if len(injured) == 1:
        injuries.setdefault(injured[0], unowned)
    personal = chain(
        _plaintiff_ages(read_ages(subjects)),
        ((party, statement) for party, statements in injuries.items() if party for statement in statements),
        read_treatment(subjects),
        read_claimed_costs(subjects, _INJURY_HEADS),
    )
    circumstances = _gather(subjects, claimants, [], personal)
    patients = [circumstances.by_plaintiff[party] for party in injured] or [settle(unowned)]
    patient = patients[0] if len(patients) == 1 else {}
    for claimant in claimants:
        if claimant.relative_claim:
            own = circumstances.by_plaintiff[claimant.party]
            circumstances.by_plaintiff[claimant.party] = _with_severity_of(patient, own)
    return circumstances


def _with_severity_of(patient: Values, own: Values) -> Values:
    severity = names(SEVERITY)
    kept = {column: found for column, found in own.items() if column not in severity}
    return kept | {column: found for column, found in patient.items() if column in severity}


def _plaintiff_ages(ages: Iterable[tuple[Stretch, Statement]]) -> Iterable[tuple[Party, Statement]]:
    return (
        (subject.parties[0], statement._replace(column="plaintiff_age"))
        for subject, statement in ages
        if subject.role == "plaintiff" and len(subject.parties) == 1
    )


def _gather(
    subjects: Subjects,
    claimants: Sequence[Claimant],
    of_case: list[Statement],
    personal: Iterable[tuple[Party, Statement]],
) -> Circumstances:
    """Add what deaths and injuries share, and settle every value."""
    by_party: dict[Party | None, list[Statement]] = defaultdict(list)
    for party, statement in chain(personal, read_profiles(subjects), read_insurance(subjects)):
        by_party[party].append(statement)
    case = settle([*of_case, *read_conduct(subjects)])
    case |= {DEFENDANT_PREFIX + column: found for column, found in settle(by_party[subjects.driver]).items()}
    if award := next((claimant.awarded for claimant in claimants if claimant.awarded), None):
        fault = read_fault(subjects, unreduced=Finding(0.0, award.start, award.end, "fault.no_reduction"))
        case |= {"victim_fault_percent": fault} if fault else {}
    return Circumstances(case, {party: settle(by_party[party]) for party in subjects.claimants})
