"""What a side says of the case as a whole, where a wording and its denial are enough to tell."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from extractors.mainland.loans.patterns import AGREES, NOTE, any_of, near, rule
from extractors.mainland.loans.voices import DEFENDANT, SUPPOSED, Statement, Voice
from extractors.text.rules import Rule


class Wording(NamedTuple):
    hints: list[str]
    """It is tried only on a text that has one of these, which is quicker to learn."""
    factor: str
    affirmed: object
    denied: object
    """The value where the wording is negated; None for no statement."""
    rule: Rule


def _wording(
    hints: str, factor: str, affirmed: object, denied: object, pattern: str, examples: str, near_misses: str = ""
) -> Wording:
    """Hints and examples are separated by spaces."""
    return Wording(
        hints.split(), factor, affirmed, denied, rule(f"{factor}_{affirmed}".lower(), pattern, examples, near_misses)
    )


_BANK = "(?:银行|信用社|金融机构|网贷|贷款平台|小贷公司)"
_CREDIT = "(?:信用卡|借呗|花呗|微粒贷|网商贷|京东金条)"

BY_EITHER = (
    _wording("条 据 合同 协议 凭证 借款单", "has_note", True, False, NOTE, "借条 书面凭证 借款合同"),
    _wording(
        "转 汇 微信 支付宝",
        "delivery",
        "transfer",
        None,
        "转[账帐入给]|汇[款入给至]|微信支付|支付宝",
        "转账 汇款 微信支付 支付宝",
    ),
    _wording("现金", "delivery", "cash", None, "现金", "现金交付"),
    _wording(
        "期 时间 日期 随",
        "no_due_date",
        True,
        None,
        rf"(?:未|没有?)(?:明确|书面)?(?:约定|写|载明){near(8)}(?:(?:还款|借款|归还)的?(?:期限|时间|日期)|借期)"
        r"|随要随还",
        "未约定还款期限 没有明确约定借款时间 未书面约定归还日期 未约定利息和借期 随要随还",
    ),
    _wording(
        "夫 配偶 妻 婚 两口子 老婆 老公 媳妇 爱人",
        "spouses",
        True,
        None,
        rf"(?<!原.)(?<!原告.)被告\d?{near(12)}(?:[系是为]{near(6)}(?:夫妻|配偶|妻子|丈夫|两口子|老[婆公]|媳妇|爱人"
        r"|前[妻夫])"
        r"|之[妻夫]|夫妇|夫妻[俩二两]|(?:登记|领证|Ⓓ)结婚"
        r"|离婚|的结婚)|(?:妻子?|丈夫|配偶)被告\d|夫妻(?:关系存续|共同债务)|婚姻(?:关系)?存续",
        "两被告系夫妻 被告2是被告1的配偶 被告2系其妻子 被告2为其丈夫 被告2系被告1之妻 被告1夫妇 两被告登记结婚 "
        "其妻被告2 丈夫被告1 配偶被告2 两被告的结婚日期 两被告是两口子 被告2是他老婆 被告2是他媳妇 被告2是其爱人 "
        "被告2系其前妻 被告1夫妻俩 被告2领证结婚 被告2于Ⓓ结婚 与被告1离婚 夫妻关系存续期间 夫妻共同债务 "
        "婚姻关系存续期间",
        "原、被告系夫妻 原告与被告系夫妻",
    ),
    _wording(
        "家 共同 子 之女",
        "loan_use",
        "household",
        "personal",
        rf"(?:用[于在来作]|因|为了){near(8)}(?:家庭|家的|家里|家中|家用|共同生活|共同居住|日常生活|子女|孩子)"
        r"|两被告之[子女]",
        "用于家庭开支 因家里装修 为了孩子上学 用于夫妻共同生活 为两被告之子看病",
    ),
    _wording(
        "经营",
        "loan_use",
        "joint_business",
        None,
        rf"共同(?:生产)?经营|[两二]被告{near(4)}经营",
        "共同生产经营 两被告因经营",
    ),
    _wording(
        "个人 炒 赌 挥霍 打赏",
        "loan_use",
        "personal",
        None,
        rf"个人{near(4)}(?:使用|消费|投资|挥霍)|炒[股期币]|赌博|打赏",
        "打赏 个人使用 个人消费 炒股 赌博",
    ),
    _wording(
        "经营 生意 周转 工程",
        "loan_use",
        "business",
        None,
        rf"(?:用于|[因以]){near(6)}(?:经营|生意|工程)",
        "用于经营 因做生意 以工程缺钱为由",
    ),
    _wording(
        "贷 套 信用卡 呗 金条 银行借 行借",
        "funds_source",
        "bank",
        None,
        rf"套取{near(8)}(?:贷款|信贷|信用卡)"
        rf"|(?:来源[是于为]?|来自|[钱款金项][是系从]){near(8, '还为')}(?:{_BANK}{near(8)}[贷借]|{_CREDIT})"
        rf"|(?:原告|我)(?:(?!被告)[^，。；\n]){{0,8}}?(?:[向从在]{near(8)}{_BANK}{near(8)}(?:贷|借款)|{_CREDIT})"
        rf"[^。\n]{{0,30}}?(?:转[借贷给]|出借|借给|给了?被告)|为了?出借{near(6)}，[向从]{near(8)}{_BANK}{near(10)}贷"
        rf"|[Ⓢ钱款金项][都均]?[是系](?:原告|我){near(12, '还为替被')}(?:{_BANK}{near(6, '还取存')}贷|{_CREDIT}"
        r"|贷款?[来出]?的)"
        rf"|原告刷{_CREDIT}"
        rf"|以(?:本人|自己|原告)的?名义{near(12)}贷款|{_CREDIT}(?:套现|借[出了]{near(8)}[转借]给被告)",
        "套取银行贷款 套取信贷资金 套取信用卡 资金来源是银行贷款 来源于信用社贷款 来自借呗 钱是从网贷借的 "
        "原告向银行贷款后转借 我用花呗付款借给他 "
        "我从银行借款再出借 我在银行贷了款给了被告 信用卡套现 原告刷信用卡 为出借该款，向银行贷款 以本人名义办理贷款 "
        "以原告名义贷款 Ⓢ是原告在银行办的消费贷 钱是我刷信用卡 钱是我贷款来的 "
        "以自己名义贷款 借呗借出Ⓢ转给被告",
        "原告替被告向银行贷款，借给",
    ),
    _wording(
        "集资 吸收 职工 员工",
        "funds_source",
        "raised",
        None,
        r"(?:原告|来源|来自)(?:(?!被告)[^，。；\n]){0,20}?(?:集资|吸收公众存款)",
        "原告向职工集资 资金来自吸收公众存款 来源是集资",
        "原告参加被告的集资",
    ),
    _wording("自有 积蓄 存款", "funds_source", "own", None, "自有资金|积蓄|自己的存款", "自有资金 多年积蓄 自己的存款"),
    _wording(
        "放贷 名录",
        "professional_lender",
        True,
        False,
        rf"职业放贷|以放贷为[业生]|(?:经常|长期|专门)(?:对外|从事)?放贷|不特定{near(8)}放贷|列入{near(6)}名录",
        "职业放贷人 以放贷为业 经常对外放贷 长期从事放贷 向不特定对象放贷 被列入了名录",
    ),
    _wording(
        "赌 毒 走私",
        "illegal_use",
        True,
        False,
        rf"赌[债资]|(?:用[于来作]|拿去|为了?|借钱|借款){near(6)}(?:赌|[贩吸]毒|毒品|走私)",
        "是赌债 用于赌博 拿去赌 为了吸毒 借钱买毒品 借款走私",
    ),
    _wording(
        "赌 毒 走私",
        "lender_knew_use",
        True,
        False,
        r"(?:明知|知道|知晓|清楚)[^。；\n]{0,16}?(?:赌|毒|走私)"
        rf"|[赌毒][^。；\n]{{0,6}}，原告是?(?:知道|明知|清楚|知情)|在赌[场桌]{near(8)}借",
        "明知用于赌博 知道他贩毒 知晓其走私 在赌场上借 去赌，原告是知道的",
    ),
    _wording(
        "才", "lender_knew_use", False, None, r"[事之]?后才[得知发][^。；\n]{0,16}?[赌毒]", "事后才得知其用于赌博"
    ),
    _wording(
        "清 完 全部 欠",
        "repaid_in_full",
        True,
        False,
        r"已经?(?:(?![利息基]|部分)[^，。；\n]){0,16}?(?:[还结]清|还完|[偿还]完毕"
        r"|全[部额](?:归还|偿还|清偿))(?!了?(?:[^，。；\n本]{0,8}利息|前))|(?:还清|还完)了(?!利息)"
        r"|不再?欠(?:原告|他|她|钱|了|(?=[，。]))",
        "已还清 已经还完 已清偿完毕 已全部归还 已全额偿还 早就还清了 一分不欠。 不欠原告",
        "已将利息结清 已部分还清 已结清利息 已还清前一笔 还清了利息",
    ),
)
BY_DEFENDANT = (
    _wording(
        "实 认 异议 同意 意见 确 借",
        "admits_loan",
        True,
        None,
        r"(?:借款|借钱|欠款|所[述诉]|诉称|事实|本金)(?:(?![不没无未])[^，。；\n]){0,14}?(?:属实|[是系为]事实"
        r"|(?:无|没有?)(?:异议|意见)|认可)"
        rf"|(?:认可|承认){near(8)}(?:借|欠|事实)|确实{near(6)}[借欠]|同意原告的?(?:全部)?诉|(?:同意|愿意)(?:归|偿)?还"
        r"|认账|[钱款]是我借的|借是借了",
        "借款属实 借钱是事实 对欠款无异议 所述没有意见 对本金认可 认可借款 承认欠钱 承认原告主张的事实 确实借过 "
        "同意原告的全部诉请 同意还款 愿意偿还 同意归还 认账 钱是我借的 借是借了",
        "借款不属实",
    ),
    _wording(
        "借",
        "denies_loan",
        True,
        None,
        rf"不存在{near(8)}(?:借[贷款]|债)(?!利息)|没有借[贷款](?:合意|关系)"
        rf"|(?:没有?|未曾?)(?:[向跟和找从]{near(6, '付讨还要')})?借过?(?:[款钱]|(?=[，。]))"
        r"|(?:并非|不是|不属于)(?:民间)?借[款贷](?![人合])"
        r"|借[款贷](?:关系|事实)?(?:并|根本)?(?:不存在|不属实|不是事实|不成立)",
        "不存在借贷关系 没有借贷合意 不存在债务 从未向原告借款 没有借过， 未曾借钱 并非民间借贷 借款不属实 "
        "借贷关系并不存在 借款事实根本不成立",
        "不是借款人 不存在借款利息",
    ),
    _wording(
        "收到 拿到 交付 给我 见",
        "denies_receipt",
        True,
        None,
        r"(?:没有?|未)(?:实际|向被告\d?|向我)?(?:收到|拿到|交付"
        r"|见[过到](?=这?笔?钱))(?![^，。；\n]{0,8}(?:Ⓢ|催|通知|传票|全|足|那么))"
        r"|[钱款]并?没有?给我",
        "没有收到钱 未实际交付 未向被告交付借款 没向我交付 没拿到钱 没见过这笔钱 钱没有给我",
        "没有收到Ⓢ 未收到催款函 没收到通知 没收到传票 未交付全部 未交付足额 没拿到那么多",
    ),
    _wording(
        "投资 货款 赠 工程款 股 合伙 彩礼 往来款",
        "pleads_other_dealings",
        True,
        None,
        rf"(?:[是系]|实为|属于){near(12)}(?:投资款?(?![经失亏])|货款|赠[与予]|工程款|股[权金]|入股|合伙|彩礼|往来款)",
        "是投资款 实为货款 属于赠与 是工程款 系股权转让款 是入股的钱 是合伙出资 是彩礼 系往来款",
        "是投资失败",
    ),
    _wording(
        "时效 期 胜诉权",
        "pleads_limitation",
        True,
        False,
        rf"(?:超[过出]?|[已经]过|过了|罹于){near(12)}(?:时效|[起追]诉的?期|诉讼(?:保护)?期"
        rf"|法[律定]{near(8, '保')}期[限间](?<!举证期.))"
        rf"|时效(?!{near(12)}(?:[没无未不]|中[断止]))|丧失了?胜诉权"
        r"|时效已经?[过届]",
        "我要提时效 超出诉讼保护期 丧失胜诉权 过了法律规定的Ⓛ期限 超过诉讼期限 时效及保证期间均已届满 超过诉讼时效 "
        "过了起诉期限 已过时效 过了时效 罹于时效 时效已过 时效期间届满 时效经过 时效早过了 提出时效抗辩 "
        "时效已过不应支持",
        "对时效没有异议 时效中断",
    ),
    _wording(
        "保",
        "pleads_guarantee_expired",
        True,
        False,
        rf"(?:超[过出]?|[已经]过|过了){near(8)}(?:保证|担保)期|(?:保证|担保)期{near(8)}(?:已经?[过超]|届满|经过|过了)"
        rf"|脱保|[担保][保证]责任{near(3)}(?:免除|消灭)|免除[担保][保证]责任",
        "超过保证期间 已过担保期限 过了保证期 保证期间已过 担保期限已于Ⓓ届满 保证期间经过 保证期早过了 已经脱保 "
        "担保责任已经免除 已免除保证责任",
    ),
    _wording(
        "债务 不知 自己 不应由",
        "pleads_not_joint_debt",
        True,
        None,
        rf"(?:不[是属应]|并?非){near(12)}共同债务|个人债务|自己借的|不应由(?:我|本人|其)|不知情|不知道{near(4)}借"
        rf"|[钱款]{near(4)}不知道",
        "这笔钱我不知道 不是夫妻共同债务 并非共同债务 是个人债务 我不知情 不应由我还 不知道这笔借款",
    ),
    _wording(
        "高 超",
        "pleads_excess_interest",
        True,
        None,
        rf"(?:利[息率]|违约金){near(12)}(?:[过太偏]高|超[过出]|高于)|高利贷",
        "利息过高 利率超过上限 违约金高于损失 是高利贷",
    ),
)
ONLY_A_PART = rule(
    "only_a_part",
    r"^[^本]*息|本金(?!.*息)|[前另]一?笔|[之此以]前的|贷款|别人|他人",
    "利息 本金 前一笔 之前的 贷款",
    "本金和利息",
)
AGREES_TO_PAY = rule(
    "agrees_to_pay", rf"{near(4)}，但是?{near(4, '不')}(?:同意|愿意){near(4)}还", "，但我同意还款", "，但不同意还"
)
OWN_MONEY = ("自有资金", "积蓄", "自己的存款")
NOT_THE_BORROWER = any_of("not_the_borrower", "不知情 担保 保证 见证 离婚 夫妻")
_MOST = 8


def read_wordings(voice: Voice) -> Iterator[Statement]:
    text = voice.marked.text
    for wording in BY_EITHER + BY_DEFENDANT if voice.side == DEFENDANT else BY_EITHER:
        if any(map(text.__contains__, wording.hints)):
            for match in islice(wording.rule.finditer(text), _MOST):
                holds = _holds(voice, wording.factor, match)
                value = wording.affirmed if holds else None if holds is None else wording.denied
                if value is not None:
                    yield voice.says(wording.factor, value, match)


def _holds(voice: Voice, factor: str, match: re.Match[str]) -> bool | None:
    if factor.startswith("denies_") and NOT_THE_BORROWER.search(voice.turn_around(match.start())):
        return None  # a spouse or a guarantor who did not borrow does not deny that another did
    if factor.startswith("pleads_") or (
        factor == "admits_loan" and not SUPPOSED.search(voice.marked.lead(match.start()))
    ):
        waived = factor == "pleads_limitation" and AGREES_TO_PAY.match(voice.marked.text, match.end())
        return not (waived or voice.denies(match.start()))  # even in the alternative, or of what the plaintiff says
    lead = voice.marked.lead(match.start())
    if factor == "repaid_in_full" and (AGREES.search(lead) or ONLY_A_PART.search(lead + match[0])):
        return None
    if (factor == "has_note" and lead.endswith("在")) or (match[0] in OWN_MONEY and voice.side == DEFENDANT):
        return None
    return voice.holds(match)
