"""Invented judgments and complaints, built around the passage that a test is about."""

from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.factors.readers import read_factors
from extractors.text.rules import Finding
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

DEATH = "被告李四海於民國112年3月5日上午8時許，駕駛自用小客車撞及被害人林長青，林長青因而死亡。"
INJURY = "被告李四海於民國112年3月5日上午8時許，駕駛自用小客車撞及原告，"


def judgment(claims="", reasons="", defence="金額過高", plaintiffs=("林春雨",), defendants=("李四海",)):
    caption = "".join(f"原告　{name}\n" for name in plaintiffs) + "".join(f"被告　{name}\n" for name in defendants)
    return Judgment(
        f"臺灣臺中地方法院民事判決\n{caption}上列當事人間請求損害賠償事件，本院判決如下：\n主文\n被告應給付原告。\n"
        f"事實及理由\n一、原告主張：{claims}。\n二、被告則以：{defence}。\n三、本院之判斷：{reasons}。\n"
        "中華民國113年5月2日\n民事第一庭法官某某\n"
    )


def complaint(claims):
    return Judgment(
        f"民事起訴狀\n原告　林春雨\n被告　李四海\n為請求損害賠償事件，依法起訴：\n{claims}。\n謹狀", is_complaint=True
    )


def rows(document, harm, relations=(), relatives=()):
    """A dict of values for each plaintiff. `relatives` are the indices, from 0, of those who sue under art. 195(3)."""
    claimants = [
        Claimant(
            party,
            harm,
            awarded=None if document.is_complaint else Finding(1, 0, 1, "given"),
            relation=Finding(relations[index], 0, 1, "given") if relations else None,
            relative_claim=Finding(True, 0, 1, "given") if index in relatives else None,
        )
        for index, party in enumerate(document.plaintiffs)
    ]
    found = read_factors(document, FACTORS if harm == "death" else INJURY_FACTORS, claimants)
    values = [found[None] | found[party] for party in document.plaintiffs]
    for finding in (finding for row in values for finding in row.values()):
        assert finding.rule
        assert 0 <= finding.start < finding.end <= len(document.text)
    return [{column: finding.value for column, finding in row.items()} for row in values]


def death(claims="", reasons="", relations=(), **parts):
    return rows(judgment(DEATH + claims, reasons, **parts), "death", relations)


def injury(claims="", reasons="", relatives=(), **parts):
    return rows(judgment(INJURY + claims, reasons, **parts), "injury", relatives=relatives)


def pick(row, expected):
    """The row's values of the expected columns, None for what it leaves out."""
    return {column: row.get(column) for column in expected}
