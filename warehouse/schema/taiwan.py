"""The factors of Taiwanese solatium claims: one table for deaths and one for injuries, from shared groups.

A value that the document does not state is null, never zero.
"""

from dataclasses import replace

from warehouse.schema.factor import Factor, Label, label
from warehouse.schema.table import CASE_ID, DOC_ID, PLAINTIFF_NO, Column, Table, names

DEFENDANT_PREFIX = "defendant_"


def _of_the_defendant(factor: Factor) -> Factor:
    english, chinese, synonyms = factor.label
    return replace(
        factor,
        name=DEFENDANT_PREFIX + factor.name,
        level="defendant",
        label=Label(f"defendant: {english}", f"被告{chinese}", tuple(DEFENDANT_PREFIX + word for word in synonyms)),
        description=factor.description.replace("the plaintiff", "the driver at fault"),
    )


def _in_the_diagnosis(*entries: tuple[str, str, str, str]) -> tuple[Factor, ...]:
    return tuple(
        Factor(name, "BOOLEAN", "plaintiff", "before_ruling", label(english, chinese),
               f"Whether the injury description names {what}.", follows="injury_description")
        for name, english, chinese, what in entries
    )  # fmt: skip


# fmt: off
HEADING = (
    DOC_ID,
    PLAINTIFF_NO,
    CASE_ID,
    Factor("court", "VARCHAR", "case", "before_ruling", label("court", "法院", "管轄法院"),
           "The court's code, such as TCDV for Taichung District Court."),
    Factor("year", "BIGINT", "case", "before_ruling", label("year", "判決年度", "判決年份 年度 年份"),
           "The year of the judgment (CE)."),
    Column("status", "VARCHAR", "assessed: the court fixed a solatium; not_assessed: it fixed none; open: undecided."),
    Column("review", "VARCHAR", "Why a person should check this row, else null. Flagged rows never train a model."),
)

SOLATIUM = (
    Factor("claimed_twd", "BIGINT", "plaintiff", "before_ruling", label("solatium claimed", "請求慰撫金",
                 "慰撫金 慰撫金請求 慰撫金請求金額 請求慰撫金金額 慰撫金金額 請求金額 請求額 請求 求償金額 "
                 "非財產上損害 claim claim_amount claimed_amount amount_claimed solatium claimed_solatium "
                 "solatium_claim"),
           "The solatium that this plaintiff finally claims, before conceded deductions."),
    Factor("awarded_twd", "BIGINT", "plaintiff", "at_ruling",
           label("solatium awarded", "判准慰撫金", "判准金額 判賠金額 判決金額 award"),
           "The solatium held appropriate, before fault, insurance or payments come off."),
)

PROFILE = (
    Factor("children_raised", "BIGINT", "plaintiff", "before_ruling",
           label("children raised", "扶養子女數", "扶養子女 未成年子女 未成年子女數 dependent_children"),
           "Children that the plaintiff raises or supports, adults aside."),
    Factor("relatives_supported", "BIGINT", "plaintiff", "before_ruling",
           label("relatives supported", "扶養親屬數", "扶養親屬"),
           "Other relatives that the plaintiff supports."),
    Factor("education", "BIGINT", "plaintiff", "before_ruling",
           label("education", "學歷", "教育程度 最高學歷 education_level"),
           "The highest level that the plaintiff attended: 0 none, 1 primary, 2 junior high, 3 senior high, 4 junior "
           "college, 5 university, 6 master's, 7 doctorate."),
    Factor("employed", "BOOLEAN", "plaintiff", "before_ruling",
           label("employed", "有工作", "工作 就業 在職 就業狀況 工作狀況 employment"),
           "Whether the plaintiff has paid work at present."),
    Factor("monthly_income_twd", "BIGINT", "plaintiff", "before_ruling",
           label("monthly income", "月收入", "每月收入 月薪 月所得 monthly_salary"),
           "What the plaintiff earns a month; else a year's ÷ 12, or a day's × 22."),
    Factor("real_estate", "BIGINT", "plaintiff", "before_ruling", label("real estate", "不動產筆數", "不動產 房地"),
           "Land parcels and buildings that the plaintiff owns."),
    Factor("cars", "BIGINT", "plaintiff", "before_ruling", label("cars", "汽車數", "汽車"),
           "Cars that the plaintiff owns."),
    Factor("motorcycles", "BIGINT", "plaintiff", "before_ruling", label("motorcycles", "機車數", "機車"),
           "Motorcycles that the plaintiff owns."),
    Factor("investments", "BIGINT", "plaintiff", "before_ruling", label("investments", "投資筆數", "投資"),
           "Investments that the plaintiff holds."),
    Factor("in_debt", "BOOLEAN", "plaintiff", "before_ruling", label("in debt", "負債", "貸款 debt"),
           "Whether the plaintiff has a debt or a loan."),
    Factor("disadvantaged", "BOOLEAN", "plaintiff", "before_ruling",
           label("disadvantaged", "弱勢身分", "弱勢 低收入戶 身心障礙"),
           "True where the plaintiff has a low-income, disability or grave-illness status.", missing="false"),
)
DEFENDANT_PROFILE = tuple(map(_of_the_defendant, PROFILE))

