"""Who besides the borrower may be liable: guarantors, with the form and period of their guarantee, and spouses."""

import re
from collections.abc import Iterator

from extractors.mainland.loans.claims import DEFENDANT
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice
from extractors.text.rules import Rule

GUARANTEES = Rule(
    "guarantees",
    r"(?P<witness>见证人|证明人|中间人(?=[^，。；\n]{0,8}签))|担保人|保证人|(?:连带|一般)(?:责任)?的?(?:保证|担保)|(?:保证|担保)责任"
    r"|(?:提供|作|做|进行|签[字名]|自愿)了?(?:担保|保证)|(?<=\d)担保|[担保]保[函书]|保证(?:合同|方式)",
    [
        "见证人",
        "中间人处签字",
        "担保人",
        "连带责任保证",
        "一般担保",
        "担保责任",
        "提供担保",
        "签字保证",
        "被告2担保",
        "担保书",
        "保证合同",
        "保证方式",
    ],
    opens_with="见证中担保连一提作做进签自",
)
SECURITY = Rule("security", r"[抵质]押|房[屋产]|车|股[份权]", ["抵押", "房屋", "车辆", "股权"])
FORMS = {
    "unstated": Rule(
        "form_unstated",
        r"(?:未|没有?)(?:明确)?(?:约定|写明?|注明)[^，。；\n]{0,8}(?:保证|担保)的?方式|(?:保证|担保)方式[^，。；\n]{0,8}(?:未|没有|不明)",
        [
            "未明确约定保证方式",
            "没有写担保方式",
            "未注明保证方式",
            "保证方式未约定",
            "担保方式没有写",
            "保证方式约定不明",
        ],
    ),
    "general": Rule(
        "form_general",
        r"一般(?:责任)?(?:保证|担保)|(?:不能|无法|无力)(?:[偿归]还|清偿|履行|还款)[^。；\n连]{0,24}?(?:保证人|担保人|由被告\d|保证责任|担保责任)",
        [
            "一般责任保证",
            "一般担保",
            "不能偿还时由担保人",
            "无力清偿的，保证人",
            "无法履行时由被告2",
            "不能还款时承担保证责任",
            "不能还款时承担担保责任",
        ],
    ),
    "joint": Rule(
        "form_joint",
        r"连带|(?:不|未)(?:按[期时])?(?:[偿归]还|履行|还款?)[^。；\n]{0,12}?由(?:保证人|担保人)",
        ["连带", "不按期归还的由保证人", "不履行则由担保人", "未还款由担保人"],
    ),
}
CONCLUDES = Rule("concludes", r"应|故|依法|[要请]求|认为|[未不]", ["应", "依法", "要求", "未"])
PERIOD = Rule(
    "guarantee_period",
    r"(?:保证|担保)的?期[间限]?(?!内)(?:[^。；Ⓛ\n，]{0,30}?(?P<length>Ⓛ)|[^。；\n，]{0,12}?[至到](?P<until>Ⓓ)"
    r"|[^。；\n，]{0,24}?(?P<repaid>[还付结]清|清偿))|(?:保证|担保)[^，。；\n]{0,4}[至到][^，。；\n]{0,10}(?P<cleared>还清|清偿)",
    [
        "保证期间为到期后Ⓛ",
        "担保期限至Ⓓ",
        "保证期间至本息还清",
        "保证期间到清偿为止",
        "担保至还清为止",
        "保证直到全部清偿",
    ],
    ["保证期间内Ⓛ"],
)
BORROWS = Rule(
    "borrows",
    r"(?:向(?:原告|我)[^，。；\n]{0,8}借|(?:作为|以)(?:共同)?借款人|借款人[为是系]|共同(?:借款|签[字名]|出具))",
    ["向原告借款", "向我借", "作为共同借款人", "以借款人身份", "借款人为", "共同借款", "共同签字", "共同出具"],
    opens_with="向作以借共",
)
BOTH = Rule(
    "both_spouses",
    r"(?:[两二]被告|被告\d[、和与及]被告\d|夫妻[二两]人|夫妇)(?:(?![系是]|被告)[^，。；\n]){0,24}?(?:向(?:原告|我)[^，。；\n]{0,6}借|签[字名订]|出具|借款人)"
    r"|追认|(?:妻子?|丈夫|配偶|被告2)[^，。；\n担保证未没]{0,14}(?:签[字名]|补签)",
    [
        "两被告向原告借款",
        "被告1、被告2共同签字",
        "夫妻二人出具",
        "夫妇向我借",
        "二被告作为借款人",
        "事后追认",
        "其妻也签字",
        "丈夫补签",
        "配偶签名",
        "被告2在借条上签字",
    ],
    ["两被告系借款人"],
)
UNSIGNED = Rule(
    "unsigned",
    r"(?:未|没有?|无)(?:在[^，。；\n]{0,8}|我的?|本人的?|被告\d的?)?签(?:[字名]|过)|一人(?:签|出具|所签)|不是我签",
    [
        "未签字",
        "没有在借条上签名",
        "没有我的签名",
        "无本人签字",
        "没有被告2的签字",
        "没签过",
        "一人签字",
        "一人出具",
        "一人所签",
        "不是我签的",
    ],
)
WEDDING = Rule(
    "wedding",
    r"(?P<day>Ⓓ)[^，。；Ⓓ\n]{0,10}?(?P<what>结婚|离婚)(?![后前协纠])|Ⓓ，(?:[两二]被告|双方)(?:登记|协议)?[结离]婚",
    ["Ⓓ登记结婚", "Ⓓ协议离婚", "Ⓓ，两被告登记结婚", "Ⓓ，双方协议离婚"],
    ["Ⓓ的离婚协议"],
)


