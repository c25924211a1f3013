"""Whether a file's or folder's name is safe to publish, judged with no document at hand."""

import re
import unicodedata
from functools import cache

from extractors.text.names.romanised import names_someone

_PLACES = (
    "臺灣 福建 臺北 新北 士林 板橋 桃園 新竹 苗栗 臺中 南投 彰化 雲林 嘉義 臺南 高雄 橋頭 屏東 臺東 花蓮 宜蘭 基隆 "
    "澎湖 金門 連江 三重 中壢 內湖 竹北 竹東 沙鹿 豐原 員林 北斗 斗六 虎尾 北港 朴子 新市 柳營 岡山 鳳山 旗山 潮州 "
    "羅東 新店 埔里 馬公 中国 大陆 台湾 北京 天津 上海 重庆 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 江西 山东 河南 "
    "湖北 湖南 广东 海南 四川 贵州 云南 陕西 甘肃 青海 内蒙古 广西 西藏 宁夏 新疆"
)
_WORDS = (
    "法院 地方 高等 最高 分院 地院 簡易 簡易庭 民事 刑事 行政 家事 少年 司法院 智慧財產 商業 懲戒 憲法 法庭 判決 "
    "裁定 裁判 起訴 答辯 上訴 聲請 準備 陳報 書狀 附帶 訴訟 筆錄 言詞 辯論 調解 和解 損害 賠償 侵權 行為 車禍 交通 "
    "事故 死亡 傷害 受傷 慰撫金 精神 原告 被告 案件 案例 資料 檔案 文件 附件 草稿 範本 範例 測試 副本 複本 備份 新增 "
    "資料夾 工作表 活頁簿 清單 試算 估算 年度 更新 下載 一審 二審 三審 保險 理賠 證據 掃描 修正 匯出 結果 全部 其他 "
    "未命名 已結 未結 人民 中级 高级 基层 判决 文书 起诉 答辩 上诉 申请 诉讼 庭审 开庭 笔录 记录 调解 民间 借贷 借款 "
    "纠纷 合同 一审 二审 再审 证据 材料 资料 数据 档案 文档 模板 样本 示例 测试 备份 新建 文件夹 工作簿 表格 清单 "
    "汇总 下载 导出 结果 扫描 终稿 修改 代理词 意见 补充 变更 请求 执行 卷宗 已结 未结 要素式 收件箱"
)
_LETTERS = "年月日第次号號字卷份版批書书狀状案表的及與与和省市一二三四五六七八九十〇零"
_COURT_WORDING = (
    r"[A-Z]{3,5}[,_]\d{2,3}[,_][一-鿿()\ue000-\uf8ff]{1,10}[,_]\d{1,6}(?:[,_]\d{8}(?:[,_]\d{1,3})?)?(?!\d)"  # a JID
    r"|\d{2,3}年度?[一-鿿]{1,6}字第?\d{1,6}號"
    r"|\(\d{4}\)[一-鿿](?:\d{0,4}民[初终再申]|[一-鿿]{1,3}[民商][一二三]?[初终]字第)\d{1,6}号"
    r"|(?<![一-鿿])(?:[一-鿿]{2,3}?[省市县区]){1,3}(?:[中高]级)?人民法院"
    r"|(?<![\da-fA-F])(?=\d*[a-fA-F])[\da-fA-F]{8}(?:-?[\da-fA-F]{4}){3}-?[\da-fA-F]{12}"  # a document's id at wenshu
    r"|(?<![\da-z])(?=(?:\d*[a-f]){2})[\da-f]{12,64}(?![\da-z])"  # a digest
)
_DAY = r"(?:0[1-9]|1[0-2])[-_.]?(?:0[1-9]|[12]\d|3[01])"
_DATE = (
    rf"(?<![\dA-Z])(?:(?:19|20)\d\d[-_.]?{_DAY}(?:[-_ T]?[0-2]\d(?:[-_.]?[0-5]\d){{1,2}})?|1[01]\d{_DAY}"
    r"|(?:19|20)\d\d(?:0[1-9]|1[0-2])?|000\d{1,5})(?!\d)(?![- ]\d{4}[- ]\d{4})"
)
_PRIVATE_NUMBER = r"\d(?:[-. ]?\d){6}|@|(?<![A-Za-z\d])(?:[A-Z]{2,3}-\d{4}|\d{4}-[A-Z]{2})(?![A-Za-z\d])"
_LATIN_WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])"


@cache
def _vocabulary() -> re.Pattern[str]:
    words = sorted(f"{_PLACES} {_WORDS}".split(), key=len, reverse=True)
    return re.compile("|".join([*words, f"[{_LETTERS}]"]))


def perhaps_personal(name: str) -> bool:
    """Whether the name, or path, perhaps names a person or holds a private number.

    It errs on the safe side: any Chinese beyond a vocabulary of court and office words counts as a name.
    """
    rest = re.sub(_COURT_WORDING, "/", unicodedata.normalize("NFKC", name))
    if re.search(_PRIVATE_NUMBER, re.sub(_DATE, "/", rest)):
        return True
    if not rest.isascii():
        unknown = _vocabulary().sub("", rest.replace("台", "臺").replace("臺湾", "台湾"))
        if any(letter.isalpha() and not letter.isascii() for letter in unknown):
            return True
    return names_someone([word.lower() for word in re.findall(_LATIN_WORD, re.sub(r"[vV]\d", "", rest))])