ACCIDENT = (
    Factor("defendants", "BIGINT", "case", "before_ruling", label("defendants", "被告人數"),
           "Defendants named in the caption."),
    Factor("drunk_driving", "BOOLEAN", "case", "before_ruling", label("drunk driving", "酒駕", "酒後駕車 被告酒駕"),
           "True where the defendant is stated to have driven after drinking.", missing="false"),
    Factor("hit_and_run", "BOOLEAN", "case", "before_ruling", label("hit and run", "肇事逃逸", "肇逃"),
           "True where the defendant is stated to have fled the scene.", missing="false"),
    Factor("victim_fault_percent", "DOUBLE", "victim", "at_ruling", label("victim's fault", "被害人過失比例",
                 "被害人過失 與有過失 與有過失比例 被害人與有過失 被害人與有過失比例 被害人肇責 原告過失 "
                 "原告過失比例 過失相抵 contributory_fault contributory_negligence victim_share_of_fault"),
           "The share of fault by which the court reduces damages; 0 if by none."),
)

FAULT_OPINIONS = {
    "defendant_only": "被告全責 被告為肇事原因 無肇事因素 原告無肇事因素 被害人無肇事因素 無肇責",
    "defendant_main": "被告主因 被告為肇事主因 肇事次因 次因 原告次因 被害人次因 原告為肇事次因 被害人為肇事次因",
    "equal": "同為肇事原因 同為 同為肇因 雙方同為肇事原因",
    "victim_main": "被告次因 被告為肇事次因 肇事主因 主因 原告主因 被害人主因 原告為肇事主因 被害人為肇事主因",
    "victim_only": "被告無肇事因素 原告全責 被害人全責 原告為肇事原因 被害人為肇事原因",
}
"""Each value of `fault_opinion`, with its wordings. One that names nobody is said of the victim."""

FAULT_SIGNS = (
    Factor("fault_opinion", "VARCHAR", "victim", "before_ruling",
           label("official opinion on the victim's fault", "被害人肇事因素", "鑑定意見 鑑定結果 初判表 車鑑會意見"),
           "Whom the police or the appraisal committee blame, never the court: defendant_only, defendant_main, equal, "
           "victim_main or victim_only."),
    Factor("fault_pleaded", "BOOLEAN", "case", "before_ruling",
           label("defendant pleads the victim's fault", "被告抗辯與有過失", "抗辯與有過失"),
           "Whether the defendant's answer says that the victim was at fault too; null where there is no answer yet."),
    Factor("fault_pleaded_percent", "DOUBLE", "case", "before_ruling",
           label("victim's fault as pleaded", "被告抗辯之過失比例"),
           "The victim's share of fault according to the defendant's answer."),
    Factor("liability_denied", "BOOLEAN", "case", "before_ruling", label("defendant denies fault", "被告否認過失"),
           "Whether the defendant's answer denies any negligence."),
    Factor("defendant_absent", "BOOLEAN", "case", "before_ruling", label("defendant does not answer", "被告未答辯"),
           "Whether a defendant has filed no answer."),
    Factor("fault_conceded", "BOOLEAN", "case", "before_ruling", label("plaintiff concedes fault", "原告自認過失"),
           "True where the plaintiff's own case admits a lapse or a share of fault.", missing="false"),
    Factor("accident_kind", "VARCHAR", "case", "before_ruling", label("kind of accident", "事故型態"),
           "In the plaintiff's account: door, red_light, wrong_way, crosswalk, rear_end, right_of_way, u_turn, "
           "pulling_out, parked, lane_change, left_turn, right_turn or lookout, whichever fits first."),
    Factor("victim_travel", "VARCHAR", "case", "before_ruling", label("how the victim travelled", "被害人用路方式"),
           "passenger, pedestrian or cyclist, where the plaintiff's account speaks of one."),
)
"""Columns of `accounts`, since not every plaintiff claims a solatium."""

