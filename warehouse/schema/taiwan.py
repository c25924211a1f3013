"""The factors of Taiwanese solatium claims: one table for deaths and one for injuries, from shared column groups.

A value that the document does not state is null, never zero.
"""

from dataclasses import replace

from warehouse.schema.table import CASE_ID, DOC_ID, PLAINTIFF_NO, Column, Table


def names(columns: tuple[Column, ...]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


HEADING = (
    DOC_ID,
    PLAINTIFF_NO,
    CASE_ID,
    Column("court", "VARCHAR", "The court's code, such as TCDV for Taichung District Court."),
    Column("year", "BIGINT", "The year of the judgment (CE)."),
    Column("status", "VARCHAR", "assessed: the court fixed a solatium; not_assessed: it fixed none; open: undecided."),
    Column("review", "VARCHAR", "Why a person should check this row, else null. Flagged rows never train a model."),
)

SOLATIUM = (
    Column("claimed_twd", "BIGINT", "The solatium that this plaintiff finally claims, before conceded deductions."),
    Column("awarded_twd", "BIGINT", "The solatium held appropriate, before fault, insurance or payments come off."),
)

PROFILE = (
    Column("children_raised", "BIGINT", "Children that the plaintiff raises or supports, adults aside."),
    Column("relatives_supported", "BIGINT", "Other relatives that the plaintiff supports."),
    Column(
        "education",
        "BIGINT",
        "The highest level that the plaintiff attended: 0 none, 1 primary, 2 junior high, 3 senior high, "
        "4 junior college, 5 university, 6 master's, 7 doctorate.",
    ),
    Column("employed", "BOOLEAN", "Whether the plaintiff has paid work at present."),
    Column("monthly_income_twd", "BIGINT", "What the plaintiff earns a month; else a year's ÷ 12, or a day's × 22."),
    Column("real_estate", "BIGINT", "Land parcels and buildings that the plaintiff owns."),
    Column("cars", "BIGINT", "Cars that the plaintiff owns."),
    Column("motorcycles", "BIGINT", "Motorcycles that the plaintiff owns."),
    Column("investments", "BIGINT", "Investments that the plaintiff holds."),
    Column("in_debt", "BOOLEAN", "Whether the plaintiff has a debt or a loan."),
    Column(
        "disadvantaged", "BOOLEAN", "True where the plaintiff has a low-income, disability or grave-illness status."
    ),
)

DEFENDANT_PREFIX = "defendant_"
DEFENDANT_PROFILE = tuple(
    replace(
        column,
        name=DEFENDANT_PREFIX + column.name,
        description=column.description.replace("the plaintiff", "the driver at fault"),
    )
    for column in PROFILE
)

ACCIDENT = (
    Column("defendants", "BIGINT", "Defendants named in the caption."),
    Column("drunk_driving", "BOOLEAN", "True where the defendant is stated to have driven after drinking."),
    Column("hit_and_run", "BOOLEAN", "True where the defendant is stated to have fled the scene."),
    Column("victim_fault_percent", "DOUBLE", "The share of fault by which the court reduces damages; 0 if by none."),
)

PLAINTIFF = (
    Column("plaintiff_age", "BIGINT", "The plaintiff's age at the accident, in whole years."),
    Column("insurance_received_twd", "BIGINT", "Compulsory motor insurance that this plaintiff has received."),
)

DEATH = (
    Column("victims", "BIGINT", "People killed."),
    Column("victim_age", "BIGINT", "The victim's age at death, in whole years."),
    Column("victim_poor_health", "BOOLEAN", "True where an illness or disability from before the accident is stated."),
    Column("relation", "VARCHAR", "What the plaintiff is to the victim: parent, spouse, child or other."),
    Column("victim_only_child", "BOOLEAN", "True where the victim was this parent's only child."),
    Column("plaintiff_only_child", "BOOLEAN", "True where this plaintiff is the victim's only child."),
    Column("marriage_years", "BIGINT", "A spouse's years of marriage."),
    Column("lived_with_victim", "BOOLEAN", "Whether the plaintiff lived with the victim."),
)

# Computed from the rows of one case, so they are made again after a correction.
DERIVED = (
    Column("parent_plaintiffs", "BIGINT", "Plaintiffs in the case who are the victim's parents."),
    Column("spouse_plaintiffs", "BIGINT", "Plaintiffs in the case who are the victim's spouse."),
    Column("child_plaintiffs", "BIGINT", "Plaintiffs in the case who are the victim's children."),
    Column("plaintiffs", "BIGINT", "Plaintiffs in the case who claim a solatium for the death."),
    Column("is_parent", "BOOLEAN", "Whether the plaintiff is the victim's parent."),
    Column(
        "spouse_level",
        "BIGINT",
        "0 not the spouse; 1 married under 10 years, or for a time not stated; 2 for 10 to 29; 3 for 30 or more.",
    ),
    Column("child_level", "BIGINT", "0 not the victim's child; 1 a child; 2 the only child."),
    Column("total_claimed_twd", "BIGINT", "The solatium that all plaintiffs in the case claim together."),
)

DEATH_COSTS = tuple(
    Column(f"{head}_{stage}_twd", "BIGINT", f"{what} that {who}.")
    for head, what in (("funeral", "Funeral costs"), ("medical", "Medical costs"), ("support", "Lost support"))
    for stage, who in (("claimed", "this plaintiff claims"), ("allowed", "the court allows, before any deduction"))
)

BODY_PARTS = tuple(
    Column(f"injured_{part}", "BOOLEAN", f"Whether the injury description names {what}.")
    for part, what in (
        ("head", "the head, skull or brain"),
        ("face", "the face, eyes, ears or teeth"),
        ("neck", "the neck"),
        ("spine", "the spine or spinal cord"),
        ("chest", "the chest, ribs or lungs"),
        ("abdomen", "the abdomen or its organs"),
        ("back", "the back or waist"),
        ("pelvis", "the pelvis, hips or buttocks"),
        ("arm", "a shoulder, collarbone, arm or hand"),
        ("leg", "a leg, knee or foot"),
    )
)

INJURY_KINDS = tuple(
    Column(kind, "BOOLEAN", f"Whether the injury description names {what}.")
    for kind, what in (
        ("abrasion", "an abrasion"),
        ("contusion", "a contusion or bruise"),
        ("sprain", "a sprain or strain"),
        ("laceration", "a laceration or open wound"),
        ("burn", "a burn"),
        ("concussion", "a concussion"),
        ("dental_injury", "a broken or lost tooth"),
        ("dislocation", "a dislocation or a slipped disc"),
        ("ligament_tear", "a torn ligament, tendon or cartilage"),
        ("fracture", "a fracture"),
        ("severe_fracture", "an open or comminuted fracture"),
        ("nerve_injury", "an injury to a nerve or the spinal cord"),
        ("organ_injury", "an injury to an internal organ"),
        ("brain_injury", "bleeding in the skull or damage to the brain"),
        ("amputation", "an amputation or the removal of an organ"),
        ("paralysis", "paralysis or a vegetative state"),
        ("mental_injury", "a mental or cognitive disorder"),
    )
)

SEVERITY = (
    Column(
        "injury_description",
        "VARCHAR",
        "The injuries as medical terms separated by spaces, from a fixed vocabulary: no names, no court's assessment.",
    ),
    Column("injuries", "BIGINT", "Injuries listed in the description."),
    Column("fractures", "BIGINT", "Fractures listed in the description."),
    *BODY_PARTS,
    *INJURY_KINDS,
    Column("operations", "BIGINT", "Operations undergone, as counted or dated; 1 where surgery is merely stated."),
    Column("hospital_days", "BIGINT", "Days in hospital, as stated or from the dates of admission and discharge."),
    Column("intensive_care", "BOOLEAN", "True where a stay in intensive care is stated."),
    Column("care_months", "DOUBLE", "The longest period of nursing care that is claimed or that a doctor advised."),
    Column("off_work_months", "DOUBLE", "The longest period off work that is claimed or that a doctor advised."),
    Column(
        "lost_capacity_percent", "DOUBLE", "The lost capacity to work, as claimed, else as a hospital appraised it."
    ),
    Column("lasting_disability", "BOOLEAN", "True where a permanent impairment is asserted."),
)

INJURY_COSTS = tuple(
    Column(f"{head}_claimed_twd", "BIGINT", f"{what} that this plaintiff claims.")
    for head, what in (
        ("medical", "Medical costs so far"),
        ("care", "Nursing costs so far"),
        ("transport", "Costs of travel to treatment"),
        ("lost_earnings", "Earnings lost while off work"),
        ("lost_capacity", "Damages for lost capacity to work"),
    )
)

FACTORS = Table(
    "factors",
    "a plaintiff who claims a solatium for a death (Civil Code art. 194)",
    ("doc_id", "plaintiff_no"),
    (*HEADING, *SOLATIUM, *DEATH, *DERIVED, *PLAINTIFF, *PROFILE, *DEFENDANT_PROFILE, *ACCIDENT, *DEATH_COSTS),
)

INJURY_FACTORS = Table(
    "injury_factors",
    "a plaintiff who claims a solatium for an injury (Civil Code art. 195)",
    ("doc_id", "plaintiff_no"),
    (
        *HEADING,
        *SOLATIUM,
        Column(
            "relative_claim",
            "BOOLEAN",
            "Whether the plaintiff claims as the injured person's relative, under art. 195(3). "
            "The injuries are then that person's.",
        ),
        Column("relation", "VARCHAR", "What such a relative is to the injured person: parent, spouse, child or other."),
        *PLAINTIFF,
        *PROFILE,
        *DEFENDANT_PROFILE,
        *ACCIDENT,
        *SEVERITY,
        *INJURY_COSTS,
    ),
)

TABLES = (FACTORS, INJURY_FACTORS)

PAPER_FACTORS = (
    "parent_plaintiffs",
    "spouse_plaintiffs",
    "child_plaintiffs",
    "plaintiffs",
    "victim_age",
    "victim_only_child",
    "victim_poor_health",
    "is_parent",
    "spouse_level",
    "child_level",
    *names(PROFILE),
    *names(DEFENDANT_PROFILE),
    "total_claimed_twd",
    "claimed_twd",
)
"""The 34 factors of the damages paper, in the order of its Table 1."""

TRUE_OR_NULL = (
    "victim_only_child",
    "plaintiff_only_child",
    "victim_poor_health",
    "disadvantaged",
    "defendant_disadvantaged",
    "drunk_driving",
    "hit_and_run",
    "intensive_care",
    "lasting_disability",
)
"""Judgments mention these only where they hold, so a model reads null as false instead of imputing it."""

DECIDED_BY_COURT = (
    "awarded_twd",
    "victim_fault_percent",
    "funeral_allowed_twd",
    "medical_allowed_twd",
    "support_allowed_twd",
)
"""Unknown before the ruling, so never a model's input."""
