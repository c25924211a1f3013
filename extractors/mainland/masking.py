"""Replace names by who they are (被告1, 担保人1), and other personal details by what they are (〔号码〕)."""

import re

from extractors.mainland.document.docket import CASE_NUMBER, STAGES
from extractors.mainland.document.people import People
from extractors.text.masking import EMAIL, Matches, apply_masks
from extractors.text.rules import Rule

_HIDDEN_DIGIT = r"[\dXx×*]"
_YEAR = r"[\dXx×*○零一二三四五六七八九]{2,4}"
_BIRTH_DAY = (
    rf"{_YEAR}(?: ?年 ?[^，。；年月]{{1,3}} ?月(?: ?[^，。；日]{{1,3}} ?[日号])?"
    r"| ?年|[./-]\d{1,2}(?:[./-]\d{1,2})?)"
)
_ETHNIC = (
    "汉|回|满|壮|苗|彝|藏|侗|瑶|白|黎|傣|畲|水|佤|羌|土|怒|京|土家|蒙古|维吾尔|布依|朝鲜|哈尼|哈萨克|傈僳|仡佬|东乡|拉祜|纳西|仫佬|锡伯"
    "|柯尔克孜|景颇|达斡尔|撒拉|布朗|毛南|塔吉克|普米|阿昌|鄂温克|基诺|德昂|保安|俄罗斯|裕固|乌孜别克|门巴|鄂伦春|独龙|赫哲|高山|珞巴|塔塔尔"
)
_PLACE_NAME_LETTER = r"[^\W\d的在于向与和及将以对其有为是位住被原告名下了到从把用系由给借押]"
_PROVINCES = "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼"
_HOUSE_NUMBER = r"[\dA-Z×*一二三四五六七八九十、-]{1,12}(?:号楼|号院|号|幢|栋|座|单元|室|组|弄|层|楼|户|队|社)"
_HOUSES = "号幢栋座室组弄楼队社"

