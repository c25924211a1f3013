"""The schema's names and coded values in a lawyer's words."""

from extractors.language import Words
from warehouse.schema import loans, mainland
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.suits import order
from warehouse.schema.suits.solatium import BASELINE, CLAIM_CAP

# fmt: off
_STEPS = {
    BASELINE: Words("the average plaintiff", "一般案件之平均"),
    CLAIM_CAP: Words("limit of the claim", "以請求金額為限"),
    order.USUAL_FAULT: Words("the victim's usual share of fault", "一般案件之與有過失"),
    order.UNSTATED_DEDUCTIONS: Words("deductions not yet stated", "尚未陳明之扣除額"),
    order.LIMITS: Words("limits: from nothing to the prayer", "以聲明金額為限，且不低於零"),
    order.SMALL_FACTORS: Words("all other factors", "其他因素合計"),
}
"""Contributions that are no factor, and so have no value."""

NAMES = _STEPS | {
    "all_claimed_twd": Words("all heads claimed", "各項請求合計"),
    "prayed_share": Words("prayer as a share of the heads", "聲明占各項請求之比例"),
    "solatium_share": Words("solatium as a share of the claim", "慰撫金占請求之比例"),
    "medical_share": Words("medical costs as a share of the claim", "醫療費占請求之比例"),
    "insurance_share": Words("insurance as a share of the claim", "強制險占請求之比例"),
    "round_share": Words("share claimed in round sums", "以整數概估之請求比例"),
    "blamed_share": Words("official opinion on the victim's fault", "被害人肇事因素"),
    "care_a_month_twd": Words("nursing costs a month", "每月看護費"),
    "earnings_a_month_twd": Words("lost earnings a month", "每月工作損失"),
    "capacity_a_percent_twd": Words("damages for each percent of lost capacity", "勞動能力每減損百分之一之請求額"),
    "no_main_factor": Words("no main factor is stated", "未載明任何主要因素"),
    "grave_without_costs_or_treatment": Words("a grave injury with no costs or treatment", "重傷而未載費用或治療"),
    "diagnosis_not_understood": Words("the diagnosis is not understood", "傷勢無法判讀"),
    order.NOTHING_CLAIMED: Words("nothing is claimed", "未載請求金額"),
    "borrowers": Words("borrowers", "借款人"),
    "guarantors": Words("guarantors", "保证人"),
}
"""What has no label in the schema."""

HEAD_WORDS = {head.name: Words(head.label.english, head.label.chinese) for head in HEADS_OF_DAMAGE}
OUTCOME_WORDS = {
    "support": Words("granted", "全部准許", "支持"),
    "partial": Words("granted in part", "一部准許", "部分支持"),
    "reject": Words("rejected", "駁回", "驳回"),
}

MAINLAND_LABELS = {factor.name: factor.label for table in (*mainland.TABLES, *loans.TABLES) for factor in table.factors}
"""A few names are also a Taiwanese factor's."""

_EDUCATION = (
    Words("none", "未就學"), Words("primary", "國小"), Words("junior high", "國中"), Words("senior high", "高中職"),
    Words("junior college", "專科"), Words("university", "大學"), Words("master's", "碩士"), Words("doctorate", "博士"),
)
NO, YES = Words("no", "否"), Words("yes", "是")

