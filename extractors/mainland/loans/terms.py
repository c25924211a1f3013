"""A loan's own terms: what was delivered, when it fell due, its rates, and what a new note rolled into it."""

import re
from collections.abc import Iterator

from extractors.mainland.loans.figures import Length
from extractors.mainland.loans.rates import Rate
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice
from extractors.text.rules import Rule

_GAP = r"[^，。；Ⓢ\n]"
DEDUCTED = Rule(
    "deducted",
    rf"(?:预扣|预?先扣|扣[除掉下减了去]|砍头息){_GAP}{{0,14}}(?P<after>Ⓢ)|(?P<before>Ⓢ)(?:作为|[是系为])?{_GAP}{{0,8}}?(?:预扣|预?先扣|砍头息)(?!{_GAP}{{0,14}}Ⓢ)"
    r"|预扣|预?先扣|砍头息",
    [
        "预扣利息Ⓢ",
        "预先扣除Ⓢ",
        "扣掉Ⓢ",
        "砍头息Ⓢ",
        "Ⓢ作为利息预先扣除",
        "Ⓢ系预扣的利息",
        "Ⓢ是砍头息",
        "没有预扣",
        "先扣利息",
        "没有砍头息",
    ],
    opens_with="预先扣砍Ⓢ",
)
DELIVERED = Rule(
    "delivered",
    rf"(?:(?P<really>实际|(?<![确属事其])实(?=[收付借])|[只仅](?=[收拿给转借交])|到手)(?:(?![还欠息]){_GAP}){{0,14}}"
    rf"|(?:交付|转[账帐]|汇[款入给]|转[入给]|支付|给付)(?:(?![还欠息费]){_GAP}){{0,12}})Ⓢ(?!的?利息)",
    ["实际交付Ⓢ", "实收Ⓢ", "只收到Ⓢ", "到手Ⓢ", "交付Ⓢ", "转账Ⓢ", "汇给被告Ⓢ", "转入Ⓢ", "支付借款Ⓢ", "给付Ⓢ"],
    ["实际欠Ⓢ", "确实收到Ⓢ", "支付利息Ⓢ", "支付Ⓢ利息"],
    opens_with="实只仅到交转汇支给",
)
BORROWER_PAYS = Rule(
    "borrower_pays",
    r"(?<![向给至到入与])被告(?!.*原告[^，]*(?:交付|转|汇|支付))|[向给]原告|[偿归]还|扣",
    ["被告已", "向原告", "归还", "扣除"],
    ["向被告", "被告让原告转", "被告让原告汇", "被告让原告交付", "被告让原告支付"],
)
_REPAY = r"(?:[归偿返]还|还[清款本钱]|[付结]清|清偿|到期|届满|还(?=[，。；]))"
DUE = Rule(
    "due",
    rf"(?:(?:借款|使用|还款|贷款)期[限间]?|借期|(?<![保证])期限)(?:[^，。；ⒹⓁ\n保]{{0,6}}(?P<length>Ⓛ)|(?=[^，。；Ⓓ\n保]{{0,5}}Ⓓ))"
    rf"(?:[，（]?[^，。；Ⓓ\n保]{{0,5}}?(?:Ⓓ起?[至到—-]+|[至到为]|(?<=[限间期]))(?P<until>Ⓓ)(?![起至到]))?"
    rf"|(?:还款|到期|归还)(?:日期?|时间)[为是：定于]{{0,2}}(?P<named>Ⓓ)"
    rf"|(?P<by>Ⓓ)(?P<latest>[之以]?前)?(?:一次性?|全部|连本带[利息]|向原告|将?本息|将?借款){{0,3}}{_REPAY}"
    rf"|(?P<within>Ⓛ)之?[内后](?:一次性?|全部)?{_REPAY}|借[用款](?P<used>Ⓛ)",
    [
        *(
            "借款期限Ⓛ",
            "借期Ⓛ，自Ⓓ至Ⓓ",
            "使用期限至Ⓓ",
            "还款期限为Ⓓ",
            "期限Ⓛ",
            "还款期限Ⓓ",
            "还款日期为Ⓓ",
            "到期时间Ⓓ",
            "Ⓓ前一次性还清",
        ),
        *(
            "Ⓓ全部归还",
            "Ⓓ连本带息付清",
            "Ⓓ向原告清偿",
            "Ⓓ将本息结清",
            "Ⓓ将借款还清",
            "Ⓓ到期",
            "Ⓓ还，",
            "Ⓛ内一次还清",
            "Ⓛ后全部归还",
            "借用Ⓛ",
        ),
    ],
    ["保证期限Ⓛ", "期限自Ⓓ起"[:2]],
    opens_with="借使还贷期到归ⒹⓁ",
)
AGREES = Rule(
    "agrees",
    r"约定|承诺|载明|写明|注明|言明|答应|保证[于在Ⓓ]|定于|说好|商定|应[于在当]|内容",
    ["约定", "保证于", "应于"],
)
NO_INTEREST = Rule(
    "no_interest",
    r"(?P<unclear>利[息率][^，。；\n]{0,4}约定[^，。；\n]{0,2}不明)"
    r"|(?:未|没有?|无)(?:书面|明确|作|有)?(?:约定|说|讲|写|谈)过?(?:(?!逾期)[^，。；\n]){0,8}?利[息率](?![的支付给]{1,3}[时方])|无息|不[计收要算]取?利?息|(?:没有|无)利息(?![支付])"
    r"|利息(?:未|没有)作?约定|没有关于利息的约定",
    [
        "利息约定不明",
        "未约定利息",
        "没有书面约定还款期限和利率",
        "未明确约定利息",
        "未作约定利息",
        "没有有约定利息",
        "没说过利息",
        "无息借款",
        "不计利息",
        "没有利息",
        "无利息",
        "利息未作约定",
        "没有关于利息的约定",
    ],
    ["未约定逾期利息", "未约定利息的支付时间", "没有利息支付的证据"],
    opens_with="利未没无不",
)
LATE = Rule(
    "late",
    r"逾期|到期(?:未|不)|(?:未|不能?)按[期时约]|违约|超期|罚息",
    ["逾期", "到期未还", "到期不还", "未按期", "不能按时", "违约", "超期", "罚息"],
)
PENALTY = Rule("penalty", "违约金|滞纳金", ["违约金"])
ARGUED = Rule(
    "rate_argued",
    r"主张|[要请]求|同意|愿意?|认为|超[过出]|高于|上限|法定|法律|调整|[应只]按|暂[计算]|折合|起诉",
    ["主张", "要求", "愿意", "超过", "应按", "暂计"],
)
SUM_AS_TERM = Rule(
    "sum_as_term",
    r"(?:(?P<monthly>每个?月|月)(?:支?付|给)?的?利?息|利息[为是]?(?P<month>每个?月)|(?P<yearly>每?年)利?息|(?:违约金|滞纳金))[为是]?(?:人民币)?Ⓢ|Ⓢ的?违约金",
    ["每月支付利息Ⓢ", "每月给利息Ⓢ", "月息Ⓢ", "利息为每月Ⓢ", "年息Ⓢ", "违约金人民币Ⓢ", "滞纳金Ⓢ", "Ⓢ违约金"],
    opens_with="每月利年违滞Ⓢ",
)
FEES = Rule(
    "fees",
    r"律师(?:服务|代理)?费|代理费|实现债权[^，。；\n]{0,8}费",
    ["律师费", "律师服务费", "律师代理费", "代理费", "实现债权的费用"],
    opens_with="律代实",
)
UNAGREED = Rule(
    "unagreed",
    r"(?:未|没有?|无|不存在)[^，。；\n]{0,12}(?:约定|条款|写|提)",
    ["未约定", "没有相关条款", "没写", "未提及", "不存在约定", "无约定"],
)
ROLLED = Rule(
    "rolled_interest",
    r"利息[^。；Ⓢ\n]{0,8}(?P<sum>Ⓢ)[^。；Ⓢ\n]{0,10}?(?:[计转并滚加算]入|转为|作为)[^，。；\n]{0,4}本金"
    r"|(?:包?含|其中)(?:[^，。；Ⓢ\n]{0,6}Ⓢ[、，和及])?[^，。；Ⓢ\n]{0,6}?(?:利息(?P<within>Ⓢ)|(?P<being>Ⓢ)[是系为]?[^，。；Ⓢ\n扣]{0,4}利息)"
    r"|本金Ⓢ[、，和及加上]{1,2}[^，。；Ⓢ\n]{0,6}利息(?P<added>Ⓢ)[^。\n]{0,30}?(?:重新|新的|出具|合并)",
    [
        "利息Ⓢ计入本金",
        "利息Ⓢ转为本金",
        "利息Ⓢ作为本金",
        "其中本金Ⓢ、利息Ⓢ",
        "包含Ⓢ利息",
        "本金Ⓢ加利息Ⓢ，重新出具",
        "本金Ⓢ及利息Ⓢ写入新的借条",
        "本金Ⓢ及利息Ⓢ出具借条",
        "本金Ⓢ及利息Ⓢ合并",
    ],
    opens_with="利包含其本",
)


