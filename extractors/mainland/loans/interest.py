"""The interest and the penalty that a side says were agreed."""

from collections.abc import Iterator

from extractors.mainland.loans.patterns import AGREES, any_of, near, rule
from extractors.mainland.loans.voices import Statement, Voice
from extractors.mainland.rates import Rate

NO_INTEREST = rule(
    "no_interest",
    rf"(?P<unclear>利[息率]{near(4)}约定{near(2)}不明|(?:未|没有?)(?:明确|(?:约定|写)具体的?)利[息率]"
    r"|利息，[没未]有?[说讲写](?:具体|多少|清))"
    r"|[未没无]有?(?:书面|明确|作|[跟和与向](?:被告\d?|[他她]))?(?:约定|说|讲|写|谈|载明"
    rf"|提(?![供交出])|要){near(10, '逾求')}利[息率](?![的支付给]{{1,3}}[时方])"
    r"|利息只字未提|[无免]息|不[计收要算]取?利?息|(?:没有?|无)利息(?![支付])"
    r"|利息(?:方面|当时|双方){0,2}[均也]?(?:未|没有?)(?:(?:作|进行|任何)?约定|[讲说谈写提](?![供交]))"
    rf"|[未没]有?(?:[就对]|关于){near(4, '逾')}利息{near(6)}约定",
    "利息约定不明 未明确利率 没有约定具体利率 没写具体利率 未约定利息 没有书面约定期限和利率 未明确约定利息 "
    "未作约定利息 对利息只字未提 没提过利息 无息借款 不计利息 "
    "给点利息，没说具体 利息，没讲多少 利息，没写清 没跟被告谈利息 没和他提利息 利息方面没有任何约定 没要利息 "
    "利息当时没讲 利息双方没谈 没有利息 无利息 利息均未作约定 利息也没有进行约定 没有关于利息的约定 未就利息作出约定",
    "未约定逾期利息 未约定利息的支付时间 没有利息支付的证据",
    "利未没无免不",
)
LATE = rule(
    "late",
    r"(?<![卡贷])逾期|到期[未不后]|[未不]能?按[期时约]|[如若][未不]|否则|违约|超期|超过(?:借款|还款)?期限|过期|迟延"
    r"|延迟|[未不][归偿]?还[则的就]|罚息",
    "逾期 到期未还 未按期 如不还 超过借款期限 超过还款期限 过期 未归还则 迟延 延迟",
)
PENALTY = any_of("penalty", "违约金 滞纳金")
CALLED = any_of("rate_called", "违约金 滞纳金 利息")
ARGUED = rule(
    "rate_argued",
    r"主张|[要请]求|同意|愿|认为|超[过出](?!.{0,2}期)|高于|上限|法定|法律|调整|[应只][当该]?按|暂[计算]|起诉(?!称)"
    r"|诉讼中|变更",
    "主张 要求 超过 应按 暂计 起诉",
    "起诉称",
)
SIGNED = rule("contract_signed", rf"(?:签[订署]|订立){near(6)}(?:合同|协议)", "签署借款协议 订立合同")
NOT_THE_LOANS = any_of("not_the_loans_rate", "管理费 服务费 向银行 银行贷款的")
OF_INTEREST = any_of("of_interest", "利 息 按 违约金 滞纳金 月 年 日 天")
DENIED = rule("rate_denied", r"(?:未|没|不是|并非)[^，但]{0,8}$", "未约定月息")
RESTATES = rule("restates_rate", r"[，（]?(?:即|折|相当)[^，]{0,8}$", "（即年利率")
SUM_AS_TERM = rule(
    "sum_as_term",
    r"(?:(?P<monthly>月[支给]?付?的?利?息|利息[为是]?每个?月)|(?P<yearly>年的?利?息)|违约金|滞纳金)[为是]?(?:人民币)?Ⓢ"
    r"|Ⓢ的?违约金|(?P<each_month>每个?月)[给付支]{0,2}Ⓢ的?利息|(?P<length>Ⓛ)的?利息[为是]Ⓢ",
    "Ⓛ的利息是Ⓢ 每个月给Ⓢ利息 每月支付利息Ⓢ 利息为每月Ⓢ 年息Ⓢ 违约金人民币Ⓢ 滞纳金Ⓢ Ⓢ违约金",
    opens_with="月利年违滞Ⓢ每Ⓛ",
)
PER_SUM = rule(
    "interest_per_sum",
    r"每(?:万元?|(?P<base>Ⓢ))每?个?月(?:[付给]?利?息|付|给)?为?Ⓢ",
    "每万元每月付息Ⓢ 每Ⓢ月利息Ⓢ 每万每月付Ⓢ 每万每月给Ⓢ",
)
RAISED = rule("overdue_rate_raised", r"逾期[^。；\n]{0,30}?(?:上浮|加[收罚]息?)Ⓡ", "逾期利率上浮Ⓡ 逾期加收Ⓡ")
NOT_A_TERM = rule("sum_not_a_term", r"每[日天]|[首当]$|扣|每万", "每日 首 扣 每万")


