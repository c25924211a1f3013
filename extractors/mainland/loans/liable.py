"""Who besides the borrower may be liable: guarantors, with the form and period of their guarantee, and spouses."""

import re
from collections.abc import Iterator

from extractors.mainland.loans.patterns import LABEL, any_of, near, rule
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice

GUARANTEES = rule(
    "guarantees",
    r"(?P<witness>见证人|证明人|(?:在场|经手)人(?!员)|(?:中间|介绍)人(?=[^。；\n保]{0,12}签))|[担保][保证]人"
    r"|(?<![担投被])保人"
    r"|(?:(?<=由[我其])|(?<=由本人)|(?<=由被告\d))代为?[偿还清]|不足部分由"
    r"|(?:连带|一般)(?:责任)?的?[担保][保证]"
    r"|[担保][保证]责任"
    r"|(?:提供|作|做|进行|签[字名]|自愿)了?[担保][保证](?!费)|(?:(?<=[\d款务])|(?=担保：))担保(?![费物])|作保(?!证)"
    r"|[担保]保[函书]|保证(?:合同|方式)",
    "不足部分由 在场人 经手人 为该借款担保 担保：被告2 保人 由我代偿 由本人代为清偿 由被告2代还 见证人 证明人 "
    "中间人处签字 担保人 连带责任保证 一般担保 担保责任 提供担保 签字保证 被告2担保 担保书 作保 保证合同",
    opens_with="见证中介担保连一提作做进签自在代经不",
)
NO_ROLE = rule("signed_in_no_role", r"[未没]有?[表注写标]明[其是为]{0,2}$", "未表明 没有注明其为")
SECURITY = rule("security", r"[抵质]押|房[屋产]|车|股[份权]", "抵押 房屋 车辆 股权")
LENDER_GUARANTEES = rule(
    "lender_guarantees", r"原告(?:作为|为|提供)|某人\d(?:作为|提供)?$", "原告为其 某人1提供 某人1作为"
)
FOR_ANOTHER = rule("for_another", r"(?<!作)[为对就向替与](?=被告|原告)|在被告", "为被告1 向原告 在被告1", "作为被告")
FORMS = {
    "unstated": rule(
        "form_unstated",
        rf"[未没]有?(?:明确|约定|写|注明|载明){near(10)}(?:[担保][保证]的?方式|一般{near(4)}还是|连带{near(6)}还是)"
        rf"|[担保][保证]方式{near(8)}(?:未|没有|不明)",
        "未明确约定保证方式 没写是一般保证还是连带 没写是连带还是一般 保证方式未约定",
    ),
    "general": rule(
        "form_general",
        r"一般(?:责任)?[担保][保证]"
        r"|(?:(?:不能|无法|无力|不足以)(?:[偿归]还|清偿|履行|还款)|还不[上起了]|不够[还偿清])[^。；\n连]{0,24}?"
        r"(?:[担保][保证][人责]|由(?:被告\d|[我他她]|本人))",
        "不够还时由她 还不起由我 无力偿还时由本人 一般责任保证 不能偿还时由担保人 无法履行时由被告2",
    ),
    "joint": rule(
        "form_joint",
        r"连带|[不未](?:按[期时])?(?:[偿归]还|履行|还)[^。；\n]{0,12}?由(?:[担保][保证]人|被告\d|我|本人|本公司)"
        r"|不还，?我来?还",
        "连带 不还我还 不还由我 不还由本人 不还的由本公司 不按期归还的由保证人 不履行则由被告2 未还款由担保人",
    ),
}
CONCLUDES = rule(
    "concludes", r"应(?!付)|故|依法|[要请]求|认为|[未拒]|不(?![可能])", "应 依法 要求 未 不", "应付 不可撤销"
)
PROMISED = any_of("promised", "约定 载明 承诺 写明")
PERIOD = rule(
    "guarantee_period",
    rf"[担保][保证]的?期[间限]?(?![间限]?内)(?:[^。；Ⓛ\n，]{{0,30}}?(?:起，)?(?P<length>Ⓛ)|{near(12)}[至到](?P<until>Ⓓ)"
    rf"|{near(24)}(?P<repaid>[还付结]清|清偿))|[担保][保证]{near(4)}[至到]{near(10)}(?P<cleared>还清|清偿)"
    rf"|[担保][保证]责任，?直[至到]{near(16)}(?P<lasting>[还付结]清|清偿)|担?保证?[至到](?P<to>Ⓓ)"
    r"|(?<![已过])[担保][保证](?P<lasts>Ⓛ)(?![内后之的期])"
    r"|(?:到期|届满)(?:之日起|后)(?P<within>Ⓛ)内(?:承担|负)(?:连带)?[担保][保证]",
    "担保责任，直至清偿 担保至清偿 到期后Ⓛ内承担保证责任 届满之日起Ⓛ内负连带保证 保证期间自到期日起，Ⓛ 保至Ⓓ 担保Ⓛ "
    "保证期间为到期后Ⓛ 担保期限至Ⓓ 保证期间至本息还清 保证期间到清偿为止 担保至还清为止 担保责任，直至借款还清",
    "保证期间内Ⓛ",
    "担保到届",
)
PERIOD_ARGUED = any_of("period_argued", "已 超过 法定 应 依法")
SIGNED_LATER = rule(
    "guaranteed_later",
    rf"(?<![至到])Ⓓ，?{near(24, 'ⒹⓈ催借')}(?:出具|签订|补签|签字){near(10)}[担保][保证]"
    rf"|于Ⓓ{near(10, 'Ⓓ')}[担保][保证]人{near(4)}签",
    "Ⓓ，被告2出具担保书 于Ⓓ在担保人处签字",
    "至Ⓓ出具担保书",
)
BORROWS = rule(
    "borrows",
    rf"向(?:原告|我){near(8)}借|(?:作为|以)(?:共同)?借款人|(?P<named>借款人[为是系])|共同(?:借款|签[字名]|出具)",
    "向原告借款 向我借 作为共同借款人 以借款人身份 借款人为 共同借款 共同签字 共同出具",
    opens_with="向作以借共",
)
GO_BETWEEN = rule("go_between", r"(?:经|通过)被告\d+", "经被告2")
BOTH = rule(
    "both_spouses",
    r"(?:[两二]被告|被告\d[、和与及]被告\d|[二两]人|夫妇)(?:(?![系是中]|被告)[^，。；\n]){0,24}?"
    rf"(?:向(?:原告|我){near(6)}借|签[字名订]|出具|借款人|[按捺摁]了?手?印)"
    rf"|(?P<ratified>追认|补签|(?:表示|承诺|愿意){near(6)}(?:共同|一起)[偿归]?还|我们(?:俩|两口子"
    rf"|夫妻){near(4, '不没')}还(?![没未是]))"
    rf"|(?:妻|丈夫|配偶|被告2)(?:{near(10, '担保证')}，并)?{near(14, '担保证')}(?:签[字名]|落款|[按捺]了?手?印"
    r"|出具还款)",
    "两被告向原告借款 被告1、被告2共同签字 夫妻二人出具 夫妇向我借 二被告作为借款人 事后追认 补签 表示愿意共同偿还 "
    "其妻也落款 其妻按了手印 我们俩一定还 我们两口子还 我们夫妻来还 二人都按了手印 其妻也签字 被告2出具还款计划",
    "两被告系借款人 两被告托被告3出具",
    "两二被夫追补表承妻丈配愿我",
)
AS_GUARANTOR = rule("as_guarantor", rf"{near(6)}(?:担保|保证|见证)", "提供担保")
UNSIGNED = rule(
    "unsigned",
    rf"[未没无]有?(?:在{near(8)}|我的?|本人的?|被告\d的?)?(?:签|署名|追认|[按捺]手?印)"
    r"|(?:一个?人|(?<=\d)个人|只有被告\d的?|仅有被告\d的?|单独)所?(?:[签写打]|出具)|不是我签|瞒着(?:妻|丈夫|老[婆公]"
    r"|被告)",
    "瞒着妻子 瞒着丈夫 瞒着老婆 瞒着被告2 没按手印 未签字 没有追认 没有在借条上签名 没有我的签名 无本人签字 "
    "没有被告2的签字 一人签字 只有被告1的签名 仅有被告1签字 "
    "单独出具 被告1个人出具 不是我签的",
    opens_with="未没无一个只仅单不瞒",
)
WEDDING = rule(
    "wedding",
    rf"Ⓓ(?:，(?:[两二]被告|双方))?{near(10, 'Ⓓ诉提')}[结离]婚(?![后前协纠])"
    r"|[结离]婚(?:登记)?(?:日期?|时间)[为是：]Ⓓ",
    "结婚登记日期为Ⓓ 离婚时间是Ⓓ Ⓓ登记结婚 Ⓓ，两被告登记结婚 Ⓓ，双方协议离婚",
    "Ⓓ的离婚协议 Ⓓ起诉离婚",
)