_FIGURES = "0-9０-９"  # `re` scans for these twice as fast as for \d
_SUM = r"(?![\d.,]*[元万年])"
_OPERATOR = "-+×*÷/=＋－＝"
NUMBER = Rule(
    "identifying_number",
    r"(?P<cue>(?:号码?|电话|手机|[账帐]户|QQ|尾[号数]"
    rf"|身份证)[为是：（]{{0,2}})(?<![\d.]号)(?:[A-Za-z][\w-](?a:[\w-]{{3,}})"
    rf"|{_HIDDEN_DIGIT}[\dXx×* \n－-]{{2,}}{_HIDDEN_DIGIT}){_SUM}"
    r"|(?<!\d)(?:1[3-9]\d[-－.]\d{4}[-－.]\d{4}|（?0\d{2,3}[-－）]\d{7,8}|\d{6}[-－.]\d{8}[-－.]\d{3}[\dXx]"
    rf"|[3-69]\d{{3}}(?:[-－.]\d{{4}}){{3}}(?:[-－.]\d{{1,3}})?)(?![\d元=＝])"
    r"|(?<!\d)(?<!\D0\.)\d(?:[ \n]?\d){10,}+[Xx]?(?![元万年])"
    rf"|(?<!{_HIDDEN_DIGIT})(?=\d*+[Xx×*]{{3}}){_HIDDEN_DIGIT}{{11,}}+(?![元万年])"
    rf"|(?<![{_OPERATOR}\d,])(?<!\d\.)\d{{7,10}}+(?<!00)(?![.,]\d|[{_OPERATOR}为元万年])"
    r"|[一幺][三四五六七八九][○零一幺二三四五六七八九]{9}"
    rf"|{EMAIL}|[{_PROVINCES}][A-Z][·•.-]?[A-Z\d×*]{{5,6}}",
    [
        "身份证号33019919800101001X",
        "电话1234",
        "手机1234",
        "账户1234",
        "QQ1234",
        "身份证1234",
        "139-0000-0001",
        "0571-80000001",
        "330199-19800101-001X",
        "6200-0000-0000-0001",
        "6200 0000 0000 0001",
        "6200****0001",
        "80000001",
        "尾号为1234",
        "微信号：lin_01a",
        "lin@example.com",
        "浙Z12345",
        "一三九零零零零零零零一",
    ],
    [
        "借款12500000元",
        "2013-10-29",
        "以1000000为基数",
        "账户50000元",
        "50000×24×365",
        "100000-20000-3000=77000",
        "1234567.5",
        "1234567+1",
    ],
    opens_with=rf"{_FIGURES}A-Za-z_.×*（号电手账帐尾身一幺\-{_PROVINCES}",
)
BIRTH = Rule(
    "birth_date",
    rf"(?:出生日期|出生年月|出生于?|(?<![发产])生于|(?<![发产])生日)[为是：]? ?{_BIRTH_DAY}|{_BIRTH_DAY} ?(?:出生"
    r"|生(?![效产意活病]))",
    [
        "1980年1月2日出生",
        "生于1980年1月",
        "出生1980年",
        "生日：1980年1月2日",
        "一九八○年一月二日生，",
        "出生日期：1980-01-02",
        "85年6月7号生的",
        "1980 年 3 月 4 日 出生",
    ],
    ["2015年1月2日生效", "借款发生于2015年1月2日", "发生日为2015年1月2日"],
)
SEX = Rule(
    "sex",
    r"性别[：为]?[男女]|[男女]性?(?<![^，：（、][男女])(?=[，。）、；]|$)"
    rf"|[男女](?:(?=(?:{_ETHNIC})族|〔生日〕)(?<![子儿长次一生].)|(?<=， .)(?= [，。])|(?<=我是.)(?=的))",
    ["某人，男，", "性别：女", "被告1男汉族", "PER ， 男 ，", "我是女的"],
    ["生育一女，"],
)
ETHNICITY = Rule(
    "ethnicity", rf"民族：?(?:{_ETHNIC})族?|(?:{_ETHNIC})族(?!自治)", ["汉族", "土家族", "民族：回"], ["家族"]
)
RESIDENCE = Rule(
    "residence",
    r"(?P<cue>住所地?|住址|户籍所在地|户籍地址?|居住地|地址|位于|[坐座]落[于在]?|住[在于]?)[为是：]?"
    r"(?=[^，。；\n]{0,12}[省市县区镇乡村路街巷])[^，。；：\n（）的]{2,60}?(?=[，。；：\n（）的]|房[屋产]|$"
    r"|[作做享提抵])",
    ["住青河市东湖区柳岸路8号", "位于青河市柳岸小区3幢的房屋"],
    ["住院治疗"],
)
STREET = Rule(
    "street_address",
    rf"{_PLACE_NAME_LETTER}{{1,20}}(?:路|街|巷|弄|大道|胡同|村|小区|花园|[苑园城府庭湾里]|公寓|大厦"
    rf"|广场){_PLACE_NAME_LETTER}{{0,6}}?{_HOUSE_NUMBER}"
    rf"(?:{_PLACE_NAME_LETTER}{{0,8}}?{_HOUSE_NUMBER}){{0,5}}(?:\d{{3,4}}(?![\d元年万]))?",
    ["青河市柳岸路8号3幢201室", "柳岸村三组"],
)
_MAY_BE_A_NUMBER = re.compile(
    rf"[{_FIGURES}A-Za-z×*@一幺](?:(?<=[A-Za-z×*@])|(?<=[一幺])[三四五六七八九]"
    r"|(?<=\d)(?:[\d \n.－）-]{6}|(?<=[号码话机户数证为是：（].)[\d \n－-]{3}(?![\d.,]*[元万年])))"
)
# Each reads what those before it have left: SEX looks for 〔生日〕. It is tried only on a text with one of its letters.
_DETAILS = (
    (STAGES, Matches(CASE_NUMBER, "〔案号〕", re.compile(rf"[民商].{{0,5}}[{STAGES}]字?第?\d"))),
    ("生", Matches(BIRTH, "〔生日〕", re.compile(r"生(?:[于日]|(?<=[出日号月年\d ]生)(?!效))"))),
    ("住位坐座址籍", Matches(RESIDENCE, "〔地址〕")),
    (_HOUSES, Matches(STREET, "〔地址〕", re.compile(rf"[{_HOUSES}](?<=[\dA-Z×*一二三四五六七八九十].)"))),
    ("", Matches(NUMBER, "〔号码〕", _MAY_BE_A_NUMBER)),
    ("男女", Matches(SEX, "〔性别〕")),
    ("族", Matches(ETHNICITY, "〔民族〕")),
)
_TELLING_LETTER = re.compile(f"[{''.join(letters for letters, _ in _DETAILS)}]")
_ROLE_BEFORE = re.compile(r"(?:(被告)[\d一二三四五]?|(原告|第三人|担保人|保证人|证人|代理人))\n?\Z")
_PLACEHOLDER_NAME = re.compile(r"<person_?name>", re.IGNORECASE)


def mask_passage(passage: str, people: People) -> str:
    """A passage of cleaned text, masked with the labels of its case."""
    pieces: list[str] = []
    done = 0
    for start, end, label in people.find(passage):
        # The space keeps 被告1 apart from a sum or a year that follows it.
        gap = " " if passage[end : end + 1].isdigit() and label[-1].isdigit() else ""
        pieces += _without_role(passage[done:start], label), label, gap
        done = end
    masked = "".join([*pieces, passage[done:]])
    return mask_details(_PLACEHOLDER_NAME.sub("某人", masked) if "<" in masked else masked)


def _without_role(before: str, label: str) -> str:
    """The words before a name, less the role that its label repeats."""
    if before.endswith(("原告", "被告")):
        return before.removesuffix(label[:2])
    role = _ROLE_BEFORE.search(before, max(len(before) - 4, 0))
    return before[: role.start()] if role and label.startswith((role[1] or role[2]).replace("保证", "担保")) else before


def mask_details(text: str) -> str:
    """Everything but names."""
    present = set(_TELLING_LETTER.findall(text))
    for letters, finder in _DETAILS:
        if (not letters or not present.isdisjoint(letters)) and (masks := finder(text, 0, len(text))):
            text = apply_masks(text, masks)
    return text
