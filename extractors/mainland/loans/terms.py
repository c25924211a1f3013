"""A loan's own terms: what was delivered, when it fell due, its fee clause, and what a new note rolled into it."""

from collections.abc import Iterator

from extractors.mainland.loans.advances import MORE_SUMS
from extractors.mainland.loans.patterns import AGREES, any_of, near, rule
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice

_GAP = r"[^，。；Ⓢ\n]"
_DEDUCTS = "(?:预[扣收]|先行?扣|提前扣|砍头息|预留)"
_AT_ONCE = "(?:先|提前|当场)就?"
DEDUCTED = rule(
    "deducted",
    rf"(?:{_DEDUCTS}|扣[除掉下减了去]|扣(?=[利息首当第Ⓛ])){_GAP}{{0,14}}(?P<after>Ⓢ)"
    rf"|(?P<before>Ⓢ){_GAP}{{0,12}}?(?:{_DEDUCTS}|(?<=息)[扣抽]|扣[留下])(?!{_GAP}{{0,14}}Ⓢ)|{_DEDUCTS}|扣过?利息"
    rf"|{_AT_ONCE}[把将]?(?P<kept>Ⓢ)的?利息[留拿抽收]|(?P<taken>Ⓢ)(?:[是系]|的?利息{near(3)}){_AT_ONCE}[留拿抽收]",
    "先把Ⓢ利息留下 Ⓢ利息他当场拿走 Ⓢ是提前收的利息 预留利息Ⓢ 预扣利息Ⓢ 扣掉Ⓢ 扣利息Ⓢ Ⓢ作为利息预先扣除 Ⓢ作为利息扣除 "
    "利息Ⓢ扣留 没有预扣 先行扣收Ⓢ 提前扣了Ⓢ 没扣利息",
    "Ⓢ的车被扣",
    "预先扣砍提Ⓢ当",
)
IN_ADVANCE = any_of("in_advance", "预 先 息 费")
SET_OFF = rule("set_off", r"应|已[还付支归偿]|[要请]求|工资", "应 已还 要求 工资")
DELIVERED = rule(
    "delivered",
    r"(?:(?P<really>实际|(?<![确属事其])实(?=[收付借转得])|[只仅](?=[收拿给转借交打汇进]|向被告)|到我?手"
    r"|(?<=[拿收])到的?(?=[只仅就])"
    r"|到账)[^，。；Ⓢ\n还欠息]{0,14}"
    r"|(?:交付|转[账帐入给了]|汇[款入给]|[支给]付)[^，。；Ⓢ\n还欠息费]{0,12})Ⓢ(?!的?利息)",
    "拿到的只有Ⓢ 实际交付Ⓢ 实收Ⓢ 只收到Ⓢ 仅向被告出借Ⓢ 到手Ⓢ 到账Ⓢ 交付Ⓢ 转账Ⓢ 汇给被告Ⓢ 支付借款Ⓢ",
    "实际欠Ⓢ 确实收到Ⓢ 支付利息Ⓢ 支付Ⓢ利息",
    "实只仅到交转汇支给",
)
BORROWER_PAYS = rule(
    "borrower_pays",
    r"(?<![向给至到入与付])被告(?![^，]*原告)|[向给]原告|[给向]我|还|收",
    "被告已 向原告 给我 归还 收到",
    "向被告 被告让原告",
)
_REPAY = r"(?:[归偿返]还|还[清款本钱上完]|[付结给]清|清偿|到期|届满|还(?=[，。；Ⓢ]))"
_HOW = "(?:就|一并|一次性?|全[部额]|连本带[利息]|向原告|将?本息|[将把][借款项钱]{1,2})"
DUE = rule(
    "due",
    r"(?:(?:借款|使用|还款|贷款)的?期[限间]?|借期|用期|为期|(?<![保证])期限)(?:[^，。；ⒹⓁ\n保]{0,6}(?P<length>Ⓛ)"
    r"|(?=[^，。；Ⓓ\n保]{0,5}Ⓓ))"
    r"(?:[，（]?[^，。；Ⓓ\n保]{0,5}?(?:Ⓓ起?[至到—-]+|[至到为]|(?<=[限间期]))(?P<until>Ⓓ)(?![起至到]))?"
    r"|(?:还款|到期|归还)(?:日期?|时间)[为是：定于]{0,2}(?P<named>Ⓓ)|(?:[展延]期|延[长后迟]|顺延|推迟"
    r"|宽限)[至到](?P<extended>Ⓓ)"
    rf"|(?P<by>Ⓓ)(?P<latest>[之以]?前)?{_HOW}{{0,3}}{_REPAY}|(?P<within>Ⓛ)之?[内后]?{_HOW}{{0,3}}{_REPAY}"
    r"|(?:借[用款]?|(?<=[，“定好])用)(?P<used>Ⓛ)|(?P<term>Ⓛ)为[期限]",
    "，用Ⓛ 为期Ⓛ 用期Ⓛ Ⓛ为期 Ⓓ前给清 借款期限Ⓛ 借期Ⓛ，自Ⓓ至Ⓓ 使用期限至Ⓓ 期限Ⓛ 还款期限Ⓓ 还款日期为Ⓓ 到期时间Ⓓ 展期至Ⓓ "
    "延长到Ⓓ 顺延至Ⓓ 推迟到Ⓓ 宽限至Ⓓ Ⓓ前一次性还清 "
    "Ⓓ全部归还 "
    "Ⓓ连本带息付清 Ⓓ向原告清偿 Ⓓ将本息结清 Ⓓ将借款还清 Ⓓ到期 Ⓓ届满 Ⓓ还， Ⓛ就还清 借用Ⓛ",
    "保证期限Ⓛ",
    "借使还贷期到归展延顺用为推宽ⒹⓁ",
)
OTHER_PERIOD = rule("other_period", r"[保证担]{2}期|时效|利息[于在]?$", "保证期 时效 利息于")
HAPPENED = any_of("happened", "已 仅 只 曾 但 陆续")
FEES = rule(
    "lawyers_fees",
    r"律师(?:服务|代理|花)?费|律师的(?:钱|费|开[支销])|代理费|(?:(?:实现|追[讨索偿]|主张)(?:债权|权利|借款)"
    rf"|维权){near(10)}费",
    "维权的费用 请律师的钱 律师的费用 律师的开支 律师服务费 律师代理费 请律师花费 代理费 实现债权的费用 追讨借款的费用 "
    "主张权利的费用",
    opens_with="律代实追主维",
)
UNAGREED = rule(
    "unagreed",
    rf"(?:未|没|无|不存在){near(12, '还按依')}(?:约定|条款|[写讲]|提[及到过]|说过|涉及|内容|安排)",
    "未约定 没有相关条款 没写 没提到 没说过 没有安排",
    "未按约定",
)
UNAGREED_TOO = rule("that_unagreed", rf"，{near(6)}对此{near(2)}[未没无]有?作?约定", "，借条对此没有约定")
BEARS = any_of("bears_fees", "承担 负担 赔偿 范围 包括 约定 、 由被告 由借款人 由乙方 违约方 守约方 由他 算他的")
IN_CONTRACT = any_of("in_contract", "合同 协议 借条 借据 约定 承诺 载明 写明 注明 范围 写的 写着 写了 言明 说好 讲好")
FEES_REFUSED = rule(
    "fees_refused", r"不[应同予]|依据(?![双借合协《])|公平|理应|各自|自行|自己", "不应 各自 没有依据。", "依据合同"
)
FEES_SPENT = rule("fees_spent", r"原告[^，]*(?:已支付|[支花][出费]了?律)|发票", "原告已支付 原告支出律师费 律师费发票")
ROLLED = rule(
    "rolled_interest",
    r"(?:利息[^。；Ⓢ\n]{0,8}(?P<sum>Ⓢ)|(?P<its>Ⓢ)的?利息)[^。；Ⓢ\n]{0,10}?(?:[计转并滚加算][入进到]|转[为成]"
    rf"|作为){near(4)}本金"
    rf"|(?:含|中)(?:{near(6, 'Ⓢ')}Ⓢ[、，和及])?{near(8, 'Ⓢ')}(?:利息(?P<within>Ⓢ)|(?P<being>Ⓢ){near(8, 'Ⓢ扣本')}利息)"
    rf"|本金Ⓢ[、，和及加上与]{{1,2}}{near(8, 'Ⓢ')}利息(?P<added>Ⓢ)[^。\n]{{0,30}}?(?:重新|新的|出具|合并)",
    "利息Ⓢ计入本金 Ⓢ利息转为本金 利息Ⓢ作为本金 其中本金Ⓢ、利息Ⓢ 包含Ⓢ利息 本金Ⓢ加利息Ⓢ，重新出具",
    opens_with="利含中本Ⓢ",
)
INTEREST_SUM = rule("sum_of_interest", r"利息[为共计合]{0,2}Ⓢ|Ⓢ的?利息", "利息共计Ⓢ Ⓢ利息", opens_with="利Ⓢ")
OF_A_NOTE = any_of("of_a_note", "借条 借据 欠条 结算")


