"""A plaintiff's account in a road-accident suit, from the prayer to the order:

    ordered = min(prayed, heads allowed × (1 − victim's fault) − insurance − paid), never below 0

A value that the document does not state is null, never zero. A head that the court refuses is allowed 0.
"""

from typing import NamedTuple

from warehouse.schema.factor import Factor, Label, label
from warehouse.schema.table import DOC_ID, PLAINTIFF_NO, Column, Table
from warehouse.schema.taiwan import FACTORS, FAULT_SIGNS, PROCEEDINGS


class Head(NamedTuple):
    """A head of damage, and its two columns in `accounts`."""

    name: str
    label: Label
    holds: str

    @property
    def claimed(self) -> str:
        return f"{self.name}_claimed_twd"

    @property
    def allowed(self) -> str:
        return f"{self.name}_allowed_twd"


# fmt: off
HEADS_OF_DAMAGE = (
    Head("medical", label("medical costs", "醫療費", "醫藥費 medical_expenses"),
         "treatment and supplies, past and future"),
    Head("care", label("nursing costs", "看護費"), "nursing care, past and future"),
    Head("transport", label("travel costs", "交通費"), "travel to treatment or work, and ambulances"),
    Head("lost_earnings", label("lost earnings", "不能工作損失", "工作損失 薪資損失"), "earnings lost during recovery"),
    Head("lost_capacity", label("damages for lost capacity", "勞動能力減損金額", "勞動能力減損損失"),
         "the lasting loss of capacity to work"),
    Head("property", label("damage to property", "財物損失", "車損 車輛修理費 修車費"),
         "the vehicle, its towing and hire, and belongings"),
    Head("funeral", label("funeral costs", "殯葬費", "喪葬費 funeral_expenses"), "the funeral"),
    Head("support", label("lost support", "扶養費", "撫養費 loss_of_support"), "the support that the dead person owed"),
    Head("solatium", label("solatium", "慰撫金"), "pain and suffering, as bereaved and as injured together"),
    Head("other", label("other damages", "其他損害", "other_damages_twd"),
         "anything else, and a mixed sum that is not broken down"),
)

HEADING = (
    *(column for column in FACTORS.columns if column.name in ("doc_id", "plaintiff_no", "case_id", "court", "year")),
    Column("status", "VARCHAR",
           "decided: the court went through the heads; no_account: the suit ended without that; open: undecided."),
    Column("review", "VARCHAR",
           "Why the account could not be read or should be checked, else null. Flagged rows never train a model."),
    Factor("harm", "VARCHAR", "plaintiff", "before_ruling", label("harm", "損害類型"),
           "What this plaintiff sues over: death, injury, or property alone."),
)

PLEADED = (
    Factor("prayed_twd", "BIGINT", "plaintiff", "before_ruling", label("sum prayed for", "聲明金額", "訴之聲明 prayer"),
           "The principal that this plaintiff finally asks for in the prayer."),
    *(Factor(head.claimed, "BIGINT", "plaintiff", "before_ruling", head.label,
             f"Claimed for {head.holds}; before fault, insurance and payments.") for head in HEADS_OF_DAMAGE),
    Factor("unitemised_twd", "BIGINT", "plaintiff", "before_ruling", label("under no head", "未列項目之金額"),
           "The part of the prayer that no head read accounts for. In a complaint, `other_claimed_twd` includes it.",
           derived=True),
    next(factor for factor in FACTORS.factors if factor.name == "insurance_received_twd"),
    Factor("paid_received_twd", "BIGINT", "plaintiff", "before_ruling", label("payments received", "已受領賠償"),
           "What a party says that this plaintiff has been paid, compulsory insurance aside."),
)

RULED = (
    *(Factor(head.allowed, "BIGINT", "plaintiff", "at_ruling",
             label(f"{head.label.english} allowed", f"判准{head.label.chinese}"),
             f"Allowed for {head.holds}; before fault, insurance and payments.") for head in HEADS_OF_DAMAGE),
    next(factor for factor in FACTORS.factors if factor.name == "victim_fault_percent"),
    Factor("insurance_twd", "BIGINT", "plaintiff", "at_ruling", label("insurance deducted", "扣除強制險"),
           "Compulsory insurance or the compensation fund's payment that the court deducts; 0 if none."),
    Factor("paid_twd", "BIGINT", "plaintiff", "at_ruling", label("payments deducted", "扣除已付金額"),
           "All else that the court deducts: payments, crime victims' compensation, a set-off; 0 if none."),
    Factor("ordered_twd", "BIGINT", "plaintiff", "at_ruling", label("sum ordered", "判命給付金額", "主文金額"),
           "The principal that the ruling orders paid to this plaintiff; 0 where the suit is dismissed."),
    Factor("reconciles", "BOOLEAN", "plaintiff", "at_ruling", label("the account reconciles", "帳目相符"),
           "Whether the heads allowed, less fault, insurance and payments, give the sum ordered, "
           "with nothing in the claims against it.", derived=True),
)
# fmt: on

ACCOUNTS = Table(
    "accounts",
    "a plaintiff of a suit over a road death or injury, also one who claims no solatium",
    ("doc_id", "plaintiff_no"),
    (*HEADING, *PLEADED, *FAULT_SIGNS, *PROCEEDINGS, *RULED),
)

HEADS = Table(
    "heads",
    "a head of damage that a plaintiff claims or is allowed: the same sums as in `accounts`, a head to a row",
    ("doc_id", "plaintiff_no", "head"),
    (
        DOC_ID,
        PLAINTIFF_NO,
        Column("head", "VARCHAR", f"One of {', '.join(head.name for head in HEADS_OF_DAMAGE)}."),
        Column("claimed_twd", "BIGINT", "The sum claimed, before fault, insurance and payments."),
        Column("allowed_twd", "BIGINT", "The sum allowed, before the same; 0 where the court refuses the head."),
    ),
)
"""No model is given this table: a row may exist only because the court allowed the head."""
