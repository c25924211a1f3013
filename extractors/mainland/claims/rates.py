"""The rates that a claim or an order names: those at which interest runs, and those that it may not pass."""

import re

from extractors.mainland.rates import STATED_RATE, Rate, stated_rate
from extractors.text.numerals import parse_number
from extractors.text.rules import Rule

STATED = Rule(
    "stated_rate",
    STATED_RATE,
    ["月利率2%", "月息1分5", "日万分之五", "月利率15‰", "月息八厘", "每月三个点"],
    ["分三期", "十分之一"],
    opens_with=r"\d零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾百千万",
)
BENCHMARK = Rule(
    "benchmark_rate",
    r"(?:(?P<lpr>市场报价利率|报价利率|LPR)|(?:(?<!合)同期|同[类档]|银行|基准|[贷存]款(?!产生))[^，；。%\d]{0,8}?利[率息])"
    r"(?:[^，；。%倍]{0,16}?(?P<times>[\d.]{1,4}|[一二两三四])倍)?",
    [
        "按银行同期贷款利率的四倍",
        "市场报价利率",
        "报价利率",
        "LPR的4倍",
        "同期利率",
        "同类利率",
        "存款利率",
        "基准利率",
    ],
    ["合同期内利息", "因贷款产生的利息"],
    opens_with="市报L同银基贷存",
)
CEILING = Rule(
    "rate_ceiling",
    r"(?:不[得能应]?|[如若][^，；。）]{0,8})(?:超[过出]|高于)(?P<above>[^；。）]{2,40}?(?:[%‰倍分]"
    r"|利率(?=[，）])))(?:，则[^，；。）]*)?"
    r"|以(?P<limit>[^，；。（）以]{2,40})为上?限",
    [
        "不得超过年利率24%",
        "不高于银行贷款利率的四倍",
        "若月利率超过2%，则按2%计算",
        "（不超出同期贷款利率）",
        "以年利率6%为限",
    ],
    opens_with="不如若以",
)
_RATE_UNIT = re.compile("[%‰‱点分毛角厘]")
_TIMES_BEFORE = re.compile(r"([\d.]{1,4}|[一二两三四])倍[^，；。倍]{0,24}$")
_RAISED = re.compile(r"[^，；。%]{0,12}?(?:上浮|加收|加计)(\d{1,3})%")


def find_rates(words: str) -> list[Rate]:
    stated = filter(None, map(stated_rate, STATED.finditer(words) if _RATE_UNIT.search(words) else ()))
    rates = [rate for rate in stated if rate.pct]
    previous_end = 0
    for match in BENCHMARK.finditer(words):
        lead = words[max(previous_end, match.start() - 28) : match.start()]
        previous_end = match.end()
        if match["lpr"] and lead in ("（", "（即", "即", "（一年期") and rates and rates[-1].multiple:
            if not match["times"]:
                continue
            rates.pop()  # 贷款市场报价利率（LPR）的四倍 names one rate twice
        times = match["times"] or (before[1] if (before := _TIMES_BEFORE.search(lead)) else "1")
        raised = _RAISED.match(words, match.end())
        multiple = (parse_number(times) or 1) * (1 + int(raised[1]) / 100 if raised else 1)
        is_lpr = match["lpr"] or "报价" in match[0] or "拆借" in lead + match[0]
        benchmark = "deposit" if "存款" in match[0] else "lpr" if is_lpr else "bank"
        capped = re.search("[不未][得能]?超|为限", words[max(0, match.start() - 12) : match.end() + 4])
        spelled_out = STATED.search(words, match.end(), match.end() + 10) and "上浮" not in words
        if not capped and not (spelled_out and rates):
            rates.append(Rate(multiple=multiple, benchmark=benchmark))
    return rates


def find_ceilings(words: str) -> list[Rate]:
    """The rates that interest may not pass."""
    return [rate for found in CEILING.finditer(words) for rate in find_rates(found[str(found.lastgroup)])]


def running_rates(words: str) -> list[Rate]:
    """The rates at which interest runs; a ceiling counts only where there is no other."""
    return (CEILING.search(words) and find_rates(CEILING.pattern.sub("", words))) or find_rates(words)
