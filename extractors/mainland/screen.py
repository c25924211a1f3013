"""The cheap first look: is this a judgment, hearing or complaint in a first-instance private-lending case?"""

import re

from extractors.jurisdiction import is_taiwanese
from extractors.mainland.document.docket import read_docket, signed_on
from extractors.mainland.document.speakers import header_length, one_turn_a_line, role_of, split_turn
from extractors.text.rules import Rule
from warehouse.schema.records import Document, Kind, Screening

_OPENING_CHARACTERS = 4000
_TITLE_CHARACTERS = 100
_HEADER_LINES = 80

RULING_OPENS = Rule(
    "ruling_opens",
    r"判(?:\s*决\s*如\s*下|决(?<=如下判决)|决[：:](?:(?<=[定条席院][，,]判决.)|(?<=[定条席]判决.))|决(?:主文|结果)(?<=\n....)[：:]?\s*\n)",
    ["之规定，判决如下：", "的规定，缺席判决：", "作出如下判决"],
)
PRIVATE_LOAN = Rule("private_loan_cause", r"间借[贷款]", ["民间借贷纠纷"])
LOAN = Rule(
    "loan_cause",
    r"(?<!金融)(?<!小额)(?<!同业)(?:借[款贷]|保证|担保)(?:合同)?纠纷",
    ["借款合同纠纷", "保证合同纠纷"],
    ["金融借款合同纠纷", "小额借款合同纠纷"],
)
"""A cause under which courts also file private loans; the lender and the text decide."""
LENDER = Rule(
    "financial_lender",
    r"原告(?:(?!被告)[^\n。，,]){0,40}?(?:银行|信用社|信用合作|合作联社|联社|贷款|小贷|金融|信托|典当|资产管理|融资|保险|公积金)",
    ["原告青河农村商业银行股份有限公司与被告"],
)
LATER_INSTANCE = Rule(
    "later_instance",
    r"上诉人|再审申请人|申请再审人|原审[原被]告|[民商][一二三四五]?[终再申]字?第?\d|[二再]审民事",
    ["上诉人（原审被告）", "（2019）浙01民终5号", "二审民事判决书"],
)
_OTHER_DOCUMENT = re.compile(r"裁定书|调解书|通知书|决定书|支付令|[刑行][事政](?:附带民事)?判决书|公诉机关")
_HEARING_TITLE = re.compile(r"(?:庭审|开庭|审理|法庭|审判)(?:笔录|记录)")
_COMPLAINT_TITLE = re.compile(r"[起事]诉[状书]")
_NOT_A_COMPLAINT = re.compile(r"答辩状|上诉状|裁定书|申请书")
_COMPLAINT_CLOSE = re.compile(r"具状人|起诉人|此\s*致")
_CAPTION = re.compile(r"(?:纠纷|争议)(?:[一二两]?案|\n)|一案(?!件)|案由[：:][^\n，。]{2,16}(?=\n)")
_LOAN_WORDS = re.compile(r"借[款条据贷钱给了过]|出借|还款|欠[款条钱]")
_FIRST_PARTY = re.compile(r"原\s*告|本院")
_CASE_NUMBER_LINE = re.compile(r"^[^\S\n]*案[^\S\n]*号.*", re.MULTILINE)


def screen_if_mainland(document: Document) -> Screening | None:
    return None if is_taiwanese(document) else screen(document)


def screen(document: Document) -> Screening:
    if document.form == "msjudge":
        return Screening("cn_msjudge", "record of the MSJudge release")
    text = document.text
    head = _without_spaces(text[:_OPENING_CHARACTERS])
    ruling = RULING_OPENS.search(text)
    titled = _HEARING_TITLE.search(head[:_TITLE_CHARACTERS] + document.file_name)
    if titled or document.form == "turns" or not (ruling or _OTHER_DOCUMENT.search(head, 0, _TITLE_CHARACTERS)):
        head = _without_spaces(one_turn_a_line(text[:_OPENING_CHARACTERS]))
    lines = head.split("\n", _HEADER_LINES)[:_HEADER_LINES]
    party = _FIRST_PARTY.search(head)
    header = head[: party.start()] if party else head[:200]
    kind = _kind(document, header, lines, has_ruling=bool(ruling))
    if kind == "cn_hearing":
        length = header_length(lines)
        header = "\n".join(lines[:length])
        # The parties also speak of other suits; only the header and the judge name this one.
        head = "\n".join([header, *(line for line in lines[length:] if role_of(split_turn(line)[0]) == "judge")])
    elif kind == "cn_complaint":
        header = "\n".join([header, *_CASE_NUMBER_LINE.findall(text)])
    case_id, court = read_docket(document, header)
    decided_on = None
    if kind not in ("cn_hearing", "cn_complaint"):
        decided_on = document.decided_on or (signed_on(text, ruling.end()) if ruling else None)
    if kind is None and titled:
        reason_to_leave: str | None = "a hearing whose turns cannot be told apart: put each on a line, as 审：…"
    elif kind is None:
        reason_to_leave = "not a judgment, hearing or complaint"
    else:
        reason_to_leave = _reason_to_leave(document, head, kind, numbered=case_id is not None)
    reason = reason_to_leave or "first-instance private lending"
    return Screening(None if reason_to_leave else kind, reason, case_id, court, decided_on)


def _without_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]+", "", text).strip()


def _kind(document: Document, header: str, lines: list[str], *, has_ruling: bool) -> Kind | None:
    if document.form == "turns":
        return "cn_hearing"
    if "判决书" not in header:
        roles = [role_of(split_turn(line)[0]) for line in lines]
        spoken = roles[header_length(lines) :]
        titled = _HEARING_TITLE.search(header + document.file_name)
        if "judge" in spoken and len(set(spoken) - {None}) > 1 and (titled or not has_ruling or _party_replies(spoken)):
            return "cn_hearing"
        closes_as_complaint = not has_ruling and _COMPLAINT_CLOSE.search(document.text) and "诉讼请求" in document.text
        if closes_as_complaint or (not has_ruling and _COMPLAINT_TITLE.search(header[:60])):
            return None if _NOT_A_COMPLAINT.search(header) or "裁定如下" in document.text else "cn_complaint"
    return "cn_judgment" if has_ruling and not _OTHER_DOCUMENT.search(header[:200] + (document.title or "")) else None


def _party_replies(roles: list[str | None]) -> bool:
    """Whether a party speaks after the judge: in a judgment, only the signatures look like a judge's turns."""
    return bool({"plaintiff", "defendant"} & set(roles[roles.index("judge") :]))


def _reason_to_leave(document: Document, head: str, kind: Kind, *, numbered: bool) -> str | None:
    """Why the document is out of scope. A later hearing of a numbered case need not say what it is about."""
    caption = _CAPTION.search(head)
    opening = head[: caption.end()] if caption else head[:300]
    appealed = LATER_INSTANCE.search(f"{opening}{document.case_number or ''}{document.title or ''}")
    if appealed or (document.procedure and "一审" not in document.procedure):
        return "not first instance"
    cause = document.cause or (opening[-30:] if caption else document.title if "纠纷" in (document.title or "") else "")
    if cause and PRIVATE_LOAN.search(cause):
        return None
    if cause and not LOAN.search(cause):
        return "another cause of action"
    if LENDER.search(opening):
        return "a financial institution's loan"
    if kind == "cn_judgment" and cause and not (PRIVATE_LOAN.search(document.text) or "保证" in cause):
        return "a loan not tried as private lending"
    continues = kind == "cn_hearing" and numbered and not cause
    return None if continues or len(_LOAN_WORDS.findall(document.text)) > (2 if cause else 0) else "no loan"
