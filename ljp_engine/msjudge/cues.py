"""Wordings that bear on a claim's outcome. Each is a hint for the models to weigh, not a finding."""

import re
from typing import NamedTuple


class Cue(NamedTuple):
    pattern: re.Pattern[str]
    example: str


def _cues(**named: tuple[str, str]) -> dict[str, Cue]:
    return {name: Cue(re.compile(pattern), example) for name, (pattern, example) in named.items()}


def _near(characters: int) -> str:
    """A gap within one clause."""
    return rf"[^，。；,;\n]{{0,{characters}}}"


_NOT = "(?:未|没有?|无|不)"
_UNDENIED = "(?<![未不没])(?<!没有)"
_NOTE = "(?:借条|借据|欠条|欠据|借款(?:合同|协议|凭证|单))"
_RATE = r"(?:利率|[月年]利|[月年日]息|[\d一二两三四五]分|[%％‰]|[千万]分之)"
_PENALTY = "(?:违约金|滞纳金|罚息)"
_REPAY = "(?:偿还|归还|返还|还款|还了|还过|支付|付息|给付|偿付|付了|付过)"
_SUM = r"\d[万余]{0,2}元"
_SPOUSES = "(?:夫妻|夫妇|结婚|婚姻|配偶)"
_LAWYER = "(?:律师|代理费|实现债权)"

IN_CLAIM = _cues(
    asks_interest=("息|利率|资金占用", "支付利息"),
    asks_penalty=(_PENALTY, "支付违约金"),
    asks_lawyer=(_LAWYER, "承担律师费"),
    asks_minor_costs=("保函|担保费|保险费|差旅|交通费|误工|催收|服务费|管理费", "承担差旅费"),
    asks_among_costs=("诉讼费|受理费", "承担诉讼费、律师费"),
    asks_interest_sum=(rf"(?:息|{_PENALTY}){_near(8)}{_SUM}|暂[计算]", "利息暂计900元"),
    asks_overdue_interest=("逾期|占用|损失", "支付逾期利息"),
    asks_from_suit=("[自从](?:原告)?(?:起诉|立案|主张)", "自起诉之日起计息"),
    asks_from_loan=("[自从](?:借款|出借)之?日", "自借款之日起计息"),
    asks_of_several=("[两二三四五各]被告|被告[2-9]|共同|连带", "两被告共同还款"),
    asks_priority=("优先|抵押|质押", "对车辆优先受偿"),
    asks_odd_sum=(r"\d\.\d\d?元", "归还812.35元"),
)

IN_PLAINTIFF = _cues(
    note=(rf"{_UNDENIED}(?:出具|签订|写下|立下|出据|书写|立){_near(14)}{_NOTE}", "被告出具借条"),
    no_note=(rf"{_NOT}{_near(10)}(?:出具|签订|写|打){_near(4)}{_NOTE}", "没有写借条"),
    rate_agreed=(rf"{_UNDENIED}(?:约定|载明|承诺|言明)[^。]{{0,70}}{_RATE}|月息|月利", "约定年利率12%"),
    usurious=(r"月利?[息率]?[为按]?(?:2\.\d|[3-9三四五六])[分%％]|日[千万]分之|每日", "月息三分"),
    one_borrower=("被告1[^，。、]{0,20}借款", "被告1向原告借款"),
    agreed_orally=("口头", "口头约定"),
    penalty_agreed=(rf"(?:约定|载明|承诺|[如若])[^。]{{0,90}}{_PENALTY}", "约定逾期支付违约金"),
    fees_agreed=(rf"(?:约定|载明|承诺|[如若]|范围)[^。]{{0,120}}{_LAWYER}", "约定律师费由借款人负担"),
    loan_period=(rf"{_UNDENIED}(?<!未约定)(?:借款期限|借期|借款期间为|期限为|借用)", "借期半年"),
    due_date=(rf"到期|届满|{_UNDENIED}(?:约定|承诺){_near(24)}(?:还|清)", "承诺年底归还"),
    part_repaid=(rf"(?:[仅只已曾]|陆续){_near(16)}{_REPAY}|尚欠|剩余|余款", "被告仅归还一部分"),
    several_loans=(r"(?:[两二三四五\d][次笔]|多次|陆续|先后|分别|再次)[^，。催]{0,12}借", "先后两次借款"),
    restated=("结算|对账|重新|换据|汇总", "双方结算后重新立据"),
    cash=("现金", "现金交付"),
    transfer=("转[账帐入]|汇[款入]", "银行转账"),
    deducted=("扣除|预扣|实际(?:交付|支付|出借|转)", "扣除首月利息"),
    spouses=(_SPOUSES, "两被告系夫妻"),
    guarantor=("担保人|保证人|连带(?:责任)?(?:保证|担保)|提供(?:担保|保证)", "由被告2提供担保"),
    guarantee_period=("(?:保证|担保)期[间限]", "保证期间两年"),
    mortgage_registered=("抵押权?登记|他项权", "办理了抵押登记"),
    platform=("平台|债权转让|服务费|等额本息", "经平台撮合"),
    amended=("变更|放弃|调整|撤回", "当庭变更请求"),
)

IN_DEFENCE = _cues(
    defends=("辩称", "被告辩称"),
    admits=(rf"{_UNDENIED}(?:属实|是事实|认可|承认)|(?:无|没有)异议", "借款属实"),
    cannot_pay=("无力|困难|没有?钱|分期|(?:没有|无)(?:偿还|还款)?能力|暂时", "希望分期归还"),
    denies_loan=(
        rf"不存在{_near(10)}(?:借|债)|(?:从未|没有?|并未|未曾|未)(?:向|跟|和|与){_near(6)}借|(?:并非|不是|不属于)(?:民间)?借|没有?借",
        "从未向原告借款",
    ),
    denies_receipt=(rf"{_NOT}{_near(6)}(?:收到|拿到|交付)", "没有收到这笔钱"),
    other_dealings=("投资|合伙|货款|赠与|工程款|股权|入股|恋爱|同居|理财|职务行为|往来款", "这是合伙的投资"),
    tainted=("赌|胁迫|逼|伪造|虚假|诈骗|鉴定|套路", "借条是伪造的"),
    repaid=(rf"(?:已|陆续|曾){_near(16)}(?:还|付)|还[了过]|付[了过]", "已经还了一半"),
    names_sum=(_SUM, "只欠300元"),
    settled=("还清|清偿完|还完|结清|全部(?:归还|偿还)", "早已还清"),
    received_less=("扣除|预扣|先扣|砍头|实际(?:只|仅|收到|借|交付|到手)|只收到|只借", "实际只收到九成"),
    disputes_interest=(rf"过高|太高|高利|{_NOT}约定{_near(4)}息|息{_near(8)}(?:不认可|不同意|不应|异议)", "利息过高"),
    time_barred=("时效", "已过诉讼时效"),
    guarantee_lapsed=("(?:保证|担保)期|免除|脱保", "保证期间已过"),
    not_my_debt=("不知情|不知道|不清楚|个人债务|共同债务|共同生活|无关|离婚", "我对借款不知情"),
    asks_dismissal=("驳回|不同意原告", "请求驳回"),
)