def read_terms(voice: Voice) -> Iterator[Statement]:
    """A length of time stands for the due date until the loan's day is known."""
    text = voice.marked.text
    yield from _deducted(voice)
    if "Ⓢ" in text:
        yield from _delivered(voice)
    if "Ⓓ" in text or "Ⓛ" in text:
        yield from _due(voice)
    if "费" in text or "律师" in text:
        yield from _fees(voice)
    if "利息" in text:
        yield from _rolled(voice)


def _deducted(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in DEDUCTED.finditer(marked.text):
        holds, value = voice.holds(match), marked.sum(match.start(match.lastgroup or 0))
        in_advance = IN_ADVANCE.search(marked.around(match.start()))
        if holds is False:
            yield voice.says("deducted_cny", 0, match)
        elif holds and value and in_advance and not SET_OFF.search(marked.lead(match.end())):
            yield voice.says("deducted_cny", value, match)


def _delivered(voice: Voice) -> Iterator[Statement]:
    """`transferred_cny` is a sum that the plaintiff sent, which may be only a part."""
    marked = voice.marked
    for match in DELIVERED.finditer(marked.text):
        lead = marked.lead(match.end())
        if voice.side == PLAINTIFF:
            borrower_got = match["really"] and "被告" in lead and ("收" in lead or "到" in match["really"])
            lends = borrower_got or not (BORROWER_PAYS.search(lead) or AGREES.search(lead))
        else:
            lends = bool(match["really"]) and "还" not in lead and "给原告" not in lead
        if lends and voice.holds(match) and (value := marked.sum(match.end() - 1)):
            if more := MORE_SUMS.match(marked.text, match.end(), match.end() + 60):
                value += sum(marked.sum(at) or 0 for at in range(*more.span()))
            yield voice.says("delivered_cny" if match["really"] else "transferred_cny", value, match)


def _due(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in DUE.finditer(marked.text):
        lead = marked.lead(match.start())
        if not match.lastgroup or not voice.asserts(match.start()) or OTHER_PERIOD.search(lead):
            continue
        if (match["by"] or match["within"]) and not match[0].endswith(("到期", "届满")):
            agreed = (
                AGREES.search(marked.passage_to(match.end()))
                or "说" in lead
                or (match["latest"] and voice.side == PLAINTIFF)
            )
            demanded = "要求" in lead or "催" in lead
            if not agreed or demanded or HAPPENED.search(lead) or marked.text.startswith("利息", match.end()):
                continue
        day = marked.deadline(max(map(match.start, ("until", "named", "extended", "by"))))
        if value := day or marked.length(max(map(match.start, ("length", "within", "used", "term")))):
            yield voice.says("due_on", value, match)


def _fees(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in FEES.finditer(marked.text):
        start, end = marked.clause(match.start())
        clause = marked.text[start:end]
        sentence = marked.text[max(marked.text.rfind("。", max(0, start - 200), start), start - 200, 0) : end]
        doubted = FEES_REFUSED.search(clause) or UNAGREED.search(sentence[-len(clause) - 20 :])
        if UNAGREED.search(clause) or UNAGREED_TOO.match(marked.text, end):
            yield voice.says("fee_clause", False, match)
        elif BEARS.search(clause) and not FEES_SPENT.search(clause) and IN_CONTRACT.search(sentence) and not doubted:
            yield voice.says("fee_clause", True, match)


def _rolled(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in ROLLED.finditer(marked.text):
        of_a_note = match.lastgroup in ("sum", "its", "added") or OF_A_NOTE.search(marked.sentence_to(match.start()))
        value = marked.sum(match.start(str(match.lastgroup)))
        if value and of_a_note and voice.holds(match) and "扣" not in marked.around(match.end() - 1):
            yield voice.says("rolled_interest_cny", value, match)
    for match in INTEREST_SUM.finditer(marked.text) if voice.side == PLAINTIFF else ():
        if value := marked.sum(marked.text.index("Ⓢ", match.start())):
            yield voice.says("interest_owed_cny", value, match)  # rolled in, if it makes one note add up to another
