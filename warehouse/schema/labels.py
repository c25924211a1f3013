"""What people call each factor and fact: on pages, in a sheet's header and in a correction."""

from typing import NamedTuple

from warehouse.schema.damages import BASELINE, CLAIM_CAP
from warehouse.schema.taiwan import DEFENDANT_PREFIX


class Label(NamedTuple):
    english: str
    chinese: str
    synonyms: tuple[str, ...] = ()


def _label(english: str, chinese: str, synonyms: str = "") -> Label:
    return Label(english, chinese, tuple(synonyms.split()))


_PROFILE = {
    "children_raised": _label("children raised", "扶養子女數", "扶養子女 未成年子女 未成年子女數 dependent_children"),
    "relatives_supported": _label("relatives supported", "扶養親屬數", "扶養親屬"),
    "education": _label("education", "學歷", "教育程度 最高學歷 education_level"),
    "employed": _label("employed", "有工作", "工作 就業 在職 就業狀況 工作狀況 employment"),
    "monthly_income_twd": _label("monthly income", "月收入", "每月收入 月薪 月所得 monthly_salary"),
    "real_estate": _label("real estate", "不動產筆數", "不動產 房地"),
    "cars": _label("cars", "汽車數", "汽車"),
    "motorcycles": _label("motorcycles", "機車數", "機車"),
    "investments": _label("investments", "投資筆數", "投資"),
    "in_debt": _label("in debt", "負債", "貸款 debt"),
    "disadvantaged": _label("disadvantaged", "弱勢身分", "弱勢 低收入戶 身心障礙"),
}

_DEFENDANT = {
    DEFENDANT_PREFIX + name: Label(
        f"defendant: {english}",
        f"被告{chinese}",
        tuple(DEFENDANT_PREFIX + word for word in synonyms),
    )
    for name, (english, chinese, synonyms) in _PROFILE.items()
}

_CASE = {
    "court": _label("court", "法院", "管轄法院"),
    "year": _label("year", "判決年度", "判決年份 年度 年份"),
    "claimed_twd": _label(
        "solatium claimed",
        "請求慰撫金",
        "慰撫金 慰撫金請求 慰撫金請求金額 請求慰撫金金額 慰撫金金額 請求金額 請求額 請求 求償金額 非財產上損害 "
        "claim claim_amount claimed_amount amount_claimed solatium claimed_solatium solatium_claim",
    ),
    "awarded_twd": _label("solatium awarded", "判准慰撫金", "判准金額 判賠金額 判決金額 award"),
    "defendants": _label("defendants", "被告人數"),
    "drunk_driving": _label("drunk driving", "酒駕", "酒後駕車 被告酒駕"),
    "hit_and_run": _label("hit and run", "肇事逃逸", "肇逃"),
    "victim_fault_percent": _label(
        "victim's fault",
        "被害人過失比例",
        "被害人過失 與有過失 與有過失比例 被害人與有過失 被害人與有過失比例 被害人肇責 原告過失 原告過失比例 "
        "過失相抵 contributory_fault contributory_negligence victim_share_of_fault",
    ),
    "plaintiff_age": _label("plaintiff's age", "原告年齡"),
    "insurance_received_twd": _label(
        "insurance received",
        "已領強制險",
        "強制險 強制險理賠 強制險給付 強制險金額 已領強制險金額 保險金 已領保險金 保險理賠 保險給付 insurance",
    ),
    "relation": _label(
        "relation", "關係", "與被害人關係 親屬關係 身分 稱謂 relationship relation_to_victim relationship_to_victim"
    ),
}

_DEATH = {
    "victims": _label("people killed", "死亡人數", "被害人數 被害人人數"),
    "victim_age": _label("victim's age", "被害人年齡", "死亡年齡 被害人死亡時年齡 age_of_victim deceased_age"),
    "victim_poor_health": _label("victim in poor health", "被害人原有疾病", "被害人健康不佳 被害人宿疾"),
    "victim_only_child": _label("victim was the only child", "被害人為獨生子女", "被害人獨生 被害人為獨子"),
    "plaintiff_only_child": _label("plaintiff is the only child", "原告為獨生子女", "原告獨生 原告為獨子"),
    "marriage_years": _label("years of marriage", "結婚年數", "婚齡 婚姻年數 years_married"),
    "lived_with_victim": _label("lived with the victim", "與被害人同住", "同住"),
    "parent_plaintiffs": _label("parents who sue", "父母原告人數"),
    "spouse_plaintiffs": _label("spouses who sue", "配偶原告人數"),
    "child_plaintiffs": _label("children who sue", "子女原告人數"),
    "plaintiffs": _label("plaintiffs in the case", "原告人數"),
    "is_parent": _label("victim's parent", "為被害人父母"),
    "spouse_level": _label("spouse, by years married", "配偶婚齡級距"),
    "child_level": _label("victim's child", "為被害人子女"),
    "total_claimed_twd": _label("claimed by all", "請求總額"),
    "funeral_claimed_twd": _label("funeral costs", "殯葬費", "喪葬費 funeral_expenses"),
    "medical_claimed_twd": _label("medical costs", "醫療費", "醫藥費 medical_expenses"),
    "support_claimed_twd": _label("lost support", "扶養費", "撫養費 loss_of_support"),
    "funeral_allowed_twd": _label("funeral costs allowed", "判准殯葬費"),
    "medical_allowed_twd": _label("medical costs allowed", "判准醫療費"),
    "support_allowed_twd": _label("lost support allowed", "判准扶養費"),
}