PROCEEDINGS = (
    Factor("plaintiff_counsel", "BOOLEAN", "case", "before_ruling", label("plaintiff has a lawyer", "原告委任律師"),
           "Whether the caption names a lawyer for a plaintiff."),
    Factor("prayer_amended", "BOOLEAN", "case", "before_ruling", label("prayer amended", "曾變更聲明"),
           "True where the plaintiff has raised, cut or changed the prayer.", missing="false"),
    Factor("medical_appraisal", "BOOLEAN", "case", "before_ruling", label("medical appraisal", "經醫院鑑定"),
           "True where the plaintiff's case cites a hospital's appraisal.", missing="false"),
    Factor("points_conceded", "BIGINT", "case", "before_ruling", label("points conceded", "被告不爭執項數"),
           "How often the defendant's answer leaves something undisputed."),
    Factor("points_unproven", "BIGINT", "case", "before_ruling", label("points called unproven", "被告爭執舉證項數"),
           "How often the defendant's answer questions proof, cause or need."),
)
"""Columns of `accounts` too."""

PLAINTIFF = (
    Factor("plaintiff_age", "BIGINT", "plaintiff", "before_ruling", label("plaintiff's age", "原告年齡"),
           "The plaintiff's age at the accident, in whole years."),
    Factor("insurance_received_twd", "BIGINT", "plaintiff", "before_ruling", label("insurance received", "已領強制險",
                 "強制險 強制險理賠 強制險給付 強制險金額 已領強制險金額 保險金 已領保險金 保險理賠 保險給付 "
                 "insurance"),
           "Compulsory motor insurance that this plaintiff has received."),
)

DEATH = (
    Factor("victims", "BIGINT", "case", "before_ruling", label("people killed", "死亡人數", "被害人數 被害人人數"),
           "People killed."),
    Factor("victim_age", "BIGINT", "victim", "before_ruling",
           label("victim's age", "被害人年齡", "死亡年齡 被害人死亡時年齡 age_of_victim deceased_age"),
           "The victim's age at death, in whole years."),
    Factor("victim_poor_health", "BOOLEAN", "victim", "before_ruling",
           label("victim in poor health", "被害人原有疾病", "被害人健康不佳 被害人宿疾"),
           "True where an illness or disability from before the accident is stated.", missing="false"),
    Factor("relation", "VARCHAR", "plaintiff", "before_ruling", label("relation", "關係",
                 "與被害人關係 親屬關係 身分 稱謂 relationship relation_to_victim relationship_to_victim"),
           "What the plaintiff is to the victim: parent, spouse, child or other."),
    Factor("victim_only_child", "BOOLEAN", "plaintiff", "before_ruling",
           label("victim was the only child", "被害人為獨生子女", "被害人獨生 被害人為獨子"),
           "True where the victim was this parent's only child.", missing="false"),
    Factor("plaintiff_only_child", "BOOLEAN", "plaintiff", "before_ruling",
           label("plaintiff is the only child", "原告為獨生子女", "原告獨生 原告為獨子"),
           "True where this plaintiff is the victim's only child.", missing="false"),
    Factor("marriage_years", "BIGINT", "plaintiff", "before_ruling",
           label("years of marriage", "結婚年數", "婚齡 婚姻年數 years_married"),
           "A spouse's years of marriage."),
    Factor("lived_with_victim", "BOOLEAN", "plaintiff", "before_ruling",
           label("lived with the victim", "與被害人同住", "同住"),
           "Whether the plaintiff lived with the victim."),
)

