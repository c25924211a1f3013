"""The words that say what a sum is for: a head of damage, or something that comes off the total."""

from typing import NamedTuple

from extractors.text.lexicon import Lexicon
from extractors.text.rules import Rule

INSURANCE, PAID = DEDUCTIONS = ("insurance", "paid")
NO_TOPIC = ""
"""The label of the words with which a court leaves the heads: for its total, for fault or for interest."""

# Before the bar, words that name the topic wherever they stand. After it, words that do so only as the name of a cost.
_WORDS = {
    "medical": "醫療費 醫藥費 醫療用品 | 醫療 醫藥 就醫 就診 門診 急診 住院 治療 診療 手術 復健 藥品 藥費 藥材 藥物 "
    "中藥 中醫 醫材 耗材 輔具 用品 器材 營養 補品 保健 尿布 紗布 敷料 植牙 假牙 牙齒 牙科 義齒 矯正 除疤 疤痕 美容 "
    "整形 整型 醫美 雷射 證明書 診斷書 掛號 病房 推拿 針灸 整復 民俗療法 國術館 輪椅 拐杖 柺杖 枴杖 助行器 護具 背架 "
    "頸圈 護膝 護腰 義肢 氣墊床 病床 鋼釘 鋼板 諮商 急救 看護墊 日用品 生活上需要 生活上之需要 生活上所需 生活需要 "
    "生活所需 生活上支出 生活支出 生活上必要 生活必要 增加生活 證書 麻醉 醫療材料 特殊材料 照護材料 食品 補給品 "
    "必需品 快篩 貼布 尿片 鈣片 支架 回診 開刀 檢查 檢驗 診察 診所 藥局 藥膏 病歷 護腕 托手板 腋下拐 繃帶 棉棒 復建 "
    "傷口 修疤 輔助器 雜支 便盆 接骨 器具 看醫生 看病 牙口 牙冠 牙套 根管 修護品",
    "care": "看護費 照護費 | 看護 照護 照顧 安養 養護 護理之家 外勞 長照 居家服務 居服 照料 看顧 監護工 "
    "療養院 就業安定",
    "transport": "交通費 車資 計程車費 計乘車 | 交通 計程車 救護車 停車費 通勤 油資 油費 車費 高鐵 車馬 復康巴士 "
    "過路費 交通工具 車票 機票 捷運 火車 客運費",
    "lost_earnings": "工作損失 薪資損失 收入損失 工資損失 營業損失 薪資損害 工作損害 薪水損失 工作收入 所得損失 "
    "工作之損 薪資之損 收入之損 | 不能工作 無法工作 未能工作 不能營業 無法營業 無法上班 薪資 薪水 收入 請假 停業 誤工 "
    "年終 獎金 營收 休養 工作 加班費 扣薪 兼職 報酬 鐘點費",
    "lost_capacity": "勞動能力 勞動力 工作能力 勞動減損 勞動損失 勞能 | 勞力",
    "property": "修理費 修復費 維修費 修車費 修繕費 車損 財物損 財損 財產損害 財產損失 折舊 | 機車 車輛 汽車 客車 "
    "貨車 自行車 腳踏車 單車 A車 B車 修理 修復 維修 修車 修繕 零件 拖吊 拖車 交易價值 價值減損 貶值 貶損 代步 租車 "
    "安全帽 手機 眼鏡 衣物 衣服 外套 褲子 長褲 衣褲 仔褲 鞋子 球鞋 皮鞋 動鞋 手錶 電腦 筆電 雨衣 背包 財物 殘值 "
    "行動電話 烤漆 鈑金 板金 塗裝 道路救援 拖救 拖運 車體 包膜 鍍膜 服裝 上衣 包包 耳機 寄存 驗車 估價費 財務損",
    "funeral": "殯葬 喪葬 殯喪 葬儀 | 治喪 喪事 塔位 納骨 靈骨 墓地 棺木 火化 法事 喪禮 樹葬 葬禮 骨灰 告別式 禮儀 "
    "大體 遺體 入殮 殯儀",
    "support": "扶養費 撫養費 扶養損 扶養權 扶養利益 扶養之損 | 扶養 撫養 贍養",
    "solatium": "慰撫 撫慰 慰藉 慰籍 慰輔 慰憮 非財產 精神賠償 精神損 精神上損 精神上之損 精神補償 精神上賠償 | 精神上 "
    "精神痛苦 精神受",
    "other": "鑑定費 律師費 | 鑑定 鑑價 覆議 律師 家務 家事 學費 學雜 補習費 註冊費 保姆 托育 監護宣告 膳食 伙食 餐費 "
    "住宿 租金 房租 保母 褓姆 洗頭 洗髮 雜費 其他 影印 保管 無障礙 規費 裁判費 裁決費 起訴費",
    INSURANCE: "強制險 強制汽車 強制責任 強制保險 強制機車 強制第三 汽車強制 機車強制 強制理賠 特別補償 特補 補償基金 "
    "保險給付 保險金 理賠金 保險理賠 | 理賠",
    PAID: "和解金 慰問金 奠儀 犯罪被害 被害補償 遺屬補償 抵銷 任意險 第三人責任險 調解金 | 已給付 已賠償 已支付 "
    "已賠付 已清償 已先給付 已先行給付 先行給付 已先支付 先行支付 已先賠償 已先行賠償 先行賠償 已付 墊付 代墊 紅包 "
    "補償金 和解 調解 緩刑 賠償金 已償還 提存 代繳",
    NO_TOPIC: "與有過失 過失相抵 過失比例 綜上 綜合上 遲延利息 法定利率 訴訟費用 假執行 聲明 |",
}
_LABEL_OF = {word: label for label, words in _WORDS.items() for word in words.split() if word != "|"}
_PLAIN = frozenset(word for words in _WORDS.values() for word in words.partition("|")[0].split())
_LOOKAHEAD = 16

