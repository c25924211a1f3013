"""The rows of an element-style complaint, of 2024 or 2025, as a prayer and an account of the loan."""

import re
from collections.abc import Iterator

from extractors.mainland.forms.cells import answer, read_cells, read_fields, written
from extractors.text.cleaning import Cleaned
from extractors.text.dates import DATE
from extractors.text.numerals import NUMBER, parse_number

_LABELS = {
    "prayer": "诉讼请求(?:[和与及]依据)?",
    "principal": "本金",
    "interest": "利息",
    "acceleration": "是否要求提前还款或解除合同",
    "security": "是否主张担保权利",
    "fees": "是否主张实现债权的费用",
    "costs": "是否主张诉讼费用?",
    "other_claims": "其他请求",
    "total": "标的总额",
    "grounds": "请求依据",
    "venue": "约定管辖和诉[前讼]保全|有无仲裁、法院管辖约定",
    "story": "事实[和与及]理由",
    "contract": "合同签订情况",
    "signers": "签订主体",
    "amount": "借款金额",
    "term": "借款期限",
    "rate": "借款利率",
    "delivery": "借款提供时间",
    "schedule": "还款方式",
    "repaid": "还款情况",
    "overdue": "是否存在逾期还款",
    "pledge": "是否签订物的担保（抵押、质押）合同",
    "pledged": "担保人、担保物",
    "ceiling": "是否最高额担保",
    "registered": "是否办理抵押、质押登记",
    "guarantee": "是否签订保证合同",
    "guarantee_form": "保证方式",
    "other_security": "其他担保方式",
    "remarks": "其他需要说明的内容",
    "evidence": "证据清单",
    "mediation": "对纠纷解决方式的意愿|是否了解调解[^☑□]{0,30}",
    "signature": "具状人",
}
_SUM = re.compile(rf"({NUMBER})(?:余?[美港欧日]?元|(?<=万)|$|(?=[，；。（]))")
_AS_OF = re.compile(r"截[至止]([^，；止]*)止?，?")
_RATE = re.compile(rf"({NUMBER})([%‰])/?每?([年季月日])(?:（[季月年/]+）)?")
_OWED = re.compile("尚?欠付?(?:借款)?(?:本金|利息)：?")
# A row adds to a prayer that is also written out in full only if that lacks these words.
_ASKED_IN_PROSE = {
    "principal": "本金|借款|欠款",
    "interest": "息|占用",
    "acceleration": "解除|提前",
    "security": "保证|担保|连带|优先",
    "fees": "律师|实现债权",
    "costs": "诉讼费|受理费",
}


def complaint_body(form: Cleaned, start: int) -> str:
    cells = dict.fromkeys(_LABELS, "") | read_cells(form, _LABELS, start)
    story = "".join(f"{sentence.rstrip('。')}。" for sentence in _story(cells) if sentence)
    return f"{_prayer(cells)}\n事实与理由：{story}"


def _prayer(cells: dict[str, str]) -> str:
    claims = {key: words for key, words in _claims(cells) if words}
    prose = written(cells["prayer"])
    if not re.search("[还付偿]", prose):
        return f"诉讼请求：{_listed(list(claims.values()))}"
    added = [words for key, words in claims.items() if not re.search(_ASKED_IN_PROSE.get(key, re.escape(words)), prose)]
    return f"诉讼请求：{prose}。" + (f"\n增加诉讼请求：{_listed(added)}" if added else "")


def _listed(claims: list[str]) -> str:
    return "；".join(f"{number}、{words}" for number, words in enumerate(claims, 1)) + "。"


def _claims(cells: dict[str, str]) -> Iterator[tuple[str, str]]:
    owed = _OWED.sub("", _AS_OF.sub("", cells["principal"]))
    yield "principal", f"被告归还借款本金{_with_unit(owed)}" if _is_sum(owed) else ""
    yield "interest", _interest(cells["interest"])
    if "解除合同☑" in cells["acceleration"]:
        yield "acceleration", "解除借款合同"
    elif answer(cells["acceleration"]) or "）☑" in cells["acceleration"]:
        yield "acceleration", "确认借款提前到期"
    if (security := _if_so(cells["security"], "内容")) is not None:
        is_demand = re.search("承担|受偿", security)
        yield "security", security if is_demand else _security(cells) + (security and f"（{security}）")
    if (fees := _if_so(cells["fees"], "(?:费用)?明细")) is not None:
        yield "fees", f"被告承担实现债权的费用{fees and '：'}{fees.replace('；', '、')}"
    if answer(cells["costs"]):
        yield "costs", "本案诉讼费由被告承担"
    for number, words in enumerate(re.split("[；。]", written(cells["other_claims"]))):
        yield f"other {number}", re.sub(r"^（?\d[、.）]", "", words)


def _interest(cell: str) -> str:
    fields = read_fields(cell, "计算方式", "是否请求支付至实际清偿之日止")
    runs_on = answer(fields["是否请求支付至实际清偿之日止"])
    as_of = DATE.search(found[1]) if (found := _AS_OF.match(fields[""])) else None
    owed = written(_OWED.sub("", fields[""][found.end() if found else 0 :]))
    method = written(fields["计算方式"]).replace("（", "，").replace("）", "")
    if not (_is_sum(owed) or method or runs_on):
        return ""
    until = f"{'暂' if runs_on else ''}计算至{as_of[0]}" if as_of and _is_sum(owed) else ""
    notes = "，".join(filter(None, [method, until, "此后计算至实际清偿之日止" if runs_on else ""]))
    return f"被告支付利息{_with_unit(owed) if _is_sum(owed) else ''}" + (notes and f"（{notes}）")