DERIVED = (
    Factor("parent_plaintiffs", "BIGINT", "case", "before_ruling", label("parents who sue", "父母原告人數"),
           "Plaintiffs in the case who are the victim's parents.", derived=True),
    Factor("spouse_plaintiffs", "BIGINT", "case", "before_ruling", label("spouses who sue", "配偶原告人數"),
           "Plaintiffs in the case who are the victim's spouse.", derived=True),
    Factor("child_plaintiffs", "BIGINT", "case", "before_ruling", label("children who sue", "子女原告人數"),
           "Plaintiffs in the case who are the victim's children.", derived=True),
    Factor("plaintiffs", "BIGINT", "case", "before_ruling", label("plaintiffs in the case", "原告人數"),
           "Plaintiffs in the case who claim a solatium for the death.", derived=True),
    Factor("is_parent", "BOOLEAN", "plaintiff", "before_ruling", label("victim's parent", "為被害人父母"),
           "Whether the plaintiff is the victim's parent.", derived=True),
    Factor("spouse_level", "BIGINT", "plaintiff", "before_ruling", label("spouse, by years married", "配偶婚齡級距"),
           "0 not the spouse; 1 married under 10 years, or for a time not stated; 2 for 10 to 29; 3 for 30 or more.",
           derived=True),
    Factor("child_level", "BIGINT", "plaintiff", "before_ruling", label("victim's child", "為被害人子女"),
           "0 not the victim's child; 1 a child; 2 the only child.", derived=True),
    Factor("total_claimed_twd", "BIGINT", "case", "before_ruling", label("claimed by all", "請求總額"),
           "The solatium that all plaintiffs in the case claim together.", derived=True),
)

DEATH_COSTS = (
    Factor("funeral_claimed_twd", "BIGINT", "plaintiff", "before_ruling",
           label("funeral costs", "殯葬費", "喪葬費 funeral_expenses"),
           "Funeral costs that this plaintiff claims."),
    Factor("funeral_allowed_twd", "BIGINT", "plaintiff", "at_ruling", label("funeral costs allowed", "判准殯葬費"),
           "Funeral costs that the court allows, before any deduction."),
    Factor("medical_claimed_twd", "BIGINT", "plaintiff", "before_ruling",
           label("medical costs", "醫療費", "醫藥費 medical_expenses"),
           "Medical costs that this plaintiff claims."),
    Factor("medical_allowed_twd", "BIGINT", "plaintiff", "at_ruling", label("medical costs allowed", "判准醫療費"),
           "Medical costs that the court allows, before any deduction."),
    Factor("support_claimed_twd", "BIGINT", "plaintiff", "before_ruling",
           label("lost support", "扶養費", "撫養費 loss_of_support"),
           "Lost support that this plaintiff claims."),
    Factor("support_allowed_twd", "BIGINT", "plaintiff", "at_ruling", label("lost support allowed", "判准扶養費"),
           "Lost support that the court allows, before any deduction."),
)

RELATIVE = (
    Factor("relative_claim", "BOOLEAN", "plaintiff", "before_ruling", label("claims as a relative", "以親屬身分請求"),
           "Whether the plaintiff claims as the injured person's relative, under art. 195(3). The injuries are then "
           "that person's."),
    Factor("relation", "VARCHAR", "plaintiff", "before_ruling", label("relation", "關係",
                 "與被害人關係 親屬關係 身分 稱謂 relationship relation_to_victim relationship_to_victim"),
           "What such a relative is to the injured person: parent, spouse, child or other."),
)

