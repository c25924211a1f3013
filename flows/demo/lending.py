"""Invented judgments on private loans, of a court that does not exist."""

from typing import NamedTuple

_CAP_PCT = 14.6
"""Four times the LPR of March 2023, when each loan is made."""


class Loan(NamedTuple):
    face_cny: int
    deducted_cny: int
    rate_pct: float
    fees_cny: int
    """Claimed, though never agreed."""


LOANS = (
    Loan(150_000, 6_000, 24, 5_000),
    Loan(300_000, 0, 24, 12_000),
    Loan(80_000, 0, 12, 0),
    Loan(500_000, 15_000, 36, 0),
    Loan(60_000, 0, 18, 0),
)


def judgment(loan: Loan, number: int) -> str:
    """As plain text. No court's code begins with 示."""
    face, deducted, rate, fees = loan
    lent = face - deducted
    claims = [
        f"判令被告归还借款本金{face}元",
        f"判令被告支付利息（以{face}元为基数，自2023年3月1日起按年利率{rate:g}%计算至还清之日）",
        *([f"判令被告支付律师费{fees}元"] if fees else []),
        "本案诉讼费由被告负担",
    ]
    prayer = "；".join(f"{place}.{claim}" for place, claim in enumerate(claims, 1))
    kept_back = f"预先扣除利息{deducted}元，" if deducted else ""
    story = (
        f"2023年3月1日，被告向原告借款{face}元，出具借条一份，约定年利率{rate:g}%，于2024年2月29日前还清。"
        f"同日，原告{kept_back}通过银行转账实际交付{lent}元。借款到期后，被告分文未还。"
    )
    cuts = [
        *(["预先扣除的利息不计入本金。"] if deducted else []),
        *(["约定利率超过合同成立时一年期贷款市场报价利率四倍的部分，本院不予支持。"] if rate > _CAP_PCT else []),
        *(["双方未约定律师费的负担，对该项请求不予支持。"] if fees else []),
    ]
    lines = [
        "江南省青河市东湖区人民法院",
        "民事判决书",
        f"（2024）示0199民初{number}号",
        "原告：岑望舒，男，1979年1月2日出生，汉族，住青河市。",
        "被告：褚云帆，男，1983年6月5日出生，汉族，住青河市。",
        "原告岑望舒与被告褚云帆民间借贷纠纷一案，本院于2024年4月8日立案后，公开开庭进行了审理。本案现已审理终结。",
        f"原告向本院提出诉讼请求：{prayer}。事实和理由：{story}",
        "被告辩称，借款属实，目前无力偿还。",
        f"本院经审理认定事实如下：{story}",
        f"本院认为，双方借贷关系合法有效，被告应当还本付息。{''.join(cuts)}判决如下：",
        f"一、被告褚云帆于本判决生效之日起十日内归还原告岑望舒借款本金{lent}元，并支付利息（以{lent}元为基数，"
        f"自2023年3月1日起按年利率{min(rate, _CAP_PCT):g}%计算至还清之日）；",
        *(["二、驳回原告岑望舒的其他诉讼请求。"] if cuts else []),
        "案件受理费由被告负担。",
        f"二〇二四年六月{'一二三四五六七八九'[number - 1]}日",
    ]
    return "\n".join(lines)