VALUES: dict[str, dict[object, Words]] = {
    "education": dict(enumerate(_EDUCATION)),
    "spouse_level": dict(enumerate((
        NO, Words("under 10 / unknown", "未滿10年或不詳"), Words("10 to 29", "10至29年"),
        Words("30 or more", "30年以上"),
    ))),
    "child_level": dict(enumerate((NO, YES, Words("the only one", "獨生子女")))),
    "relation": {
        "parent": Words("parent", "父母"), "spouse": Words("spouse", "配偶"), "child": Words("child", "子女"),
        "other": Words("other relative", "其他親屬"),
    },
    "harm": {
        "death": Words("death", "死亡"), "injury": Words("injury", "受傷"), "property": Words("property", "財物損失"),
    },
    "fault_opinion": {
        "defendant_only": Words("the defendant alone", "被害人無肇事因素"),
        "defendant_main": Words("mainly the defendant", "被告為肇事主因"),
        "equal": Words("both alike", "同為肇事原因"),
        "victim_main": Words("mainly the victim", "被害人為肇事主因"),
        "victim_only": Words("the victim alone", "被告無肇事因素"),
    },
    "accident_kind": {
        "door": Words("an opened door", "開啟車門不當"), "red_light": Words("a red light", "闖紅燈"),
        "wrong_way": Words("the wrong way", "逆向行駛"), "crosswalk": Words("a crosswalk", "未禮讓行人"),
        "rear_end": Words("from behind", "追撞"), "right_of_way": Words("right of way", "未依規定讓車"),
        "u_turn": Words("a U-turn", "迴轉不當"), "pulling_out": Words("pulling out", "起駛或倒車不當"),
        "parked": Words("a parked vehicle", "違規停車"), "lane_change": Words("a change of lane", "變換車道不當"),
        "left_turn": Words("a left turn", "左轉不當"), "right_turn": Words("a right turn", "右轉不當"),
        "lookout": Words("no lookout", "未注意車前狀況"),
    },
    "victim_travel": {
        "passenger": Words("passenger", "乘客"), "pedestrian": Words("pedestrian", "行人"),
        "cyclist": Words("cyclist", "騎乘自行車"),
    },
    "kind": {
        "principal": Words("principal", "本金"), "interest": Words("interest", "利息"),
        "penalty": Words("penalty", "違約金", "违约金"), "guarantee": Words("guarantee", "保證責任", "担保责任"),
        "fees": Words("fees", "實現債權費用", "实现债权的费用"), "other": Words("other claim", "其他請求", "其他请求"),
        "costs": Words("court costs", "訴訟費用", "诉讼费用"),
    },
    "event": {
        "repayment": Words("repayment", "还款"), "demand": Words("demand", "催讨"),
        "suit": Words("earlier suit", "曾起诉"),
        "guarantor_demand": Words("demand on the guarantor", "向保证人主张"), "promise": Words("promise", "承诺还款"),
    },
    "rule": {
        "default_day": Words("day of default", "逾期起算日"), "overdue_rate": Words("overdue rate", "逾期利率"),
        "limitation": Words("limitation", "诉讼时效"), "interest_cap": Words("cap on interest", "利率上限"),
        "one_cap": Words("one cap for interest and penalty", "利息与违约金合计上限"),
        "penalty_clause": Words("penalty clause", "违约金约定"), "repayment": Words("repayment", "还款"),
        "guarantee_period": Words("guarantee period", "保证期间"),
        "guarantee_form": Words("form of guarantee", "保证方式"),
        "proof": Words("proof of the loan", "借贷事实的证明"), "compounding": Words("compound interest", "复利"),
        "sum_lent": Words("sum lent", "出借金额"), "no_interest_agreed": Words("no interest agreed", "未约定利息"),
        "agreed_rate": Words("agreed rate", "约定利率"), "spouse_debt": Words("spouses' debt", "夫妻共同债务"),
        "fee_clause": Words("fee clause", "律师费约定"), "void_loan": Words("void loan", "借贷合同无效"),
        "deducted_in_advance": Words("interest deducted in advance", "预扣利息"),
        "overpaid_interest": Words("interest overpaid", "超付利息"), "guarantor": Words("who guaranteed", "保证人身份"),
        "corrected_fact": Words("a corrected fact", "经更正的事实"), "rate_table": Words("table of rates", "利率表"),
    },
    "role": {
        "judge": Words("judge", "审判人员"), "plaintiff": Words("plaintiff", "原告"),
        "defendant": Words("defendant", "被告"), "other": Words("other", "其他"),
    },
    "standing": {
        "admitted": Words("admitted", "已自认"), "disputed": Words("disputed", "有争议"),
        "unanswered": Words("unanswered", "对方未回应"),
    },
    "input_kind": {
        "hearing": Words("hearing", "庭审笔录"), "pleadings": Words("pleadings", "诉辩意见"),
        "fact_summary": Words("findings of fact", "查明的事实"),
    },
    "band": {
        "certain": Words("certain", "很可能"), "likely": Words("likely", "较可能"),
        "uncertain": Words("uncertain", "难以判断"), "unlikely": Words("unlikely", "不大可能"),
    },
    **{
        name: {word: Words(word.replace("_", " "), chinese) for word, chinese in choices.items()}
        for name, choices in loans.CHOICES.items()
    },
}
"""By column. A defendant's factor has the values of the plaintiff's."""

# fmt: on