BODY_PARTS = _in_the_diagnosis(
    ("injured_head", "head", "頭部", "the head, skull or brain"),
    ("injured_face", "face", "顏面", "the face, eyes, ears or teeth"),
    ("injured_neck", "neck", "頸部", "the neck"),
    ("injured_spine", "spine", "脊椎", "the spine or spinal cord"),
    ("injured_chest", "chest", "胸部", "the chest, ribs or lungs"),
    ("injured_abdomen", "abdomen", "腹部", "the abdomen or its organs"),
    ("injured_back", "back", "腰背", "the back or waist"),
    ("injured_pelvis", "pelvis", "骨盆", "the pelvis, hips or buttocks"),
    ("injured_arm", "arm", "上肢", "a shoulder, collarbone, arm or hand"),
    ("injured_leg", "leg", "下肢", "a leg, knee or foot"),
)

INJURY_KINDS = _in_the_diagnosis(
    ("abrasion", "abrasion", "擦傷", "an abrasion"),
    ("contusion", "contusion", "挫傷", "a contusion or bruise"),
    ("sprain", "sprain", "扭傷", "a sprain or strain"),
    ("laceration", "laceration", "撕裂傷", "a laceration or open wound"),
    ("burn", "burn", "燒燙傷", "a burn"),
    ("concussion", "concussion", "腦震盪", "a concussion"),
    ("dental_injury", "dental injury", "牙齒損傷", "a broken or lost tooth"),
    ("dislocation", "dislocation", "脫臼", "a dislocation or a slipped disc"),
    ("ligament_tear", "torn ligament", "韌帶斷裂", "a torn ligament, tendon or cartilage"),
    ("fracture", "fracture", "骨折", "a fracture"),
    ("severe_fracture", "severe fracture", "開放或粉碎性骨折", "an open or comminuted fracture"),
    ("nerve_injury", "nerve injury", "神經損傷", "an injury to a nerve or the spinal cord"),
    ("organ_injury", "organ injury", "臟器損傷", "an injury to an internal organ"),
    ("brain_injury", "brain injury", "腦傷", "bleeding in the skull or damage to the brain"),
    ("amputation", "amputation", "截肢", "an amputation or the removal of an organ"),
    ("paralysis", "paralysis", "癱瘓", "paralysis or a vegetative state"),
    ("sense_loss", "loss of a sense", "感官喪失", "the loss of sight, hearing, smell or speech"),
    ("mental_injury", "mental injury", "精神障礙", "a mental or cognitive disorder"),
)

GRAVITY = _in_the_diagnosis(
    ("catastrophic", "catastrophic injury", "重大傷殘",
     "paralysis, a vegetative state, the loss of a limb, or the loss of sight in an eye"),
    ("total_disability", "total disability", "完全失能",
     "a vegetative state, paralysis of both legs or all limbs, or blindness in both eyes"),
)

INJURY_GRADES = {
    "laceration": 1, "concussion": 1, "dental_injury": 1, "burn": 1, "mental_injury": 1,
    "fracture": 2, "dislocation": 2, "ligament_tear": 2, "nerve_injury": 2,
    "severe_fracture": 3, "organ_injury": 3, "brain_injury": 3, "amputation": 3, "paralysis": 3, "sense_loss": 3,
    "catastrophic": 5, "total_disability": 6,
}
"""How grave each kind of injury is, for finding comparables. Grazes, bruises and sprains are 0."""
INJURY_SITES = {
    "鎖骨": "鎖骨", "肩": "肩 旋轉", "肱骨": "肱骨", "橈骨": "橈骨", "尺骨": "尺骨", "掌指": "指 掌骨", "股骨": "股骨",
    "髕骨": "髕骨", "韌帶軟骨": "韌帶 半月", "脛骨": "脛骨", "腓骨": "腓骨", "踝跟": "踝 跟骨 距骨", "蹠趾": "趾 蹠",
    "頸椎": "頸椎", "胸腰椎": "胸椎 腰椎", "肋骨": "肋骨", "牙": "牙 齒", "眼": "眼",
}
"""The bones and joints that comparables tell apart within a part of the body, with the stems of their terms."""

