"""An estimate's own phrases: the names of its columns, and the working of its formulas."""

from collections.abc import Sequence

from flows.desk.estimate_plaintiffs import Plaintiff
from flows.desk.language import Language, Words
from flows.desk.wording import order_cautions, solatium_cautions
from ljp_engine.formulas.heads import Working
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.suits.lending import ENTRIES
from warehouse.schema.table import Row

HEAD_WORDS = {head.name: Words(head.label.english, head.label.chinese) for head in HEADS_OF_DAMAGE}

# fmt: off
_SUMS = {
    "predicted_twd": "預估慰撫金", "low_twd": "慰撫金區間下限", "high_twd": "慰撫金區間上限",
    "left_to_pay_twd": "預估判賠中位數", "left_to_pay_expected_twd": "預估判賠期望值",
    "left_to_pay_low_twd": "判賠區間下限", "left_to_pay_high_twd": "判賠區間上限",
    "covered_twd": "保額內中位數", "covered_expected_twd": "保額內期望值",
    "covered_low_twd": "保額內區間下限", "covered_high_twd": "保額內區間上限",
}
_OF_PLAINTIFFS = {
    "plaintiffs": "原告人數", "parent_plaintiffs": "父母原告人數", "spouse_plaintiffs": "配偶原告人數",
    "child_plaintiffs": "子女原告人數", "total_claimed_twd": "請求總額",
    **{scope + name: chinese + words for name, words in _SUMS.items()
       for scope, chinese in (("", ""), ("case_", "本案"), ("total_", "總計"))},
    **{f"{head.name}_predicted_twd": f"預估准許{head.label.chinese}" for head in HEADS_OF_DAMAGE},
    **{f"{head.name}_formula_twd": f"依公式試算{head.label.chinese}" for head in HEADS_OF_DAMAGE},
    **{f"left_to_pay_at_{percent}_twd": f"與有過失{percent}%時判賠" for percent in range(0, 100, 10)},
    "account_other_heads_twd": "慰撫金以外請求合計", "account_fault_percent": "計算所用與有過失（%）",
    "account_received_twd": "扣除之保險金及已付款", "fault_given": "過失比例為自行輸入",
    "unitemised_twd": "聲明中未列項目之金額",
    "total_is_partial": "總計不含未能估算者", "working": "計算式",
    "main_factors": "慰撫金主要因素", "comparables": "類似判決",
    "cautions": "注意事項", "basis": "估算基礎", "reason": "無請求權之理由", "out_of_range": "超出模型經驗",
    "out_of_range_factors": "超出經驗之因素", "model_version": "慰撫金模型版本", "order_model_version": "判賠模型版本",
}
_OF_CLAIMS = {
    "doc_id": "文书", "case_id": "案件", "claim_no": "诉请序号", "kind": "诉请类型", "text": "诉讼请求",
    "amount_cny": "请求金额（元）", "outcome": "最可能结果", "balanced_outcome": "类别均衡结果", "p_reject": "驳回概率",
    "p_partial": "部分支持概率", "p_support": "支持概率", "findings": "法律分析",
    "principal_due_cny": "应还本金（元）",
    "interest_due_cny": "应付利息（元）", "reckoned_to": "计算截止日", "debt_note": "计算说明",
    "facts": "预计认定的事实",
    "uncertain_facts": "存疑的事实", "input_kind": "材料类型", "trained_on_input_kind": "模型学过此类材料",
    "trained_on_period": "模型学过同期案件", "facts_corrected": "人工更正的事实数", "model_version": "模型版本",
    "in_training": "本案在训练集中", "comparables": "类案",
}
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
BASIS_IN_CHINESE = {
    "with_claim": "依請求金額", "no_claim": "未填請求金額", "no_right": "無請求權", "not_claimed": "未請求慰撫金",
}
_UNITEMISED = Words("{amount:,} of the prayer is under no head, and counts as other damages: itemise it if you can.",
                    "聲明中有 {amount:,} 元未列項目，以其他損害計；補列項目可使預估更準。")
