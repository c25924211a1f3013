"""The columns that a sheet can have: every factor of a death or an injury, and a few that are never stored."""

from warehouse.schema.factor import Factor, label
from warehouse.schema.suits.solatium import DEATH, INJURY
from warehouse.schema.taiwan import FAULT_SIGNS

SUIT_OF_HARM = {suit.name: suit for suit in (DEATH, INJURY)}
FACTORS = {factor.name: factor for suit in SUIT_OF_HARM.values() for factor in suit.items.factors}

# fmt: off
_NEVER_STORED = (
    Factor("case", "VARCHAR", "case", "before_ruling",
           label("case", "案件", "case_id case_no case_number case_name 案號 案件編號 案件名稱 案名"),
           "Any label that the plaintiffs of one case share."),
    Factor("name", "VARCHAR", "plaintiff", "before_ruling",
           label("name", "姓名", "plaintiff client 原告 當事人 請求權人"), "The plaintiff, for your own use."),
    Factor("harm", "VARCHAR", "plaintiff", "before_ruling", label("harm", "死傷", "death_or_injury 死傷別 死亡或受傷"),
           "death or injury, where the other columns leave it open."),
    Factor("other_damages_twd", "BIGINT", "plaintiff", "before_ruling",
           label("other damages", "其他損害", "other_heads other_losses 其他損害金額 其他損失 其他費 財產損害"),
           "Heads of damage that have no column of their own."),
    Factor("paid_twd", "BIGINT", "plaintiff", "before_ruling",
           label("already paid", "已獲賠償", "已賠償 已付 已付金額 已賠償金額 被告已給付 被告已付"),
           "What the defendant has already paid this plaintiff."),
    Factor("defendant_fault_percent", "DOUBLE", "victim", "before_ruling",
           label("defendant's fault", "被告過失比例", "被告過失 被告肇責 被告責任比例"),
           "The defendant's share of fault, instead of the victim's."),
)
# fmt: on
COLUMNS = {factor.name: factor for factor in (*_NEVER_STORED, *FAULT_SIGNS)} | FACTORS

DERIVED = tuple(name for name, factor in FACTORS.items() if factor.derived)
UNKNOWN_WHILE_OPEN = {name for name, factor in FACTORS.items() if factor.known == "at_ruling"} - {
    "victim_fault_percent"  # the user's own assumption, for the sum left to pay
}


def stated_of(*levels: str) -> list[str]:
    """The factors of these levels that are not derived."""
    return [name for name, factor in FACTORS.items() if factor.level in levels and not factor.derived]