def read_guarantee(voice: Voice) -> Iterator[Statement]:
    marked, text = voice.marked, voice.marked.text
    if "保" not in text and "证" not in text:
        return
    mentions = []
    for match in GUARANTEES.finditer(text):
        start, end = marked.clause(match.start())
        of_a_thing = SECURITY.search(text, start, end) and "保证" not in match[0] and "人" not in match[0]
        if of_a_thing or not voice.holds(match) or re.search("原告(?:作为|为其|提供)", text[start : match.start()]):
            continue
        if match["witness"]:
            yield voice.says("guarantee_form", "witness", match)
            continue
        mentions.append(match)
        if voice.side == PLAINTIFF:
            named = DEFENDANT.pattern.findall(re.split("[为对就向](?=被告)", text[start : match.start()])[0])
            named = named or DEFENDANT.pattern.findall(text, match.end(), min(end, match.end() + 12))
            yield voice.says("guarantors", named, match)
    if not mentions and voice.side == PLAINTIFF:
        return
    yield from _form(voice, mentions)
    for match in PERIOD.finditer(text):
        if voice.holds(match) is False or re.search("已|超过|法定|应", marked.lead(match.end())):
            continue
        if (length := marked.length(match.start("length"))) and length.months:
            yield voice.says("guarantee_months", length.months, match)
        elif day := marked.day(match.start("until")):
            yield voice.says("guarantee_ends_on", day, match)
        elif match["repaid"] or match["cleared"]:
            yield voice.says("guarantee_until_repaid", True, match)


def _form(voice: Voice, mentions: list[re.Match[str]]) -> Iterator[Statement]:
    """The form as it was agreed. That a guarantor ought to answer jointly is only the plaintiff's conclusion."""
    marked = voice.marked
    for form, rule in FORMS.items():
        for match in rule.finditer(marked.text):
            lead = marked.lead(match.start())
            argued = CONCLUDES.search(lead) and not re.search(
                "约定|载明|承诺", marked.text[marked.sentence_start(match.start()) : match.start()]
            )
            if form == "unstated" or (not argued and (voice.side == PLAINTIFF or match[0].startswith("一般"))):
                yield voice.says("guarantee_form", form, match)
                return
    if mentions and voice.side == PLAINTIFF:
        yield voice.says("guarantee_form", "unstated", mentions[0])


def read_guarantee_day(voice: Voice) -> Iterator[Statement]:
    """The day of a guarantee that has a sentence of its own."""
    marked = voice.marked
    if match := GUARANTEES.search(marked.text):
        start, end = marked.sentence_start(match.start()), marked.clause(match.start())[1]
        sentence = marked.text[start:end]
        if (
            sentence.count("Ⓓ") == 1
            and "Ⓢ" not in sentence
            and re.search("签|出具", sentence)
            and not re.search("期|Ⓓ前|催", sentence)
        ):
            if day := marked.day(start + sentence.index("Ⓓ")):
                yield Statement("guaranteed_on", day, voice, start, end)


def read_borrowers(voice: Voice) -> Iterator[Statement]:
    for match in BORROWS.finditer(voice.marked.text):
        start, end = voice.marked.clause(match.start())
        span = (match.end(), end) if match[0].startswith("借款人") else (start, match.start())
        if (
            named := DEFENDANT.pattern.findall(re.sub(r"(?:经|通过)被告\d+", "", voice.marked.text[slice(*span)]))
        ) and voice.holds(match):
            yield voice.says("borrowers", named, match)


def read_marriage(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in WEDDING.finditer(marked.text):
        if (day := marked.day(match.start())) and not re.search("起诉|提出", match[0]):
            yield voice.says("married_on" if "结婚" in match[0] else "divorced_on", day, match)
    for match in UNSIGNED.finditer(marked.text):
        if voice.asserts(match.start()):
            yield voice.says("spouse_signed", False, match)
    for match in BOTH.finditer(marked.text):
        if (
            not re.search("[未没不]", match[0])
            and voice.holds(match)
            and not re.match("[^，。；]{0,6}(?:担保|保证|见证)", marked.text[match.end() : match.end() + 8])
        ):
            yield voice.says("spouse_signed", True, match)