_STEPS = {
    "minimum_wage": Words("No wage is given: the minimum wage of {year}, {wage:,.0f}",
                          "未填月收入，以 {year} 年基本工資 {wage:,.0f} 元計"),
    "yearly_loss": Words("{wage:,.0f} a month × 12 × {percent:g}% = {yearly:,.0f} a year",
                         "月薪 {wage:,.0f} × 12 × 減損 {percent:g}% ＝ 每年 {yearly:,.0f} 元"),
    "working_life": Words("Aged {age}; work from {first} to {last} leaves {years:.4g} years",
                          "事故時 {age} 歲，勞動年齡 {first} 至 {last} 歲，尚可工作 {years:.4g} 年"),
    "after_recovery": Words("Less {months:g} months claimed as lost earnings: {years:.4g} years",
                            "扣除已請求不能工作損失之 {months:g} 個月，為 {years:.4g} 年"),
    "until_majority": Words("Aged {age}; {years:.4g} years until majority at {last}",
                            "事故時 {age} 歲，至 {last} 歲成年尚有 {years:.4g} 年"),
    "expectancy": Words("Life expectancy at {age}: {years:g} years (life table of {year})",
                        "{age} 歲之平均餘命 {years:g} 年（{year} 年簡易生命表）"),
    "typed_expectancy": Words("Life expectancy as given: {years:g} years", "平均餘命依所填 {years:g} 年"),
    "supported_from": Words("Unable to maintain themselves from {first}, in {years:.4g} years",
                            "自 {first} 歲（{years:.4g} 年後）起不能維持生活"),
    "victim_expectancy": Words("The victim's, at {age}, is shorter: {years:g} years (life table of {year})",
                               "被害人 {age} 歲之平均餘命 {years:g} 年較短，以此為限（{year} 年簡易生命表）"),
    "victim_of_age": Words("The victim would have turned {first} in {years:g} years",
                           "被害人 {years:g} 年後滿 {first} 歲，始有扶養能力"),
    "consumption": Words("Mean consumption in {area}, {year}: {monthly:,.0f} a month",
                         "{year} 年{area}平均每人月消費支出 {monthly:,.0f} 元"),
    "yearly_support": Words("{monthly:,.0f} × 12 ÷ {supporters} who owe support = {yearly:,.0f} a year",
                            "{monthly:,.0f} × 12 ÷ 扶養義務人 {supporters} 人 ＝ 每年 {yearly:,.0f} 元"),
    "yearly_care": Words("Future care: {monthly:,.0f} × 12 = {yearly:,.0f} a year",
                         "將來看護費每月 {monthly:,.0f} × 12 ＝ 每年 {yearly:,.0f} 元"),
    "annuity": Words("{yearly:,.10g} × {whole:.8f} (Hoffmann, {end:.4g} years) = {amount:,}",
                     "{yearly:,.10g} × {whole:.8f}（{end:.4g} 年之霍夫曼累計係數）＝ {amount:,} 元"),
    "deferred_annuity": Words(
        "{yearly:,.10g} × ({whole:.8f} − {waited:.8f}) (Hoffmann, {end:.4g} less {start:.4g} years) = {amount:,}",
        "{yearly:,.10g} ×（{whole:.8f} − {waited:.8f}）"
        "（{end:.4g} 年減 {start:.4g} 年之霍夫曼累計係數）＝ {amount:,} 元"),
    "no_period": Words("No period is left, so nothing is due", "已無可請求之期間，為 0 元"),
    "vehicle_used": Words("Used for {years} years and {months} months of a useful life of {life}",
                          "已使用 {years} 年 {months} 月，耐用年數 {life} 年"),
    "declining": Words("Parts, less {rate:.1%} a year: {values}", "零件依定率遞減法每年折舊 {rate:.1%}：{values}"),
    "worn_out": Words("Past that life, parts keep a tenth: {values}", "已逾耐用年數，零件以十分之一計：{values}"),
    "straight_line": Words("Parts of {parts:,}, in equal steps down to {salvage:,}: {value:,}",
                           "零件 {parts:,} 依平均法折舊（殘價 {salvage:,}）後為 {value:,}"),
    "repair": Words("Parts {value:,} + labour {labour:,} = {amount:,}",
                    "零件 {value:,} ＋ 工資 {labour:,} ＝ {amount:,} 元"),
}
# fmt: on
_RESULTS = {*_OF_PLAINTIFFS, *_OF_PLAINTIFFS.values()}


def working_lines(working: Working, language: Language) -> list[str]:
    return [_STEPS[step.kind](language, **step.figures) for step in working.steps]


def column_title(name: str, language: Language) -> str:
    """A result's column in a workbook. In English it keeps its name."""
    return name if language == "en" else (_OF_CLAIMS if language == "zh-Hans" else _OF_PLAINTIFFS).get(name, name)


def own_columns(header: Sequence[str]) -> list[str]:
    """Without the results of an earlier estimate."""
    marks = ("predicted_twd", "model_version")
    if any({column_title(mark, language) for mark in marks} <= set(header) for language in ("en", "zh-Hant")):
        return [name for name in header if name not in _RESULTS]
    return list(header)


def entry_words(entry: str, language: Language) -> str:
    return Words(entry.replace("_", " "), ENTRIES[entry])(language)


def finding_words(finding: Row, language: Language) -> str:
    if language == "en":
        return f"[{finding['rule']}: {finding['effect']}] {finding['because']} ({finding['article']})"
    return f"【{EFFECT_WORDS[finding['effect']](language)}】{finding['because_zh']}（{finding['article_zh']}）"


def cautions(plaintiff: Plaintiff, language: Language) -> list[str]:
    """Where this plaintiff's figures deserve less trust, or need a word."""
    found = [line for each in plaintiff.solatia for line in solatium_cautions(each.factors, each.prediction, language)]
    if rest := plaintiff.unitemised:
        found.append(_UNITEMISED(language, amount=rest))
    found += order_cautions({"review": None} if rest else plaintiff.account, plaintiff.order, language)
    return list(dict.fromkeys(found))
