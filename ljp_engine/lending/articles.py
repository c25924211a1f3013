"""Citations, as in force for a case. Rules cite today's articles; older cases get their predecessors."""

from bisect import bisect_right
from datetime import date
from functools import cache

from ljp_engine.lending.rules.guarantee import CIVIL_CODE_FROM
from ljp_engine.lending.rules.limitation import THREE_YEARS_FROM
from ljp_engine.lending.rules.spouse import LENDER_PROVES_FROM
from warehouse.schema.rates import FIXED_CAP_FROM, LPR_CAP_FROM

_LAWS = {
    "CC": ("Civil Code", "民法典"),
    "PL": ("Private Lending Provisions", "民间借贷司法解释"),
    "PL20": ("Private Lending Provisions (August 2020)", "民间借贷司法解释（2020年8月）"),
    "PL15": ("Private Lending Provisions (2015)", "民间借贷司法解释（2015年）"),
    "O91": ("Lending Opinions (1991)", "借贷案件若干意见（1991年）"),
    "CL": ("Contract Law", "合同法"),
    "CLI": ("Contract Law Interpretation II", "合同法解释（二）"),
    "GP": ("General Provisions of the Civil Law", "民法总则"),
    "GPCL": ("General Principles of the Civil Law", "民法通则"),
    "GL": ("Guarantee Law", "担保法"),
    "GI": ("Guarantee Law Interpretation", "担保法解释"),
    "SI": ("Security Interpretation", "担保制度解释"),
    "LP": ("Limitation Provisions", "诉讼时效规定"),
    "SDI": ("Spousal Debt Interpretation", "夫妻债务解释"),
    "MLI": ("Marriage Law Interpretation II", "婚姻法解释（二）"),
}


def _pairs(listed: str) -> dict[str, str]:
    return {new: old for new, _, old in (pair.partition(">") for pair in listed.split(", "))}


_BEFORE_CODE = _pairs(
    "CC 157>CL 58, CC 557>CL 91, CC 561>CLI 21, CC 577>CL 107, CC 585>CL 114, CC 667>CL 196, CC 670>CL 200, "
    "CC 674>CL 205, CC 675>CL 206, CC 676>CL 207, CC 679>CL 210, CC 680>CL 211, CC 682>GL 5, CC 686>GL 19, "
    "CC 687>GL 17, CC 688>GL 18, CC 692>GL 26, CC 693>GL 26, CC 694>GI 34, SI 17>GI 8, SI 26>GI 125, SI 34>"
)
# These follow the day of the suit, not that of the loan.
_SUED_BEFORE = (
    (THREE_YEARS_FROM, _pairs("CC 188>GPCL 135, CC 192>GPCL 138, CC 193>, CC 195>GPCL 140")),
    (LENDER_PROVES_FROM, _pairs("CC 1064>MLI 24")),
    (CIVIL_CODE_FROM, _pairs("CC 188>GP 188, CC 192>GP 192, CC 193>GP 193, CC 195>GP 195, CC 1064>SDI 3, LP 4>LP 6")),
)
_ERAS = (date.min, FIXED_CAP_FROM, THREE_YEARS_FROM, LENDER_PROVES_FROM, LPR_CAP_FROM, CIVIL_CODE_FROM)
"""In order, the days from which suits are under other articles."""
_IN_1991 = _pairs("PL 2>O91 4, PL 24>O91 8, PL 25>O91 6, PL 27>O91 7, PL 28>O91 9, PL 29>O91 6")


def cite(articles: str, filed_on: date, lent_on: date | None) -> tuple[str, str]:
    """In English and Chinese, from such as 'CC 670, PL 26'."""
    lent_on = min(lent_on or filed_on, filed_on)
    era = _ERAS[bisect_right(_ERAS, filed_on) - 1]
    return _cite(articles, era, lent_on < CIVIL_CODE_FROM, lent_on < LPR_CAP_FROM)


@cache
def _cite(articles: str, filed_on: date, before_code: bool, before_lpr_cap: bool) -> tuple[str, str]:
    listed = articles.split(", ")
    if "PL 25" in listed and before_lpr_cap and filed_on >= LPR_CAP_FROM:
        listed.append("PL 31")
    in_force = dict.fromkeys(filter(None, (_in_force(each, filed_on, before_code) for each in listed)))
    cited = [(_LAWS[law], number) for law, number in map(str.split, in_force)]
    return (
        "; ".join(f"{english} art. {number}" for (english, _), number in cited),
        "、".join(f"《{chinese}》第{number}条" for (_, chinese), number in cited),
    )


def _in_force(article: str, filed_on: date, before_code: bool) -> str:
    for day, predecessors in _SUED_BEFORE:
        if filed_on < day and article in predecessors:
            return predecessors[article]
    if not article.startswith("PL "):
        return _BEFORE_CODE.get(article, article) if before_code else article
    if filed_on < FIXED_CAP_FROM:
        return _IN_1991.get(article, "")
    if filed_on < CIVIL_CODE_FROM:  # one article before the thirteenth has since been dropped
        number = int(article[3:])
        return f"{'PL15' if filed_on < LPR_CAP_FROM else 'PL20'} {number + (number >= 13)}"
    return article
