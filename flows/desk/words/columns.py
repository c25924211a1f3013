"""The titles of an estimate's columns."""

from collections.abc import Sequence

from extractors.language import Language
from warehouse.schema.accounts import HEADS_OF_DAMAGE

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
BASIS_IN_CHINESE = {
    "with_claim": "依請求金額", "no_claim": "未填請求金額", "no_right": "無請求權", "not_claimed": "未請求慰撫金",
}
# fmt: on
_RESULTS = {*_OF_PLAINTIFFS, *_OF_PLAINTIFFS.values()}


def column_title(name: str, language: Language) -> str:
    """A result's column in a workbook. In English it keeps its name."""
    return name if language == "en" else (_OF_CLAIMS if language == "zh-Hans" else _OF_PLAINTIFFS).get(name, name)


def own_columns(header: Sequence[str]) -> list[str]:
    """Without the results of an earlier estimate."""
    marks = ("predicted_twd", "model_version")
    if any({column_title(mark, language) for mark in marks} <= set(header) for language in ("en", "zh-Hant")):
        return [name for name in header if name not in _RESULTS]
    return list(header)