NAMES_A_COST = Rule(
    "accounts.names_a_cost",
    r"[^，。；、：（）\d]{0,5}?(?:費|損失|損害|支出|減損|減少|毀損|受損|部分|：)",
    ["之費用", "："],
    ["院，經"],
)
UNKNOWN_COST = Rule(
    "accounts.unknown_cost",
    r"[、及](?![^，。；]{0,8}(?:支出|上開|其餘|合計))[一-鿿]{2,8}(?:費用?|損失)",
    ["、犬隻收容費用", "及旅遊損失"],
    ["、另支出費用", "、上開費用", "、其餘費用", "、合計費用"],
)
PAYS = Rule(
    "accounts.pays",
    r"(?:被告|[🅐-🅩])(?:(?!應|請求|保險)[^，。；]){0,20}(?:給付|賠償|支付|交付|匯款)(?:(?!保險|強制)[^，。；]){0,14}$",
    ["被告於調解時給付原告", "🅐__已交付"],
    ["被告應給付", "被告經請求給付", "被告之保險人給付", "被告給付保險金", "被告給付強制險"],
)
NAMES_A_PAPER = Rule(
    "accounts.names_a_paper",
    r"[費用之]{0,3}(?:收據|單據|明細|發票|估價單|財團|社團|事故|法第|保險法)",
    ["費用收據"],
    ["費用5元"],
)
_LEXICON = Lexicon(_LABEL_OF)


class Word(NamedTuple):
    start: int
    end: int
    label: str
    is_plain: bool
    """It names a cost, and does not merely speak of a car or a hospital."""
    is_broad: bool = False
    """It speaks of the increased needs of life."""


def find_words(text: str, start: int, end: int) -> list[Word]:
    """Those that open in the span."""
    words, limit = [], end + _LOOKAHEAD
    for first, word in _LEXICON.find(text, start, limit):
        last, label = first + len(word), _LABEL_OF[word]
        is_a_paper = NAMES_A_PAPER.match(text, last, limit)
        if first < end - 1 and (label == INSURANCE or not is_a_paper):
            is_plain = word in _PLAIN or (not is_a_paper and NAMES_A_COST.match(text, last, limit) is not None)
            words.append(Word(first, last, label, is_plain, "生活" in word))
    return words
