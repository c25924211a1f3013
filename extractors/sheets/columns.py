"""The columns that a sheet can have: the factors of a death or an injury, the account, and a few never stored."""

from extractors.language import Message
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.factor import Factor, label
from warehouse.schema.formulas import TERMS
from warehouse.schema.suits.solatium import DEATH, INJURY
from warehouse.schema.table import names

SUIT_OF_HARM = {suit.name: suit for suit in (DEATH, INJURY)}
PROPERTY = "property"
"""The harm of a plaintiff who was neither bereaved nor injured."""
FACTORS = {factor.name: factor for suit in SUIT_OF_HARM.values() for factor in suit.items.factors}

IN_ACCOUNTS = {
    "claimed_twd": "solatium_claimed_twd",
    "other_damages_twd": "other_claimed_twd",
    "paid_twd": "paid_received_twd",
}
"""The columns that `accounts` has under another name."""
IN_SHEETS = {theirs: ours for ours, theirs in IN_ACCOUNTS.items()}
HEAD_COLUMNS = tuple(IN_SHEETS.get(head.claimed, head.claimed) for head in HEADS_OF_DAMAGE)

# fmt: off
_OWN = (
    Factor("case", "VARCHAR", "case", "before_ruling",
           label("case", "案件", "case_id case_no case_number case_name 案號 案件編號 案件名稱 案名"),
           "Any label that the plaintiffs of one case share."),
    Factor("name", "VARCHAR", "plaintiff", "before_ruling",
           label("name", "姓名", "plaintiff client claimant 原告 當事人 請求權人 請求人 傷者姓名"),
           "The plaintiff, for your own use."),
    Factor("harm", "VARCHAR", "plaintiff", "before_ruling", label("harm", "死傷", "death_or_injury 死傷別 死亡或受傷"),
           "death, injury or property, where the other columns leave it open."),
    Factor("other_damages_twd", "BIGINT", "plaintiff", "before_ruling",
           label("other damages", "其他損害",
                 "other_claimed_twd other_heads other_losses 其他損害金額 其他損失 其他費 財產損害"),
           "Heads of damage that have no column of their own."),
    Factor("paid_twd", "BIGINT", "plaintiff", "before_ruling",
           label("already paid", "已獲賠償",
                 "paid_received_twd 已受領賠償 已賠償 已付 已付金額 已賠償金額 被告已給付 被告已付"),
           "What the defendant has already paid this plaintiff."),
    Factor("defendant_fault_percent", "DOUBLE", "victim", "before_ruling",
           label("defendant's fault", "被告過失比例", "被告過失 被告肇責 被告責任比例"),
           "The defendant's share of fault, instead of the victim's."),
)
_LIMIT = Factor("policy_limit_twd", "BIGINT", "case", "before_ruling",
                label("policy limit", "保額", "保險金額 保額上限 保險限額 責任限額"),
                "The most that the insurer pays for the whole case.")
# fmt: on
_OF_THE_ACCOUNT = (f for f in ACCOUNTS.inputs if not f.derived and f.name not in (*IN_SHEETS, "harm"))
_STATED = {factor.name: factor for factor in (*_OF_THE_ACCOUNT, _LIMIT, *TERMS)} | FACTORS
COLUMNS = {factor.name: factor for factor in _OWN} | _STATED

DESCRIPTIVE = {*names(TERMS), "accident_kind", "victim_travel"} - {"supporters", "future_care_monthly_twd", "parts_twd"}
"""Workbooks keep such columns for their own ends, so a cell that is not understood matters only to a formula."""
DERIVED = tuple(name for name, factor in FACTORS.items() if factor.derived)
UNKNOWN_WHILE_OPEN = {name for name, factor in FACTORS.items() if factor.known == "at_ruling"} - {
    "victim_fault_percent"  # the user's own assumption, for the sum left to pay
}
NEVER_READ = UNKNOWN_WHILE_OPEN | {name for name, each in FACTORS.items() if each.follows and each.type == "VARCHAR"}
"""In a sheet of open cases."""


def column_name(column: str) -> Message:
    """For a message: its name, or in Chinese its label."""
    return Message(column, COLUMNS[column].label.chinese if column in COLUMNS else column)


def stated_of(*levels: str) -> list[str]:
    """The columns of these levels that are not derived."""
    return [name for name, factor in _STATED.items() if factor.level in levels and not factor.derived]