def read_interest(voice: Voice) -> Iterator[Statement]:
    """A share of the loan, `yearly_interest_cny` and `overdue_rise_pct` become terms once the loan is known."""
    marked = voice.marked
    for match in NO_INTEREST.finditer(marked.text):
        if voice.holds(match):
            yield voice.says("interest_agreed", "unclear" if match["unclear"] else "none", match)
    for at, rate in marked.figures.items():
        if isinstance(rate, Rate) and not rate.raised_pct:
            yield from _agreed(voice, at, rate)
    if (raised := RAISED.search(marked.text)) and (rise := marked.rate(raised.end() - 1)) and rise.raised_pct:
        yield voice.says("overdue_rise_pct", rise.raised_pct, raised)
    if "Ⓢ" in marked.text:
        yield from _as_sums(voice)


def _as_sums(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in PER_SUM.finditer(marked.text):
        base, monthly = marked.sum(match.start("base")), marked.sum(match.end() - 1)
        base = base if match["base"] else 10_000
        if monthly and base and monthly < base / 5 and "息" in marked.around(match.start()) and voice.holds(match):
            yield voice.says("rate_pct", round(monthly * 1200 / base, 4), match)
            yield voice.says("interest_agreed", _form(marked.sentence_to(match.start())), match)
    for match in SUM_AS_TERM.finditer(marked.text):
        sentence, value = marked.sentence_to(match.start()), marked.sum(marked.text.index("Ⓢ", match.start()))
        if value and AGREES.search(sentence) and not NOT_A_TERM.search(marked.lead(match.start())):
            if not match.lastgroup:
                yield voice.says("penalty_cny", value, match)
            elif not LATE.search(sentence):
                length = marked.length(match.start("length"))
                months = length.months if length else 12 if match["yearly"] else 1
                if months:
                    yield voice.says("yearly_interest_cny", value * 12 / months, match)
                yield voice.says("interest_agreed", _form(sentence), match)


def _form(sentence: str) -> str:
    return "oral" if "口头" in sentence else "written"


def _is_penalty(clause: str, at: int) -> bool:
    """By what the rate is called after it, else before it."""
    called = CALLED.search(clause, at, at + 14)
    return called[0] != "利息" if called else PENALTY.search(clause) is not None


def _agreed(voice: Voice, at: int, rate: Rate) -> Iterator[Statement]:
    marked = voice.marked
    sentence, lead, clause = marked.sentence_to(at), marked.lead(at), marked.around(at)
    since_last_rate = sentence.rpartition("Ⓡ")[2]
    late = LATE.search(since_last_rate) or "逾期" in clause[len(lead) : len(lead) + 8]
    if not AGREES.search(marked.passage_to(at)):
        bare_benchmark = rate.multiple and "利息" not in lead and not SIGNED.search(sentence)
        if bare_benchmark or ARGUED.search(sentence) or not voice.asserts(at):
            return
    elif ARGUED.search(lead) and not late:
        return
    if not (OF_INTEREST.search(clause) or marked.written[at].endswith(("分", "厘"))):
        return
    if (DENIED.search(lead) and not late) or NOT_THE_LOANS.search(clause):
        return
    if "Ⓡ" in sentence and RESTATES.match(since_last_rate):
        return
    statement = Statement("penalty_cny", rate, voice, at, at + 1)
    unit, value = ("pct", rate.pct) if rate.pct else ("multiple", rate.multiple)
    if rate.once_pct:
        yield statement
    elif _is_penalty(clause, len(lead)):
        if rate.pct:
            yield statement.giving("penalty_rate_pct", value)
    elif late:
        yield statement.giving(f"overdue_rate_{unit}", value)
    else:
        yield statement.giving(f"rate_{unit}", value)
        yield statement.giving("interest_agreed", _form(sentence))
