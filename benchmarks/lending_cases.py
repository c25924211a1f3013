"""Invented private-lending cases, written from the rules, each with the outcomes and the principal that the law gives.

Every rule has cases that it cuts, and as many near misses that it must leave alone. The right answers are worked out
here, without the engine. They show that the rules are applied, never how accurate a prediction is.
"""

import random
from dataclasses import dataclass, field
from datetime import date, timedelta

FILED_ON = date(2026, 9, 14)
CAPS = {2021: 15.4, 2022: 14.8, 2023: 14.6, 2024: 13.8, 2025: 12.4}
"""For a loan of March or April in that year."""
BORROWER, OTHER = "卫东来", "蒋南星"


def day(when):
    return f"{when.year}年{when.month}月{when.day}日"


@dataclass
class Invented:
    draw: random.Random
    face: int
    lent_on: date
    rate: float | None = 10
    asked_rate: float | None = 10
    interest_from: date | None = None
    claimed: int | None = None
    delivery: str | None = None
    story: str = ""
    more_claims: list = field(default_factory=list)
    debate: list = field(default_factory=list)
    """Turns after the complaint. With any, the document is a hearing."""
    outcomes: list = field(default_factory=lambda: ["support", "support"])
    principal: float | None = None

    @property
    def due_on(self):
        return self.lent_on.replace(year=self.lent_on.year + 1) - timedelta(1)

    @property
    def cap(self):
        return CAPS[self.lent_on.year]

    def lent_in(self, year):
        self.lent_on = self.lent_on.replace(year=year)

    def say(self, *choices):
        return self.draw.choice(choices)

    def cny(self, amount):
        return self.say(f"{amount}元", f"{amount:,}元", f"{amount / 10000:g}万元")

    def spelled(self, rate):
        monthly = [f"月利率{rate / 12:g}%", f"月息{rate / 12:g}分"] if rate % 6 == 0 else []
        return self.say(f"年利率{rate:g}%", f"年息{rate:g}%", *monthly)

    def text(self):
        claimed = self.claimed or self.face
        claims = [f"判令被告{BORROWER}{self.say('归还', '偿还', '返还')}原告借款本金{self.cny(claimed)}"]
        if self.asked_rate:
            start, rate = day(self.interest_from or self.lent_on), self.spelled(self.asked_rate)
            claims.append(
                self.say(
                    f"判令被告{BORROWER}支付利息（以{self.cny(claimed)}为基数，自{start}起按{rate}计算至付清之日止）",
                    f"判令被告{BORROWER}按{rate}支付自{start}起至实际清偿之日止的利息",
                )
            )
        claims = [*claims, *self.more_claims, "诉讼费由被告负担"]
        prayer = "；".join(f"{number}.{claim}" for number, claim in enumerate(claims, 1)) + "。"
        agreed = f"约定{self.spelled(self.rate)}" if self.rate else self.say("未约定利息", "双方没有约定利息")
        due = self.say(
            f"借款期限至{day(self.due_on)}", f"约定于{day(self.due_on)}前归还", f"还款日期为{day(self.due_on)}"
        )
        facts = (
            f"{day(self.lent_on)}，被告{BORROWER}向原告借款{self.cny(self.face)}，"
            f"{self.say('并出具借条', '双方签订借款合同')}，{agreed}，{due}。"
            f"{self.delivery or self.say('原告当日转账交付了全部借款。', '当天原告将款项汇入被告账户。')}"
            f"{self.story}{self.say('现借款已到期，故诉至法院。', '为此提起诉讼。')}"
        )
        parties = f"原告：秦北辰，男。\n被告：{BORROWER}，男。\n" + f"被告：{OTHER}，女。\n" * (OTHER in prayer)
        if not self.debate:
            return (
                f"民事起诉状\n{parties}案由：民间借贷纠纷\n诉讼请求：\n{prayer}\n事实与理由：\n{facts}\n"
                f"此致\n青河市人民法院\n具状人：秦北辰\n{day(FILED_ON)}\n"
            )
        turns = [
            "审：现在开庭。原告陈述诉讼请求及事实理由。",
            f"原：诉讼请求：{prayer}事实与理由：{facts}",
            "审：被告答辩。",
        ]
        lines = "\n".join([*turns, *self.debate, "审：现在休庭。"])
        return f"青河市人民法院\n庭审笔录\n案由：民间借贷纠纷\n开庭时间：{day(FILED_ON)}9时\n{parties}{lines}\n"


