"""Whether a document's suit is a first-instance one on a private loan, and if not, why it is left out."""

import re

from extractors.text.rules import Rule
from warehouse.schema.records import Document

PRIVATE_LOAN = Rule("private_loan_cause", r"间借[贷款]", ["民间借贷纠纷"])
LOAN = Rule(
    "loan_cause",
    r"(?<!金融)(?<!小额)(?<!同业)(?:借[款贷]|保证|担保)(?:合同)?纠纷",
    ["借款合同纠纷", "保证合同纠纷"],
    ["金融借款合同纠纷", "小额借款合同纠纷"],
)
"""A cause under which courts also file private loans; the lender and the text decide."""
_INSTITUTION = "(?:银行|信用社|信用合作|合作联社|联社|贷款|小贷|金融|信托|典当|资产管理|融资|保险|公积金)"
LENDER = Rule(
    "financial_lender",
    rf"原告(?:(?!被告)[^\n。，,]){{0,40}}?{_INSTITUTION}",
    ["原告青河农村商业银行股份有限公司与被告"],
)
LATER_INSTANCE = Rule(
    "later_instance",
    r"上诉人|再审申请人|申请再审人|原审[原被]告|[民商][一二三四五]?[终再申]字?第?\d|[二再]审民事",
    ["上诉人（原审被告）", "（2019）浙01民终5号", "二审民事判决书"],
)
NAMED_CAUSE = Rule(
    "named_cause",
    r"案由[：:]?\n?(?P<field>[^\n，。：:]{2,20}+)(?![：:](?<!案号.))|[（(](?P<title>[^（()）\n]{2,16}纠纷)[）)]"
    r"|(?:审理|受理|[诉与])(?<!另案审理)[^\n。]{0,80}?(?P<caption>[^\n，。]{2,10}(?:纠纷|争议))[一两]?案",
    [
        "案由：民间借贷",
        "（买卖合同纠纷）",
        "公开审理尤思远、罗小禾离婚纠纷一案",
        "受理的劳动争议案",
        "甲诉乙合伙纠纷案",
    ],
    ["原告尤思远诉被告罗小禾一案", "双方因此发生纠纷\n", "另案审理的离婚纠纷一案", "案由：\n审判员：某某"],
)
LOOSE_CAUSE = Rule(
    "loose_cause",
    r"借[款贷钱]|欠[款钱]|债[权务]|^(?:合同|经济|民事)纠纷",
    ["借贷", "欠款纠纷", "债权债务纠纷", "合同纠纷"],
    ["买卖合同纠纷"],
)
"""What a party may call a suit on a loan; the text decides."""
INSTITUTION_SUES = Rule(
    "institution_sues",
    r"(?:原告|被答辩人)[\d一]?[：:]?(?:(?!被告|通过|[向从在于系是的男女诉])[^\n。，,：:\d]){0,30}?"
    rf"{_INSTITUTION}(?:[^\n。，,：:]{{0,24}}?(?:公司|[支分]行|中心|营业部|社))?(?=[\n。，,（(诉与]|$)",
    ["原告：青河农村商业银行股份有限公司，", "原告青河信用社诉被告", "被答辩人：青河银行东湖支行"],
    ["原告通过青河银行，", "原告被告同去青河银行，", "原告尤思远向青河小额贷款公司，", "原告：尤思远，青河银行职员"],
)
LENDS = Rule(
    "lends",
    r"借[款条据贷钱给了过到走的得去支\d一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]|[出所拆]借"
    r"|[向找跟问][^，。\n]{1,8}借"
    r"|月息|周转|本金[^。]{0,60}利息",
    ["借条", "借两万", "出借", "所借", "找我借", "月息八厘", "周转", "还本金并付利息"],
    ["拖欠货款", "借故拖延"],
)
OTHER_DEMAND = Rule(
    "other_demand",
    r"离婚|货款|工资|劳务|租金|工程款|医疗费|抚养|赡养|物业|彩礼|遗产",
    ["判决原被告离婚", "支付货款", "支付工资", "劳务费", "租金", "工程款", "医疗费"],
)
_CAPTION = re.compile(r"(?:纠纷|争议)(?:[一二两]?案|\n)|一案(?!件)|案由[：:][^\n，。]{2,16}(?=\n)")
_HEADING = re.compile(r"判决书\n?[^。]{0,80}")
_LOAN_WORDS = re.compile(r"借[款条据贷钱给了过]|出借|还款|欠[款条钱]")
_NAMES_A_CAUSE = re.compile(
    "借|欠|债|合[同伙]|保证|担保|[离同]居|婚|劳[动务]|责任|赔偿|权|继承|[抚赡]养|财产|得利|票据|卡"
)
_ANSWERS_A_LOAN = re.compile("诉讼时效|保证|担保|利息|本金")


def why_leave_judgment(document: Document, head: str) -> str | None:
    caption = _CAPTION.search(head)
    opening = head[: caption.end()] if caption else head[:300]
    # An editor's title over the heading looks like a caption, so the heading and the first party are read as well.
    heading = _HEADING.search(head)
    if _is_later_instance(document, opening + (heading[0] if heading else "")):
        return "not first instance"
    cause = document.cause or (opening[-30:] if caption else _cause_in_title(document))
    if PRIVATE_LOAN.search(cause):
        return None
    if cause and not LOAN.search(cause):
        return "another cause of action"
    if LENDER.search(opening):
        return "a financial institution's loan"
    if cause and not (PRIVATE_LOAN.search(document.text) or "保证" in cause):
        return "a loan not tried as private lending"
    return None if len(_LOAN_WORDS.findall(document.text)) > (2 if cause else 0) else "no loan"


def why_leave_open(document: Document, heading: str, body: str, *, is_answer: bool, continues: bool) -> str | None:
    """For a hearing, a complaint or a defence, where a bank, a quarrel or another suit may be mentioned in passing.

    Only `heading` can name the cause and the plaintiff. A document that `continues` a numbered case need name neither.
    """
    named = NAMED_CAUSE.search(heading)
    opening = heading[: named.end()] if named and named["caption"] else heading[:300]
    if _is_later_instance(document, opening):
        return "not first instance"
    cause = document.cause or (named[str(named.lastgroup)] if named else _cause_in_title(document))
    if named and named["caption"] == cause and not _NAMES_A_CAUSE.search(cause):
        cause, continues = "", False  # only the parties stand before 纠纷
    if PRIVATE_LOAN.search(cause):
        return None
    if re.search("金融|小额|同业", cause) or (cause and not (LOAN.search(cause) or LOOSE_CAUSE.search(cause))):
        return "another cause of action"
    if INSTITUTION_SUES.search(heading):
        return "a financial institution's loan"
    demand = re.search("(?:请求|要求|判令)[^。]{8,60}", body)
    if demand and not is_answer and OTHER_DEMAND.search(demand[0]) and not LENDS.search(demand[0]):
        return "another cause of action"
    answers = is_answer and _ANSWERS_A_LOAN.search(body)
    return None if LENDS.search(cause + body) or answers or (continues and not cause) else "no loan"


def _cause_in_title(document: Document) -> str:
    return document.title if document.title and "纠纷" in document.title else ""


def _is_later_instance(document: Document, opening: str) -> bool:
    appealed = LATER_INSTANCE.search(f"{opening}{document.case_number or ''}{document.title or ''}")
    return bool(appealed or (document.procedure and "一审" not in document.procedure))
