"""Findings of law and the schedule of a debt."""

from extractors.language import Language, Words
from warehouse.schema.suits.lending import ENTRIES
from warehouse.schema.table import Row

# fmt: off
SCHEDULE_WORDS = {
    "loan_no": Words("loan", "借款"), "entry": Words("entry", "事项"), "starts_on": Words("from", "起"),
    "ends_on": Words("to", "止"), "days": Words("days", "天数"), "base_cny": Words("base", "基数"),
    "agreed_rate_pct": Words("agreed %", "约定%"), "cap_pct": Words("cap %", "上限%"),
    "rate_pct": Words("applied %", "适用%"), "interest_cny": Words("interest", "利息"),
    "paid_cny": Words("paid", "还款"),
    "to_interest_cny": Words("to interest", "抵充利息"), "to_principal_cny": Words("to principal", "抵充本金"),
    "principal_owed_cny": Words("principal owed", "尚欠本金"), "interest_owed_cny": Words("interest owed", "尚欠利息"),
}
EFFECT_WORDS = {
    "rejects": Words("rejects", "不予支持"), "reduces": Words("reduces", "应予调减"), "risk": Words("risk", "风险"),
    "none": Words("note", "提示"),
}
# fmt: on


def entry_words(entry: str, language: Language) -> str:
    return Words(entry.replace("_", " "), ENTRIES[entry])(language)


def finding_words(finding: Row, language: Language) -> str:
    if language == "en":
        return f"[{finding['rule']}: {finding['effect']}] {finding['because']} ({finding['article']})"
    return f"【{EFFECT_WORDS[finding['effect']](language)}】{finding['because_zh']}（{finding['article_zh']}）"
