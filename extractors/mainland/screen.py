"""The cheap first look: is this a judgment, hearing or pleading in a first-instance private-lending case?"""

import hashlib
import re
from collections.abc import Iterator

from extractors.jurisdiction import is_taiwanese
from extractors.mainland.document.cause import why_leave_judgment, why_leave_open
from extractors.mainland.document.docket import RULING_OPENS, read_docket, signed_on
from extractors.mainland.document.papers import opens_as_defence, read_papers
from extractors.mainland.document.speakers import header_length, one_turn_a_line, role_of, split_turn
from warehouse.schema.ids import UNNUMBERED
from warehouse.schema.records import Document, Kind, Screening

_KEPT = "first-instance private lending"
_OPENING_CHARACTERS = 4000
_HEADING_CHARACTERS = 1500
_TITLE_CHARACTERS = 100
_HEADER_LINES = 80

_OTHER_DOCUMENT = re.compile(r"裁定书|调解书|通知书|决定书|支付令|[刑行][事政](?:附带民事)?判决书|公诉机关")
_HEARING_TITLE = re.compile(r"(?:庭审|开庭|审理|法庭|审判)(?:笔录|记录)")
_COMPLAINT_TITLE = re.compile(r"(?:民事)?[起事]诉[状书]")
_NOT_A_COMPLAINT = re.compile(r"上诉状|裁定书|申请书")
_COMPLAINT_CLOSE = re.compile(r"具状人|起诉人|此\s*致")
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
    header = _before_parties(head)
    kind = _kind(document, header, lines, has_ruling=bool(ruling))
    if kind == "cn_complaint":
        return _screen_papers(document)
    if kind == "cn_hearing":
        length = header_length(lines)
        header = "\n".join(lines[:length])
        # The parties also speak of other suits; only the header and the judge name this one.
        head = "\n".join([header, *_judges_opening(lines[length:])])
    case_id, court = read_docket(document, header)
    decided_on = None
    if kind != "cn_hearing":
        decided_on = document.decided_on or (signed_on(text, ruling.end()) if ruling else None)
    if kind is None and titled:
        reason_to_leave: str | None = "a hearing whose turns cannot be told apart: put each on a line, as 审：…"
    elif kind is None:
        reason_to_leave = "not a judgment, hearing or complaint"
    elif kind == "cn_hearing":
        reason_to_leave = why_leave_open(document, head, text, is_answer=False, continues=case_id is not None)
    else:
        reason_to_leave = why_leave_judgment(document, head)
    return Screening(None if reason_to_leave else kind, reason_to_leave or _KEPT, case_id, court, decided_on)


def docket_of(document: Document, kind: Kind) -> Screening:
    """The screening of a document that is known to be kept. A judgment's needs only its heading and its date."""
    ruling = RULING_OPENS.search(document.text) if kind == "cn_judgment" else None
    if not ruling:
        return screen(document)
    case_id, court = read_docket(document, _before_parties(_without_spaces(document.text[:_HEADING_CHARACTERS])))
    return Screening(kind, _KEPT, case_id, court, document.decided_on or signed_on(document.text, ruling.end()))


def _before_parties(head: str) -> str:
    party = _FIRST_PARTY.search(head, 0, _HEADING_CHARACTERS)
    return head[: party.start()] if party else head[:200]


def _judges_opening(lines: list[str]) -> Iterator[str]:
    """What the judge says before the plaintiff demands anything."""
    for line in lines:
        role = role_of(split_turn(line)[0])
        if role == "judge":
            yield line
        elif role == "plaintiff" and re.search("判令|[归偿返]还|支付", line):
            return


def _screen_papers(document: Document) -> Screening:
    papers = read_papers(document.text)
    paper = next((each for each in papers if not each.is_defence), papers[0])
    titles = [each.caption if each.is_defence else _FIRST_PARTY.split(each.heading)[0] for each in (paper, *papers)]
    case_id, court = read_docket(document, "\n".join([*_CASE_NUMBER_LINE.findall(document.text), *titles]))
    answers = paper.is_defence
    if reason := why_leave_open(document, paper.caption, paper.body, is_answer=answers, continues=answers):
        return Screening(None, reason, case_id, court)
    kind = "cn_defence" if answers else "cn_complaint"
    return Screening(kind, _KEPT, case_id or _bucket(paper.plaintiffs), document.court or paper.court or court)


def _bucket(plaintiffs: list[str]) -> str | None:
    """Brings a plaintiff's unnumbered papers together. It is stored, so it is too short to tell whose they are."""
    return UNNUMBERED + hashlib.sha256(min(plaintiffs).encode()).hexdigest()[:3] if plaintiffs else None


def _without_spaces(text: str) -> str:
    return "\n".join(["".join(line.split()) for line in text.split("\n")]).strip()


def _kind(document: Document, header: str, lines: list[str], *, has_ruling: bool) -> Kind | None:
    """cn_complaint stands for any file of complaints and defences."""
    if document.form == "turns":
        return "cn_hearing"
    if "判决书" not in header:
        if not has_ruling and (opens_as_defence(document.text) or _COMPLAINT_TITLE.match(header)):
            return "cn_complaint"
        spoken = [role_of(split_turn(line)[0]) for line in lines[header_length(lines) :]]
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