def read_guarantee(voice: Voice) -> Iterator[Statement]:
    marked, text = voice.marked, voice.marked.text
    mentions = []
    for match in GUARANTEES.finditer(text):
        lead, clause = marked.lead(match.start()), marked.around(match.start())
        of_a_thing = SECURITY.search(clause) and "保证" not in match[0] and "人" not in match[0]
        if of_a_thing or LENDER_GUARANTEES.search(lead):
            continue
        if voice.side == PLAINTIFF and NO_ROLE.search(lead):
            yield voice.says("guarantee_form", "witness", match)
        if voice.holds(match) is not True and not FORMS["general"].search(clause):
            continue
        if match["witness"]:
            answers = voice.turn_at(match.start()) > voice.turns[0] and len(voice.turn_around(match.start())) < 30
            if clause.startswith("并"):  # its subject stands in the clause before
                clause = marked.around(match.start() - len(lead) - 2) + clause
            if "某人" not in clause and (voice.side != PLAINTIFF or LABEL.search(clause) or answers):
                yield voice.says("guarantee_form", "witness", match)
            continue
        mentions.append(match)
        if voice.side == PLAINTIFF:
            named = LABEL.pattern.findall(FOR_ANOTHER.pattern.split(lead)[0])
            yield voice.says("guarantors", named or LABEL.pattern.findall(text, match.end(), match.end() + 4), match)
    if mentions or (voice.side != PLAINTIFF and "保" in text):
        yield from _form(voice, mentions)
        yield from _period(voice)
    if mentions and (later := SIGNED_LATER.search(text)) and (day := marked.day(text.index("Ⓓ", later.start()))):
        yield voice.says("guaranteed_on", day, later)


