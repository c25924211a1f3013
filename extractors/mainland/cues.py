"""Cues: wordings of the parties that bear on a claim's outcome. Each is a hint for a model to weigh, not a finding.

They are read from a case's masked rows, so that they can also be added to rows that were stored without them.
Trained models depend on what each rule matches: to read more, add a cue rather than widen one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING

from extractors.text.rules import Rule
from warehouse.schema.mainland import CASES, CLAIMS, RELEASE, UTTERANCES
from warehouse.schema.table import Row

if TYPE_CHECKING:
    import pyarrow as pa


def _cue(name: str, pattern: str, examples: str, opens_with: str | None = None) -> Rule:
    """`examples` are separated by spaces."""
    return Rule(name, pattern, examples.split(), opens_with=opens_with)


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
_LAWYER = "(?:律师|代理费|实现债权)"
_DAY = r"(\d{4})年(\d{1,2})月(\d{1,2})日"

IN_CLAIM = (
    _cue("asks_interest", "息|利率|资金占用", "支付利息 按银行利率计 赔偿资金占用费"),
    _cue("asks_penalty", _PENALTY, "支付违约金 支付滞纳金 支付罚息"),
    _cue("asks_lawyer", _LAWYER, "承担律师费 承担代理费 承担实现债权的开支"),
    _cue(
        "asks_minor_costs",
        "保函|担保费|保险费|差旅|交通费|误工|催收|服务费|管理费",
        "保函费 担保费 保险费 差旅费 交通费 误工费 催收费 服务费 管理费",
    ),
    _cue("asks_among_costs", "诉讼费|受理费", "承担诉讼费、律师费 承担受理费、律师费"),
    _cue(
        "asks_interest_sum",
        rf"(?:息|{_PENALTY}){_near(8)}{_SUM}|暂[计算]",
        "利息900元 违约金2万元 滞纳金80元 罚息70元 暂计至起诉日",
    ),
    _cue("asks_overdue_interest", "逾期|占用|损失", "支付逾期利息 支付占用费 赔偿损失"),
    _cue("asks_from_suit", "[自从](?:原告)?(?:起诉|立案|主张)", "自起诉之日起 从立案之日起 自原告主张之日起"),
    _cue("asks_from_loan", "[自从](?:借款|出借)之?日", "自借款之日起 从出借日起"),
    _cue("asks_of_several", "[两二三四五各]被告|被告[2-9]|共同|连带", "两被告还款 被告2还款 共同还款 连带清偿"),
    _cue("asks_priority", "优先|抵押|质押", "对车辆优先受偿 拍卖抵押物 变卖质押物"),
    _cue("asks_odd_sum", r"\d\.\d\d?元", "归还812.35元"),
)

IN_PLAINTIFF = (
    _cue(
        "note",
        rf"{_UNDENIED}(?:出具|签订|写下|立下|出据|书写|立){_near(14)}{_NOTE}",
        "出具借条 写下借据 立下欠条 出据欠据 签订借款合同 书写借款协议 立有借款凭证 出具借款单",
        "出签写立书",
    ),
    _cue(
        "no_note",
        rf"{_NOT}{_near(10)}(?:出具|签订|写|打){_near(4)}{_NOTE}",
        "没有写借条 未出具借据 不肯打欠条 无人写欠据 未签订借款合同 未签订借款协议 未出具借款凭证 没写借款单",
    ),
    _cue(
        "rate_agreed",
        rf"{_UNDENIED}(?:约定|载明|承诺|言明)[^。]{{0,70}}{_RATE}|月息|月利",
        "约定利率不变 载明年利一成 承诺日息照付 言明两分 约定按12%计 约定按万分之五计 月息照付 月利照付",
        "约载承言月",
    ),
    _cue(
        "usurious",
        r"月利?[息率]?[为按]?(?:2\.\d|[3-9三四五六])[分%％]|日[千万]分之|每日",
        "月息三分 月利率为2.5% 日千分之一 每日加收",
    ),
    _cue("one_borrower", "被告1[^，。、]{0,20}借款", "被告1向原告借款"),
    _cue("agreed_orally", "口头", "口头约定"),
    _cue(
        "penalty_agreed",
        rf"(?:约定|载明|承诺|[如若])[^。]{{0,90}}{_PENALTY}",
        "约定违约金 载明滞纳金 承诺付罚息 如逾期付违约金",
        "约载承如若",
    ),
    _cue(
        "fees_agreed",
        rf"(?:约定|载明|承诺|[如若]|范围)[^。]{{0,120}}{_LAWYER}",
        "约定律师费 载明代理费 承诺负担律师费 若违约负担代理费 范围包括实现债权的开支",
        "约载承如若范",
    ),
    _cue(
        "loan_period",
        rf"{_UNDENIED}(?<!未约定)(?:借款期限|借期|借款期间为|期限为|借用)",
        "借款期限半年 借期半年 借款期间为半年 期限为半年 借用半年",
        "借期",
    ),
    _cue(
        "due_date",
        rf"到期|届满|{_UNDENIED}(?:约定|承诺){_near(24)}(?:还|清)",
        "年底到期 期限届满 承诺年底归还 约定年底结清",
        "到届约承",
    ),
    _cue(
        "part_repaid",
        rf"(?:[仅只已曾]|陆续){_near(16)}{_REPAY}|尚欠|剩余|余款",
        "仅偿还一半 陆续归还 已返还一半 曾还款 只还了一半 只还过一次 仅支付一期 只付息两月 已给付一半 已偿付一半 "
        "只付了一期 曾付过一期 尚欠一半 剩余一半 余款未还",
        "仅只已曾陆尚剩余",
    ),
    _cue(
        "several_loans",
        r"(?:[两二三四五\d][次笔]|多次|陆续|先后|分别|再次)[^，。催]{0,12}借",
        "两次借款 多次借款 陆续借款 先后借款 分别借款 再次借款",
        r"两二三四五\d多陆先分再",
    ),
    _cue("restated", "结算|对账|重新|换据|汇总", "双方结算 双方对账 重新立据 到期换据 汇总成一张"),
    _cue("cash", "现金", "现金交付"),
    _cue("transfer", "转[账帐入]|汇[款入]", "银行转账 银行汇款"),
    _cue(
        "deducted",
        "扣除|预扣|实际(?:交付|支付|出借|转)",
        "扣除首月利息 预扣利息 实际交付九成 实际支付九成 实际出借九成 实际转了九成",
    ),
    _cue("spouses", "夫妻|夫妇|结婚|婚姻|配偶", "两被告系夫妻 被告夫妇 登记结婚 婚姻存续期间 被告的配偶"),
    _cue(
        "guarantor",
        "担保人|保证人|连带(?:责任)?(?:保证|担保)|提供(?:担保|保证)",
        "担保人签字 保证人签字 连带责任保证 连带担保 提供担保 提供保证",
    ),
    _cue("guarantee_period", "(?:保证|担保)期[间限]", "保证期间两年 担保期限两年"),
    _cue("mortgage_registered", "抵押权?登记|他项权", "办理了抵押登记 领取他项权证"),
    _cue("platform", "平台|债权转让|服务费|等额本息", "经平台撮合 经债权转让 另收服务费 按月等额本息"),
    _cue("amended", "变更|放弃|调整|撤回", "当庭变更请求 放弃利息 调整利率 撤回一项请求"),
)

IN_DEFENCE = (
    _cue("defends", "辩称", "被告辩称"),
    _cue(
        "admits",
        rf"{_UNDENIED}(?:属实|是事实|认可|承认)|(?:无|没有)异议",
        "借款属实 借款是事实 认可借款 承认借款 无异议 没有异议",
        "属是认承无没",
    ),
    _cue(
        "cannot_pay",
        "无力|困难|没有?钱|分期|(?:没有|无)(?:偿还|还款)?能力|暂时",
        "无力归还 生活困难 现在没钱 希望分期 没有偿还能力 无还款能力 暂时还不了",
    ),
    _cue(
        "denies_loan",
        rf"不存在{_near(10)}(?:借|债)|(?:没有?|未曾|未)(?:向|跟|和|与){_near(6)}借"
        "|(?:并非|不是|不属于)(?:民间)?借|没有?借",
        "不存在借贷 不存在债务 从未向原告借款 没有跟他借 未曾和他借 未与他借 并非借款 不是借款 不属于民间借贷 我没借",
    ),
    _cue("denies_receipt", rf"{_NOT}{_near(6)}(?:收到|拿到|交付)", "没有收到钱 未拿到钱 并无交付 不曾收到"),
    _cue(
        "other_dealings",
        "投资|合伙|货款|赠与|工程款|股权|入股|恋爱|同居|理财|职务行为|往来款",
        "是投资 是合伙 是货款 是赠与 是工程款 是股权款 是入股 恋爱期间 同居期间 委托理财 是职务行为 是往来款",
    ),
    _cue(
        "tainted",
        "赌|胁迫|逼|伪造|虚假|诈骗|鉴定|套路",
        "是赌债 受胁迫 被逼签字 系伪造 虚假诉讼 涉嫌诈骗 申请鉴定 套路贷",
    ),
    _cue(
        "repaid", rf"(?:已|陆续|曾){_near(16)}(?:还|付)|还[了过]|付[了过]", "已经归还 陆续支付 曾归还 还了一半 付过一期"
    ),
    _cue("names_sum", _SUM, "只欠300元"),
    _cue("settled", "还清|清偿完|还完|结清|全部(?:归还|偿还)", "早已还清 清偿完毕 都还完 已经结清 全部归还 全部偿还"),
    _cue(
        "received_less",
        "扣除|预扣|先扣|砍头|实际(?:只|仅|收到|借|交付|到手)|只收到|只借",
        "扣除利息 预扣利息 先扣利息 砍头息 实际只有九成 实际仅九成 实际收到九成 实际借九成 实际交付九成 实际到手九成 "
        "只收到九成 只借九成",
    ),
    _cue(
        "disputes_interest",
        rf"过高|太高|高利|{_NOT}约定{_near(4)}息|息{_near(8)}(?:不认可|不同意|不应|异议)",
        "利息过高 利息太高 是高利贷 未约定利息 没有约定利息 无约定利息 不约定利息 利息不认可 利息不同意 利息不应支持 "
        "对利息有异议",
    ),
    _cue("time_barred", "时效", "已过诉讼时效"),
    _cue("guarantee_lapsed", "(?:保证|担保)期|免除|脱保", "保证期间已过 担保期限已过 应免除责任 已经脱保"),
    _cue(
        "not_my_debt",
        "不知情|不知道|不清楚|个人债务|共同债务|共同生活|无关|离婚",
        "我不知情 我不知道 我不清楚 是个人债务 不是共同债务 未用于共同生活 与我无关 早已离婚",
    ),
    _cue("asks_dismissal", "驳回|不同意原告", "请求驳回 不同意原告的请求"),
)

# Narrower than `extractors.text.dates`: these are the days that stored models were trained with.
NAMED_DAY = Rule("named_day", _DAY, ["2017年2月28日归还"])
START_DAY = Rule("start_day", rf"[自从]{_DAY}", ["自2017年3月1日起计息"], ["至2017年3月1日止"])


def add_cues(case: Row, claims: Sequence[Row], utterances: Sequence[Row]) -> None:
    """Set the cue columns in one case's row and in its claims' rows. Claims and utterances come in their order."""

    def text(row: Row) -> str:
        words: str = row["text"] or ""
        return words.replace(" ", "") if case.get("source_kind") == RELEASE else words

    story, defence = (
        "\n".join(text(row) for row in utterances if row["role"] == role and row["text"])
        for role in ("plaintiff", "defendant")
    )
    for claim in claims:  # a complaint repeats its claims, and asking for a rate is not having agreed on one
        if claim["kind"] != "costs":
            story = story.replace(text(claim), "")
    case.update(plaintiff_cues=_found(IN_PLAINTIFF, story), plaintiff_characters=len(story))
    case.update(defence_cues=_found(IN_DEFENCE, defence), defence_characters=len(defence))
    starting = [_days(START_DAY, text(claim)) for claim in claims]
    named = _days(NAMED_DAY, story) if any(starting) else set()
    for claim, starts in zip(claims, starting, strict=True):
        date_cues = {
            "states_start": starts,
            "starts_on_named_day": starts & named,
            "starts_on_first_day": named and min(named) in starts,
            "starts_day_after": {start - timedelta(1) for start in starts} & named,
        }
        claim.update(cues=_found(IN_CLAIM, text(claim)), date_cues=[cue for cue, holds in date_cues.items() if holds])


def with_cues(tables: Mapping[str, pa.Table]) -> dict[str, pa.Table]:
    """`cases`, `claims` and `utterances` by name, with the cues read afresh if any row lacks them."""
    cases, claims = tables[CASES.name], tables[CLAIMS.name]
    if all(
        name in rows.column_names and not rows[name].null_count
        for rows, name in ((cases, "plaintiff_cues"), (cases, "defence_cues"), (claims, "cues"))
    ):
        return dict(tables)
    case_rows, claim_rows = cases.to_pylist(), claims.to_pylist()
    asked, said = by_case(claim_rows, "claim_no"), by_case(tables[UTTERANCES.name].to_pylist(), "utterance_no")
    for case in case_rows:
        add_cues(case, asked[case["doc_id"]], said[case["doc_id"]])
    return {**tables, CASES.name: CASES.from_rows(case_rows), CLAIMS.name: CLAIMS.from_rows(claim_rows)}


def by_case(rows: list[Row], order: str) -> defaultdict[str, list[Row]]:
    by_case = defaultdict(list)
    for row in sorted(rows, key=lambda row: row[order]):
        by_case[row["doc_id"]].append(row)
    return by_case


def _found(cues: Sequence[Rule], text: str) -> list[str]:
    return [cue.name for cue in cues if cue.search(text)] if text else []


def _days(rule: Rule, text: str) -> set[date]:
    days = set()
    for parts in rule.pattern.findall(text):
        with suppress(ValueError):  # such as 2月30日
            days.add(date(*map(int, parts)))
    return days - {date.min}