_INJURY = {
    "relative_claim": _label("claims as a relative", "以親屬身分請求"),
    "injury_description": _label("diagnosis", "傷勢", "診斷 傷害 受傷情形 傷勢描述 injury"),
    "injuries": _label("injuries listed", "傷勢項數"),
    "fractures": _label("fractures listed", "骨折處數"),
    "injured_head": _label("head", "頭部"),
    "injured_face": _label("face", "顏面"),
    "injured_neck": _label("neck", "頸部"),
    "injured_spine": _label("spine", "脊椎"),
    "injured_chest": _label("chest", "胸部"),
    "injured_abdomen": _label("abdomen", "腹部"),
    "injured_back": _label("back", "腰背"),
    "injured_pelvis": _label("pelvis", "骨盆"),
    "injured_arm": _label("arm", "上肢"),
    "injured_leg": _label("leg", "下肢"),
    "abrasion": _label("abrasion", "擦傷"),
    "contusion": _label("contusion", "挫傷"),
    "sprain": _label("sprain", "扭傷"),
    "laceration": _label("laceration", "撕裂傷"),
    "burn": _label("burn", "燒燙傷"),
    "concussion": _label("concussion", "腦震盪"),
    "dental_injury": _label("dental injury", "牙齒損傷"),
    "dislocation": _label("dislocation", "脫臼"),
    "ligament_tear": _label("torn ligament", "韌帶斷裂"),
    "fracture": _label("fracture", "骨折"),
    "severe_fracture": _label("severe fracture", "開放或粉碎性骨折"),
    "nerve_injury": _label("nerve injury", "神經損傷"),
    "organ_injury": _label("organ injury", "臟器損傷"),
    "brain_injury": _label("brain injury", "腦傷"),
    "amputation": _label("amputation", "截肢"),
    "paralysis": _label("paralysis", "癱瘓"),
    "mental_injury": _label("mental injury", "精神障礙"),
    "operations": _label("operations", "手術次數", "手術 surgeries surgery"),
    "hospital_days": _label("days in hospital", "住院天數", "住院日數 住院"),
    "intensive_care": _label("intensive care", "加護病房", "icu"),
    "care_months": _label("months of care", "看護月數", "看護期間"),
    "off_work_months": _label("months off work", "休養月數", "不能工作月數 不能工作期間 休養期間"),
    "lost_capacity_percent": _label("lost capacity to work", "勞動能力減損比例", "勞減比例"),
    "lasting_disability": _label("lasting disability", "永久失能", "失能"),
    "care_claimed_twd": _label("nursing costs", "看護費"),
    "transport_claimed_twd": _label("travel costs", "交通費"),
    "lost_earnings_claimed_twd": _label("lost earnings", "不能工作損失", "工作損失 薪資損失"),
    "lost_capacity_claimed_twd": _label("damages for lost capacity", "勞動能力減損金額", "勞動能力減損損失"),
}

_FACTS = {
    "loan_established": _label("loan established", "借贷成立"),
    "agreed_loan_period": _label("loan period agreed", "约定借期"),
    "term_of_repayment": _label("repayment date agreed", "约定还款期限"),
    "interest_dispute": _label("interest agreed", "约定利息"),
    "liquidated_damages": _label("penalty agreed", "约定违约金"),
    "repayment_behavior": _label("partly repaid", "还款行为"),
    "guarantee_liability": _label("guarantor liable", "保证责任"),
    "term_of_guarantee": _label("guarantee period agreed", "约定保证期间"),
    "couple_debt": _label("spouses' joint debt", "夫妻共同债务"),
    "limitation_of_action": _label("time-barred", "超过诉讼时效"),
}

_CONTRIBUTIONS = {
    BASELINE: _label("the average plaintiff", "平均"),
    CLAIM_CAP: _label("limit of the claim", "請求上限"),
}

LABELS = _CASE | _DEATH | _PROFILE | _DEFENDANT | _INJURY | _FACTS | _CONTRIBUTIONS


def label_of(name: str) -> Label:
    """A stored model may know a factor that this release has no words for."""
    return LABELS.get(name) or Label(name.replace("_", " "), "")