def _form(voice: Voice, mentions: list[re.Match[str]]) -> Iterator[Statement]:
    """The form as it was agreed. That a guarantor ought to answer jointly is only the plaintiff's conclusion."""
    marked = voice.marked
    for form, wording in FORMS.items():
        for match in wording.finditer(marked.text):
            argued = CONCLUDES.search(marked.lead(match.start())) and not PROMISED.search(marked.lead(match.start()))
            if form != "joint" and not match[0].startswith("一般"):
                argued = voice.side != PLAINTIFF and form == "general"
            argued = argued and not match[0].endswith("还")
            if not argued and (voice.side == PLAINTIFF or form != "joint"):
                yield voice.says("guarantee_form", form, match)
                return
    if mentions and voice.side == PLAINTIFF:
        yield voice.says("guarantee_form", "unstated", mentions[0])


def _period(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in PERIOD.finditer(marked.text):
        if voice.holds(match) is False or PERIOD_ARGUED.search(marked.lead(match.end())):
            continue
        if (length := marked.length(max(map(match.start, ("length", "lasts", "within"))))) and length.months:
            yield voice.says("guarantee_months", length.months, match)
        elif day := marked.deadline(max(match.start("until"), match.start("to"))):
            yield voice.says("guarantee_ends_on", day, match)
        elif match.lastgroup in ("repaid", "cleared", "lasting"):
            yield voice.says("guarantee_until_repaid", True, match)


def read_borrowers(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in BORROWS.finditer(marked.text):
        start, end = marked.clause(match.start())
        words = marked.text[match.end() : end] if match["named"] else marked.text[start : match.start()]
        if (named := LABEL.pattern.findall(GO_BETWEEN.pattern.sub("", words))) and not voice.denies(match.start()):
            yield voice.says("borrowers", named, match)


def read_marriage(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in WEDDING.finditer(marked.text):
        if day := marked.day(marked.text.index("Ⓓ", match.start())):
            yield voice.says("married_on" if "结婚" in match[0] else "divorced_on", day, match)
    ratified = False
    for match in BOTH.finditer(marked.text):
        denied = any(negation in match[0] for negation in "未没不")
        if not denied and voice.holds(match) and not AS_GUARANTOR.match(marked.text, match.end()):
            ratified = ratified or bool(match["ratified"])
            yield voice.says("spouse_signed", True, match)
    for match in () if ratified else UNSIGNED.finditer(marked.text):
        if voice.asserts(match.start()) and not marked.text.startswith("订", match.end()):
            yield voice.says("spouse_signed", False, match)