def _security(cells: dict[str, str]) -> str:
    if answer(cells["pledge"]) and not answer(cells["guarantee"]):
        return "原告对担保物享有优先受偿权"
    return f"{_guarantor(cells)}对上述债务承担{_guarantee_form(cells).replace('责任', '')}责任"


def _story(cells: dict[str, str]) -> Iterator[str]:
    yield written(cells["story"])
    yield written(cells["contract"])
    signers = read_fields(cells["signers"], "出借人", "贷款人", "借款人")
    yield "，".join(
        f"{role.replace('贷款', '出借')}{role and '为'}{name}"
        for role, cell in signers.items()
        if (name := written(cell))
    )
    yield from _delivery(cells)
    term = read_fields(cells["term"], "是否到期", "约定期限")
    if re.search(r"\d|[一二两三六半]", period := written(term["约定期限"] or term[""])):
        yield f"约定借款期限{'自' if DATE.match(period) else '为'}{period}"
    elif "约定" in period:
        yield "双方未约定借款期限"
    yield {True: "借款已到期", False: "借款尚未到期", None: ""}[answer(term["是否到期"])]
    yield _rate(cells["rate"])
    yield _after("约定", written(cells["schedule"], "其他").removeprefix("其他，"))
    yield from _repayments(cells["repaid"])
    if (since := _if_so(cells["overdue"], "逾期时间")) is not None:
        yield f"被告自{day[0]}起逾期" if (day := DATE.search(since)) else "被告已逾期"
    yield from _securities(cells)
    yield written(cells["remarks"])
    yield _after("合同依据为", written(read_fields(cells["grounds"], "合同约定", "法律规定")["合同约定"]))
    yield _after("原告的证据有", written(cells["evidence"]))


def _delivery(cells: dict[str, str]) -> Iterator[str]:
    amount = read_fields(cells["amount"], "约定", "实际提供", "提供方式")
    if _is_sum(agreed := written(amount["约定"] or amount[""])):
        yield f"约定借款{_with_unit(agreed)}"
    way = _after("通过", written(amount["提供方式"], "其他").removeprefix("其他，").replace("，", "和"))
    when, given = written(cells["delivery"]), written(amount["实际提供"])
    days = [day[0] for day in DATE.finditer(when)]
    if len(days) == 1 and not _is_sum(given):
        given = written(when.replace(days[0], ""))
    if _is_sum(given) or days or way:
        day = f"{days[0]}，" if len(days) == 1 else ""
        yield f"{day}原告{way}实际交付{_with_unit(given) if _is_sum(given) else '借款'}"
    if len(days) > 1:
        yield f"其中{when}"


def _rate(cell: str) -> str:
    words = written(re.sub("利率[☑□]|（?合同条款：?[^）]*）?", "", cell))
    if stated := _RATE.search(words):
        figure, sign, period = parse_number(stated[1]) or 0, stated[2], stated[3]
        rate = f"年利率{figure * 4:g}{sign}" if period == "季" else f"{period}利率{figure:g}{sign}"
        rest = words[stated.end() :].strip("，；")
        return f"约定{rate}{_after('，', rest)}" if figure else "双方未约定利息"
    if re.search("[未没]有?约定|无利?息|^无$|不计", words or cell):
        return "双方未约定利息"
    return "" if words.startswith("%") else _after("约定", words.removeprefix("约定"))


def _repayments(cell: str) -> Iterator[str]:
    fields = read_fields(cell.replace("还息至", "还息至："), "已还本金", "已还利息", "还息至")
    yield written(fields[""])
    for name, verb in (("已还本金", "归还本金"), ("已还利息", "支付利息")):
        if _is_sum(paid := written(fields[name])):
            yield f"被告已{verb}{_with_unit(paid)}"
        elif fields[name].startswith(("0", "无", "零")):
            yield f"被告未{verb}"
    if day := DATE.search(fields["还息至"]):
        yield f"利息付至{day[0]}"


def _securities(cells: dict[str, str]) -> Iterator[str]:
    if answer(cells["pledge"]):
        pledged = read_fields(cells["pledged"], "担保人", "担保物")
        yield f"{written(pledged['担保人']) or '被告'}以{written(pledged['担保物']) or '担保物'}提供抵押担保"
        yield {True: "已办理抵押登记", False: "未办理抵押登记", None: ""}[answer(cells["registered"])]
    if _if_so(cells["guarantee"] + cells["guarantee_form"], "签订时间|保证人|主要内容") is not None:
        fields = _guarantee_fields(cells)
        signed = f"{_guarantor(cells)}作为保证人{_after('于', written(fields['签订时间']))}签订保证合同"
        form = _guarantee_form(cells)
        yield signed + ("" if form == "保证" else f"，提供{form}") + _after("，", written(fields["主要内容"]))
    yield _after("另有担保：", _if_so(cells["other_security"], "形式|签订时间") or "")


def _guarantee_fields(cells: dict[str, str]) -> dict[str, str]:
    return read_fields(cells["guarantee"], "签订时间", "保证人", "主要内容")


def _guarantor(cells: dict[str, str]) -> str:
    return written(_guarantee_fields(cells)["保证人"]) or "保证人"


def _guarantee_form(cells: dict[str, str]) -> str:
    stated = written(cells["guarantee_form"])
    return next((form for form in ("一般保证", "连带责任保证") if form in stated), "保证")


def _if_so(cell: str, prompts: str) -> str | None:
    """The particulars of a row that is answered yes, or filled in with no answer; else None."""
    so, words = answer(cell), written(cell, prompts)
    return words if so or (so is None and words) else None


def _after(lead: str, words: str) -> str:
    return words and lead + words


def _is_sum(words: str) -> bool:
    return any(parse_number(found[1]) for found in _SUM.finditer(words))


def _with_unit(words: str) -> str:
    words = words.strip("，；。")
    return f"{words}元" if words[-1].isdigit() else words