SEVERITY = (
    Factor("injury_description", "VARCHAR", "plaintiff", "before_ruling",
           label("diagnosis", "傷勢", "診斷 傷害 受傷情形 傷勢描述 injury"),
           "The injuries as medical terms separated by spaces, from a fixed vocabulary: no names, no court's "
           "assessment."),
    Factor("injuries", "BIGINT", "plaintiff", "before_ruling", label("injuries listed", "傷勢項數"),
           "Injuries listed in the description.", follows="injury_description"),
    Factor("fractures", "BIGINT", "plaintiff", "before_ruling", label("fractures listed", "骨折處數"),
           "Fractures listed in the description.", follows="injury_description"),
    Factor("worst_parts", "VARCHAR", "plaintiff", "before_ruling", label("parts worst hurt", "主要受傷部位"),
           "The parts of the body with the gravest injuries, such as `arm leg`.", follows="injury_description"),
    Factor("worst_sites", "VARCHAR", "plaintiff", "before_ruling", label("bones worst hurt", "主要受傷骨骼"),
           "The bones or joints with those injuries, such as `脛骨 腓骨`.", follows="injury_description"),
    *BODY_PARTS,
    *INJURY_KINDS,
    *GRAVITY,
    Factor("diagnosis_unclear", "BOOLEAN", "plaintiff", "before_ruling", label("diagnosis not understood", "傷勢不明"),
           "Whether a typed diagnosis lists something that the vocabulary lacks.", follows="injury_description"),
    Factor("operations", "BIGINT", "plaintiff", "before_ruling",
           label("operations", "手術次數", "手術 surgeries surgery"),
           "Operations undergone, as counted or dated; 1 where surgery is merely stated."),
    Factor("hospital_days", "BIGINT", "plaintiff", "before_ruling",
           label("days in hospital", "住院天數", "住院日數 住院"),
           "Days in hospital, as stated or from the dates of admission and discharge."),
    Factor("intensive_care", "BOOLEAN", "plaintiff", "before_ruling", label("intensive care", "加護病房", "icu"),
           "True where a stay in intensive care is stated.", missing="false"),
    Factor("care_months", "DOUBLE", "plaintiff", "before_ruling", label("months of care", "看護月數", "看護期間"),
           "The longest period of nursing care that is claimed or that a doctor advised."),
    Factor("off_work_months", "DOUBLE", "plaintiff", "before_ruling",
           label("months off work", "休養月數", "不能工作月數 不能工作期間 休養期間"),
           "The longest period off work that is claimed or that a doctor advised."),
    Factor("lost_capacity_percent", "DOUBLE", "plaintiff", "before_ruling",
           label("lost capacity to work", "勞動能力減損比例", "勞減比例"),
           "The lost capacity to work, as claimed, else as a hospital appraised it."),
    Factor("lasting_disability", "BOOLEAN", "plaintiff", "before_ruling",
           label("lasting disability", "永久失能", "失能"),
           "True where a permanent impairment is asserted.", missing="false"),
)

INJURY_COSTS = (
    Factor("medical_claimed_twd", "BIGINT", "plaintiff", "before_ruling",
           label("medical costs", "醫療費", "醫藥費 medical_expenses"),
           "Medical costs that this plaintiff claims."),
    Factor("care_claimed_twd", "BIGINT", "plaintiff", "before_ruling", label("nursing costs", "看護費"),
           "Nursing costs that this plaintiff claims."),
    Factor("transport_claimed_twd", "BIGINT", "plaintiff", "before_ruling", label("travel costs", "交通費"),
           "Costs of travel to treatment that this plaintiff claims."),
    Factor("lost_earnings_claimed_twd", "BIGINT", "plaintiff", "before_ruling",
           label("lost earnings", "不能工作損失", "工作損失 薪資損失"),
           "Earnings lost while off work that this plaintiff claims."),
    Factor("lost_capacity_claimed_twd", "BIGINT", "plaintiff", "before_ruling",
           label("damages for lost capacity", "勞動能力減損金額", "勞動能力減損損失"),
           "Damages for lost capacity to work that this plaintiff claims."),
)
# fmt: on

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
    (*HEADING, *SOLATIUM, *RELATIVE, *PLAINTIFF, *PROFILE, *DEFENDANT_PROFILE, *ACCIDENT, *SEVERITY, *INJURY_COSTS),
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