def cap(case, cut):
    case.rate = case.asked_rate = case.say(18, 24, 36, case.cap + 0.6) if cut else case.say(12, case.cap)
    case.outcomes[1] = "partial" if cut else "support"


def cap_of_an_old_loan(case, cut):
    case.lent_in(2019)
    case.rate, case.asked_rate = 24, 24 if cut else 12
    case.outcomes[1] = "partial" if cut else "support"


def agreed_rate(case, cut):
    case.rate, case.asked_rate = (6, 12) if cut else (12, 6)
    case.outcomes[1] = "partial" if cut else "support"


def no_interest(case, cut):
    case.rate, case.asked_rate = None, 3
    case.interest_from = case.lent_on if cut else case.due_on + timedelta(1)
    case.outcomes[1] = "partial" if cut else "support"


def overdue_rate(case, cut):
    case.rate, case.asked_rate, case.interest_from = None, 12, case.due_on + timedelta(1)
    case.story = "" if cut else "借条另约定逾期按年利率12%计息。"
    case.outcomes[1] = "partial" if cut else "support"


def deducted(case, cut):
    kept = case.face // 20
    case.principal = case.face - kept
    case.delivery = case.say(
        f"原告预扣利息{kept}元，实际转账{case.principal}元。",
        f"扣除首期利息{kept}元后，原告实际交付{case.principal}元。",
    )
    case.claimed = None if cut else case.principal
    case.outcomes = ["partial" if cut else "support"] * 2


def repaid(case, cut):
    paid, paid_on = case.face * 2 // 5, day(case.lent_on + timedelta(150))
    case.principal, case.asked_rate = case.face - paid, None
    if cut:
        case.debate = [
            f"被：我于{paid_on}归还了本金{paid}元。",
            "审：原告，是否属实？",
            f"原：{case.say('属实。', '是的，收到了。')}",
        ]
    else:
        case.story, case.claimed = f"被告于{paid_on}归还本金{paid}元，余款未还。", case.principal
    case.outcomes = ["partial" if cut else "support"]


def order_of_payment(case, cut):
    case.rate, case.asked_rate, paid_on = 12, None, case.lent_on + timedelta(146)
    interest = round(case.face * 0.12 * 146 / 365)
    paid = interest + case.face // 4 if cut else interest // 2
    case.story = f"被告于{day(paid_on)}还款{paid}元，其余未还。"
    case.principal, case.outcomes = case.face - max(paid - interest, 0), ["partial" if cut else "support"]


def overpaid(case, cut):
    case.rate, case.asked_rate, paid_on = 36 if cut else 12, None, case.lent_on + timedelta(219)
    paid = round(case.face * case.rate / 100 * 0.6)
    case.story = f"被告于{day(paid_on)}支付利息{paid}元，本金未还。"
    case.principal = case.face - max(paid - case.face * case.cap / 100 * 0.6, 0)
    case.outcomes = ["partial" if cut else "support"]


def repaid_in_full(case, cut):
    case.rate, case.asked_rate = None, None
    plea = f"被：借款我已于{day(case.due_on)}全部还清，共{case.face}元。"
    reply = (
        case.say("原：属实，确实收到了。", "原：认可，钱已收到。")
        if cut
        else "原：不属实，被告一分钱都没有还，他也没有凭证。"
    )
    case.debate = [plea, "审：原告发表意见。", reply]
    case.principal, case.outcomes = (0, ["reject"]) if cut else (None, ["support"])


def limitation(case, cut):
    case.lent_in(2021)
    plea = case.say("被：借款属实，但早已超过诉讼时效，请求驳回。", "被：原告起诉已过三年诉讼时效。")
    case.debate = [plea, "审：原告，到期后是否催要过？", "原：没有催要过。"]
    if cut:
        case.principal, case.outcomes = 0, ["reject"] * 2
    elif case.draw.random() < 0.5:
        case.debate = ["被：借款属实，我现在没钱还。"]
    else:
        case.lent_in(2023)