def read_terms(voice: Voice) -> Iterator[Statement]:
    """A length stands for the due date, and a share or a monthly sum for a rate, until the loan is known."""
    if text := voice.marked.text:
        yield from _delivery(voice)
        yield from _due(voice)
        yield from _interest(voice)
        if "费" in text:
            yield from _fees(voice)
        if "利息" in text and "Ⓢ" in text:
            yield from _rolled(voice)


def _sentence(voice: Voice, at: int) -> str:
    return voice.marked.text[voice.marked.sentence_start(at) : at]


def _delivery(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in DEDUCTED.finditer(marked.text) if "扣" in marked.text or "砍" in marked.text else ():
        holds, value = voice.holds(match), marked.sum(match.start(match.lastgroup or 0))
        in_advance = re.search("预|先|砍头|息|费", marked.text[slice(*marked.clause(match.start()))])
        if holds is False:
            yield voice.says("deducted_cny", 0, match)
        elif holds and value and in_advance and not re.search("应|已[还付支归偿]|[要请]求", marked.lead(match.end())):
            yield voice.says("deducted_cny", value, match)
    for match in DELIVERED.finditer(marked.text):
        lead = marked.lead(match.end())
        if match["really"]:
            lends = voice.side != PLAINTIFF or not re.search("[只仅]收|原告[^，被]*收到", lead)
        else:
            lends = voice.side == PLAINTIFF and not BORROWER_PAYS.search(lead) and not AGREES.search(lead)
        if lends and "还" not in lead and voice.holds(match) and (value := marked.sum(match.end() - 1)):
            yield voice.says("delivered_cny" if match["really"] else "transferred_cny", value, match)


def _due(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in DUE.finditer(marked.text):
        if (
            not match.lastgroup
            or not voice.asserts(match.start())
            or re.search("保证期|担保期|利息$", marked.lead(match.start()))
        ):
            continue
        if match["by"]:
            falls_due = match[0].endswith(("到期", "届满"))
            agreed = AGREES.search(_sentence(voice, match.end())) and not re.search(
                "已|仅|只|曾|后|但", marked.lead(match.start())
            )
            if not (falls_due or agreed or (match["latest"] and "已" not in marked.lead(match.start()))):
                continue
            if marked.text.startswith(("利息", "的利息"), match.end()):
                continue
        at = next(match.start(name) for name in ("until", "named", "by", "length", "within", "used") if match[name])
        length: Length | None = marked.length(max(map(match.start, ("length", "within", "used"))))
        if value := marked.day(at) or length:
            yield voice.says("due_on", value, match)


def _interest(voice: Voice) -> Iterator[Statement]:
    marked, text = voice.marked, voice.marked.text
    for match in NO_INTEREST.finditer(text):
        if voice.holds(match):
            yield voice.says("interest_agreed", "unclear" if match["unclear"] else "none", match)
    for at, rate in marked.figures.items():
        if not isinstance(rate, Rate):
            continue
        start, end = marked.clause(at)
        sentence, clause = _sentence(voice, at), text[start:end]
        agreed = AGREES.search(sentence)
        if ARGUED.search(text, start, at) or (not agreed and (rate.multiple or ARGUED.search(sentence))):
            continue
        if not agreed and not voice.asserts(at):
            continue
        if re.search("(?:未|没有?|不是|并非)[^，但]{0,8}$", text[start:at]) and not LATE.search(text, start, at):
            continue
        previous = sentence.rfind("Ⓡ") + 1
        if previous and re.fullmatch("[，（]?(?:即|折)[^，]{0,8}", sentence[previous:]):
            continue
        kind = (
            "penalty_rate" if PENALTY.search(clause) else "overdue_rate" if LATE.search(sentence, previous) else "rate"
        )
        if rate.once_pct:
            yield Statement("penalty_cny", rate, voice, at, at + 1)
        elif rate.annual_pct or kind != "penalty_rate":
            yield Statement(
                f"{kind}_{'pct' if rate.annual_pct else 'multiple'}",
                rate.annual_pct or rate.multiple,
                voice,
                at,
                at + 1,
            )
        if kind == "rate" and not rate.once_pct:
            yield Statement("interest_agreed", "oral" if "口头" in sentence else "written", voice, at, at + 1)
    for match in SUM_AS_TERM.finditer(text) if "Ⓢ" in text else ():
        sentence, value = _sentence(voice, match.start()), marked.sum(text.index("Ⓢ", match.start()))
        if value and AGREES.search(sentence) and not re.search("每[日天]|Ⓛ的?$|首|当$", marked.lead(match.start())):
            if not match.lastgroup:
                yield voice.says("penalty_cny", value, match)
            elif not LATE.search(sentence):
                yield voice.says("yearly_interest_cny", value * (1 if match["yearly"] else 12), match)
                yield voice.says("interest_agreed", "oral" if "口头" in sentence else "written", match)


def _fees(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in FEES.finditer(marked.text):
        start, end = marked.clause(match.start())
        clause = marked.text[start:end]
        sentence = marked.text[max(marked.text.rfind("。", max(0, start - 200), start), start - 200, 0) : end]
        if UNAGREED.search(clause) and not LATE.search(clause):
            yield voice.says("fee_clause", False, match)
        elif re.search("承担|负担|赔偿|范围|包括|约定", clause) or "、" in clause:
            if (AGREES.search(sentence) or "范围" in sentence) and not re.search("不[应同予]|各自|自行", clause):
                yield voice.says("fee_clause", not UNAGREED.search(sentence) or bool(LATE.search(sentence)), match)


def _rolled(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in ROLLED.finditer(marked.text):
        of_a_note = match["sum"] or match["added"] or re.search("借条|借据|欠条|结算", _sentence(voice, match.start()))
        value = marked.sum(match.start(str(match.lastgroup)))
        if (
            value
            and of_a_note
            and voice.holds(match)
            and "扣" not in marked.text[slice(*marked.clause(match.end() - 1))]
        ):
            yield voice.says("rolled_interest_cny", value, match)
