"""What a person owns, from a passage about that person: 名下有房屋、土地各1筆及汽車2輛，無其他財產."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractors.taiwan.factors.statements import Statement, clauses, stated
from extractors.text.numerals import parse_int
from extractors.text.rules import Finding, Rule

_NOUNS = {
    "real_estate": "不動產 房地 房屋 房子 房產 建物 住宅 公寓 土地 田賦 田地 農地 建地 林地 旱地",
    "cars": "汽車 車輛 客車 貨車 轎車 車子 自用車",
    "motorcycles": "機車",
    "investments": "投資 股票 持股 股權 出資 基金 有價證券",
}
_COLUMNS = {noun: column for column, nouns in _NOUNS.items() for noun in nouns.split()}
_ANY_ASSET = "|".join(_COLUMNS)
_GENERAL = "不動產"
_HOUSE_AND_LAND = "房地"

OWNS = Rule(
    "assets.owns",
    rf"名下(?!等情|之?(?:車牌|牌照|該)|[甲乙A-Z]車)|名有|財產(?:資料)?(?:總額[^，；。]{{0,18}}（包[括含]|[則各尚僅只均]{{0,2}}[有為：])|擁有"
    rf"|(?:^|(?<=[，；、]))[並且另但亦尚僅只均也惟而其]{{0,3}}(?:所?有|無|沒有)[^，；。]{{0,10}}?(?:{_ANY_ASSET})(?!車主|詳細|車籍|駕)"
    rf"|(?<=，)(?:(?:{_ANY_ASSET})(?:、(?:{_ANY_ASSET})){{0,3}}各?\d{{1,3}}[筆輛棟]|及[^，；。]{{0,8}}共有)",
    ["名下有", "其財產有", "，另有投資", "，無不動產"],
    ["騎乘機車"],
)
ITEM = Rule(
    "assets.item",
    r"(?P<each>各有?)?(?<![\d,.○])(?P<count>\d{1,3}|[一二兩三四五六七八九十]{1,3})(?:筆|棟|間|戶|幢|輛|部(?!分)|[台臺](?![北中南東灣])|塊)"
    rf"|(?P<noun>{_ANY_ASSET}|汽(?=、?機車))|(?P<no>無|沒有|未有)|(?P<has>有)|(?P<gap>[、及與和暨])"
    r"|(?P<other>財產|所得|存款|腳踏車)",
    ["房屋", "各1筆", "兩輛"],
)
NOTHING = Rule(
    "assets.nothing",
    r"(?:無|沒有|未有)(?:任何|申報|登記|自有|(?:所得|收入|不動產)[、及與或]?)?(?P<else>其[他餘它])?(?:任何)?[財資恆]產(?!上|損|足|可|維持)"
    r"|(?P<worthless>財產(?:總額|價值)?(?:合計)?[均皆則]?為?0元)",
    ["名下無財產", "並無其他財產", "查無所得及財產", "財產總額為0元"],
    ["無財產上損害", "無財產足以維持生活"],
)
BARE_TOTAL = Rule(
    "assets.bare_total",
    r"(?:等(?:財產|資產)?[共合總]?計?|[共合總]計?)[\d一二三四五六七八九十]{1,3}筆",
    ["等財產共12筆", "合計五筆"],
    ["各1筆"],
)
ROUGH_COUNT = Rule("assets.rough_count", r"[\d一二兩三四五六七八九][、至到~～]$", ["二、", "2至"], ["1筆、"])
_UNNAMED_ASSETS = re.compile(r"財產(?:資料)?共?有?[1-9數多]\d*筆")
_ONLY = re.compile("僅|只有")
_ARGUMENT = re.compile("[自供]住|居住|變[賣價]|扣除|出[售租]|處分|[上前][開揭述]|該|系爭|肇事|是否|有無|車牌|明細|清單")


@dataclass(slots=True)
class _Asset:
    noun: str
    start: int
    end: int
    owned: bool
    count: int | None = None
    is_vague: bool = False
    """Counted only roughly, as 兩三筆."""

    @property
    def column(self) -> str:
        return _COLUMNS.get(self.noun, "cars")


def read_assets(text: str, start: int, end: int) -> Iterator[Statement]:
    assets: list[_Asset] = []
    unknown: set[str] = set()
    for clause_start, clause_end in clauses(text, start, end):
        if owns := OWNS.search(text, clause_start, clause_end):
            listed = _listed(text, owns.start(), clause_end)
            argued = _ARGUMENT.search(text, owns.start(), clause_end) is not None
            unknown |= {asset.column for asset in listed if asset.is_vague}
            if len({asset.column for asset in listed}) > 1 and BARE_TOTAL.search(text, listed[-1].start, clause_end):
                unknown |= {asset.column for asset in listed if asset.owned and asset.count is None}
            if not (argued and assets):
                assets += [asset for asset in listed if asset.owned or not argued]
    for column in _NOUNS:
        if column not in unknown and (named := [asset for asset in assets if asset.column == column]):
            counted = any(asset.count is not None or not asset.owned for asset in named)
            yield Statement(column, Finding(_total(named), named[0].start, named[-1].end, ITEM.name), weak=not counted)
    yield from _not_owned(text, start, end, assets)


def _not_owned(text: str, start: int, end: int, assets: list[_Asset]) -> Iterator[Statement]:
    unnamed = [column for column in _NOUNS if all(asset.column != column for asset in assets)]
    nothing = NOTHING.search(text, start, end)
    # Tax records value a car at nothing, so a total of 0 rules out assets only where none is mentioned.
    if nothing and not (nothing["worthless"] and (assets or _UNNAMED_ASSETS.search(text, start, end))):
        for column in unnamed:
            yield stated(column, 0, NOTHING, nothing, weak=bool(nothing["else"] or nothing["worthless"]), rank=-1)
    elif (
        assets
        and "real_estate" in unnamed
        and (only := _ONLY.search(text, max(start, assets[0].start - 20), assets[0].start))
    ):
        yield Statement("real_estate", Finding(0, only.start(), assets[-1].end, "assets.only"), weak=True)


def _listed(text: str, start: int, end: int) -> list[_Asset]:
    """The assets in one clause. A count belongs to the noun before it in its item, or else to the next one."""
    assets: list[_Asset] = []
    owned = True
    open_asset: _Asset | None = None
    waiting: re.Match[str] | None = None
    counts_other = False
    for token in ITEM.finditer(text, start, end):
        if token["noun"]:
            open_asset = _Asset(token["noun"], (waiting or token).start(), token.end(), owned)
            open_asset.count = parse_int(waiting["count"]) if waiting else None
            open_asset.is_vague = waiting is not None and _is_vague(text, waiting)
            assets.append(open_asset)
            waiting, counts_other = None, False
        elif token["count"]:
            if open_asset and open_asset.count is None:
                open_asset.is_vague = _is_vague(text, token)
                _count(assets, token, sums_up=text[token.start() - 1] in "共等計" or _run_together(assets))
            elif not counts_other:
                waiting = token
        elif not (token["gap"] and ROUGH_COUNT.match(text, token.start() - 1, token.end())):
            owned = not token["no"] and (owned or bool(token["has"]))
            counts_other = bool(token["other"])
            if not (token["has"] and open_asset):
                open_asset = waiting = None
    return assets


def _is_vague(text: str, count: re.Match[str]) -> bool:
    is_range = ROUGH_COUNT.search(text, max(count.start("count") - 2, 0), count.start("count"))
    return bool(is_range) or (parse_int(count["count"]) is None and not count["count"].isdecimal())


def _run_together(assets: list[_Asset]) -> bool:
    """土地田賦16筆 counts both kinds."""
    return len(assets) > 1 and assets[-2].end == assets[-1].start


def _count(assets: list[_Asset], token: re.Match[str], *, sums_up: bool) -> None:
    """Give the last asset its count. 各1筆 reaches back to the uncounted ones, and 共5筆 includes them."""
    last = assets[-1]
    last.count, last.end = parse_int(token["count"]) or None, token.end()  # 0 is a masked figure
    if sums_up and any(asset.count is None and asset.column != last.column for asset in assets[:-1]):
        last.count = None  # the total of unlike things
        return
    for earlier in reversed(assets[:-1]):
        if earlier.count is not None:
            break
        if token["each"]:
            earlier.count = last.count
        elif sums_up and earlier.column == last.column:
            earlier.count = 0


def _total(assets: list[_Asset]) -> int:
    """Each kind named without a count is one. 不動產 only sums up the kinds beside it, unless it has the count."""
    owned = [asset for asset in assets if asset.owned]
    general = [asset for asset in owned if asset.noun == _GENERAL]
    if general and general[0].count is not None:
        return general[0].count
    kinds = [asset for asset in owned if asset.noun != _GENERAL] or general
    counted = [asset for asset in kinds if asset.count is not None]
    uncounted = {asset.noun for asset in kinds} - {asset.noun for asset in counted}
    if assets[0].column != "real_estate":
        return sum(asset.count or 0 for asset in counted) or min(len(uncounted), 1)
    units = [(asset.noun, asset.count or 0) for asset in counted] + [(noun, 1) for noun in uncounted]
    return sum(2 if (noun, count) == (_HOUSE_AND_LAND, 1) else count for noun, count in units)