def interruption(case, cut):
    case.lent_in(2021)
    paid_on, case.asked_rate = date(2022, 6, 1) if cut else date(2024, 6, 1), None
    case.story = f"被告于{day(paid_on)}支付利息2000元。"
    case.debate = ["被：付过这笔利息属实，但本案已超过诉讼时效。"]
    case.principal, case.outcomes = (0, ["reject"]) if cut else (None, ["support"])


def guarantee_period(case, cut):
    case.lent_in(2024)
    case.more_claims = [f"判令被告{OTHER}对上述债务承担连带清偿责任"]
    case.story = f"被告{OTHER}提供连带责任保证，"
    if cut:
        case.story += case.say("未约定保证期间。", "保证期间为借款到期后一年。") + f"原告此前从未向{OTHER}主张过权利。"
    else:
        demand = f"未约定保证期间。{day(case.due_on + timedelta(60))}，原告要求保证人{OTHER}承担保证责任。"
        case.story += case.say("保证期间为借款到期后两年。", demand)
    case.outcomes.append("reject" if cut else "support")


def guarantee_form(case, cut):
    case.lent_in(2025)
    case.more_claims = [f"判令被告{OTHER}承担连带保证责任"]
    form = case.say("未约定保证方式", "约定为一般保证") if cut else "约定承担连带责任保证"
    case.story = f"被告{OTHER}作为保证人签字，{form}，保证期间为两年。"
    case.outcomes.append("partial" if cut else "support")


def spouse(case, cut):
    case.face *= 6
    case.more_claims = [f"判令被告{OTHER}对上述债务承担共同还款责任"]
    signed = case.say(f"{OTHER}也在借条上作为共同借款人签字。", f"{OTHER}事后对该借款予以追认。")
    case.story = "两被告系夫妻关系。" + (
        case.say(f"{OTHER}未在借条上签字。", f"借条上只有{BORROWER}一人签名。") if cut else signed
    )
    case.outcomes.append("reject" if cut else "support")


def fees(case, cut):
    case.more_claims = ["判令被告支付律师费6000元"]
    clause = "双方对律师费未作约定。" if cut else "双方还约定，因追索借款发生的律师费由借款人承担。"
    case.story = clause + "原告为本案支付律师费6000元。"
    case.outcomes.append("reject" if cut else "support")


def one_cap(case, cut):
    case.rate = case.asked_rate = case.say(case.cap, 10) if cut else 6
    case.more_claims = [f"判令被告支付违约金（自{day(case.due_on + timedelta(1))}起按年利率6%计算至付清之日止）"]
    case.story = "双方还约定逾期按年利率6%支付违约金。"
    case.outcomes.append("support" if not cut else "reject" if case.rate == case.cap else "partial")


def relent(case, cut):
    case.story = (
        case.say("该款系原告从银行贷款后转借给被告。", "出借款项来源于原告的信用卡套现。")
        if cut
        else case.say("该款系原告的自有资金。", "被告借款是为了归还其银行贷款。")
    )
    case.outcomes[1] = "partial" if cut else "support"


def compounding(case, cut):
    first, rate = case.face, 30 if cut else 10
    first_on = case.lent_on
    case.lent_in(first_on.year + 1)
    case.face, case.asked_rate = first * (100 + rate) // 100, None
    case.delivery = (
        f"该借条系结算后重新出具：原告于{day(first_on)}出借本金{first}元，借条金额包含前期利息{case.face - first}元。"
    )
    case.principal = first * (1 + min(rate, CAPS[first_on.year]) / 100)
    case.outcomes = ["partial" if cut else "support"]


RULES = (
    *(cap, cap_of_an_old_loan, agreed_rate, no_interest, overdue_rate, deducted, repaid, order_of_payment, overpaid),
    *(repaid_in_full, limitation, interruption, guarantee_period, guarantee_form, spouse, fees, one_cap, relent),
    compounding,
)


def invent(each, seed=0):
    """By name, `each` cases that every rule cuts, and as many near misses."""
    draw, cases = random.Random(seed), {}
    for rule in RULES:
        for cut in (True, False):
            for number in range(each):
                lent_on = date(draw.choice((2023, 2024)), draw.choice((3, 4)), draw.randint(2, 19))
                case = Invented(draw, draw.randint(4, 40) * 10_000, lent_on)
                rule(case, cut)
                case.principal = case.face if case.principal is None else case.principal
                cases[f"{rule.__name__}-{'cut' if cut else 'near'}-{number}"] = case
    return cases
