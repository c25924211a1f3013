"""The dictionary of diagnoses: every word that an injury description may hold, by its class."""

# (body part, class, words). The class says what tissue it is, which decides what a tear or a bleed there amounts to.
_SITES = (
    ("head", "SITE", "頭 頭部 頭皮 後腦 後腦勺 枕部 顳部"),
    ("head", "BONE", "顱骨 顱底 頭骨 頭蓋骨 顳骨 枕骨 額骨 頂骨"),
    ("head", "BRAIN", "腦 腦部 大腦 小腦 腦幹 腦室 腦內 顱內 額葉 顳葉 頂葉 軸突 軸索"),
    ("head", "BRAIN", "硬膜 硬腦膜 腦膜 蜘蛛膜 蜘蛛網膜 蛛網膜"),
    (
        "face",
        "SITE",
        "臉 臉部 顏面 面部 額 額頭 前額 眉 眼瞼 眼眶 角膜 視網膜 鼻 耳 唇 嘴 口腔 舌 下巴 顎 頷 頰",
    ),
    ("face", "BONE", "顏面骨 顴骨 鼻骨 眼眶骨 頷骨 頜骨 顎骨 齒槽骨"),
    ("face", "TOOTH", "牙 齒 牙齒 門牙 門齒 犬齒 臼齒 牙冠 牙根"),
    ("face", "NERVE", "視神經 顏面神經 嗅神經"),
    ("face", "EYE", "眼 眼睛 眼球 左眼 右眼 單眼 一目"),
    ("face", "EYES", "雙眼 兩眼 雙目 兩目 二目"),
    ("neck", "SITE", "頸 頸部 脖子"),
    ("spine", "BONE", "椎 脊椎 脊柱 頸椎 胸椎 腰椎 薦椎 尾椎 尾骨 椎弓 椎體 橫突 横突 棘突"),
    ("spine", "DISC", "椎間盤 椎盤 間盤"),
    ("spine", "NERVE", "脊髓 頸髓 胸髓 腰髓 馬尾 神經根"),
    ("chest", "SITE", "胸 胸部 胸壁 胸腔 肋"),
    ("chest", "BONE", "肋骨 胸骨"),
    ("chest", "ORGAN", "肺 肺部 心臟 主動脈 橫膈"),
    ("abdomen", "SITE", "腹 腹部 腹壁"),
    ("abdomen", "ORGAN", "肝 肝臟 脾 脾臟 腎 腎臟 胰 胰臟 腸 腸繫膜 膀胱 尿道 腹內 腹腔 睪丸"),
    ("back", "SITE", "背 背部 下背 腰 腰部 軀幹"),
    ("pelvis", "SITE", "髖 髖部 髖關節 臀 臀部 會陰 肛門 薦部 鼠蹊 腹股溝"),
    ("pelvis", "BONE", "骨盆 髖臼 髖骨 恥骨 坐骨 髂骨 腸骨 薦骨"),
    ("arm", "SITE", "肩 肩膀 肩部 肩關節 上肢 臂 上臂 前臂 手臂 肘 手肘 腕 手腕 手 手部 手掌 手背"),
    ("arm", "DIGIT", "手指 指節 掌指 拇指 姆指 食指 中指 無名指 小指"),
    ("arm", "BONE", "鎖骨 肩胛骨 肱骨 肱骨頭 肱骨頸 橈骨 橈骨頭 尺骨 鷹嘴 腕骨 掌骨 指骨"),
    ("arm", "LIGAMENT", "旋轉肌 旋轉環帶 旋轉袖 纖維軟骨 關節唇"),
    ("arm", "NERVE", "臂神經 橈神經 尺神經 正中神經"),
    ("leg", "SITE", "下肢 腿 大腿 小腿 膝 膝部 膝蓋 膝關節 踝 踝部 腳踝 足踝 足 足部 足背 腳 腳背 腳掌"),
    ("leg", "DIGIT", "趾 腳趾 足趾"),
    ("leg", "LIMBS", "雙下肢 兩下肢 雙側下肢 兩側下肢 雙腿 兩腿 雙腳 下半身"),
    ("leg", "BONE", "股骨 股骨頸 股骨頭 股骨幹 髕骨 脛骨 脛骨平台 腓骨 跟骨 距骨 蹠骨 趾骨"),
    ("leg", "LIGAMENT", "十字韌帶 半月板 半月軟骨 跟腱 阿基里斯腱"),
    ("leg", "NERVE", "坐骨神經 腓神經"),
    ("arm leg", "LIMBS", "四肢"),
    ("arm leg", "SITE", "上下肢"),
    ("", "SITE", "肢體 全身 關節 肌肉 皮膚 皮下 二頭肌 四頭肌"),
    ("", "LIGAMENT", "韌帶 肌腱 軟骨"),
    ("", "NERVE", "神經"),
)

LESIONS = {
    "ABRASION": "擦傷 破皮 磨損",
    "CONTUSION": "挫傷 鈍傷 鈍挫傷 瘀傷 瘀青 瘀血 瘀腫 淤青 淤傷 撞傷 壓砸傷 壓傷",
    "GRAZED_BRUISE": "擦挫傷 挫擦傷 擦挫瘀傷",
    "SPRAIN": "扭傷 拉傷 扭挫傷 挫扭傷",
    "LACERATION": "撕裂傷 裂傷 開放性傷口 割傷 撕脫傷 穿刺傷",
    "BURN": "燒傷 燙傷 灼傷",
    "CONCUSSION": "腦震盪 腦震蕩",
    "DISLOCATION": "脫臼 脫位 滑脫",
    "FRACTURE": "骨折 骨裂 折",
    "TEAR": "裂 斷裂 破裂 撕裂 斷 斷落 斷折 穿孔",
    "LOSS": "脫落 缺損 缺失 掉落 動搖 鬆動",
    "BLEED": "出血 血腫",
    "HARM": "損傷 受損 受傷 外傷 創傷 病變 壓迫 麻痺 水腫",
    "BULGE": "突出 凸出",
    "CHEST_LEAK": "氣胸 血胸 氣血胸 連枷胸",
    "BRAIN_DAMAGE": "腦傷 水腦 氣腦 氣顱 腦病變 腦缺氧 腦梗塞 腦中風 腦疝",
    "AMPUTATION": "截肢 截斷 截除 斷肢 斷臂 斷掌 離斷 義肢",
    "LOST_DIGIT": "截指 截趾 斷指 斷趾",
    "REMOVAL": "切除 摘除 剜除",
    "PARALYSIS": "癱瘓 癱 偏癱 半癱 半身不遂 半身麻痺",
    "PARESIS": "輕癱 輕偏癱 面癱",
    "HELPLESS": "植物人 植物狀態 植物性狀態 全癱 截癱 全身癱瘓 昏迷不醒 長期昏迷 持續昏迷 重度昏迷 深度昏迷 意識未恢復 "
    "未恢復意識 長期臥床 終身臥床 終生臥床 臥床不起 呼吸器依賴 依賴呼吸器 閉鎖症候群 極重度",
    "BLINDNESS": "失明 無光感 無光覺 視力喪失 喪失視力 視能喪失 視能毀敗 視力全失 視力完全喪失",
    "FULL_BLINDNESS": "全盲",
    "SENSE_LOSS": "失聰 耳聾 全聾 聽力喪失 喪失聽力 聽能喪失 嗅覺喪失 喪失嗅覺 嗅覺全失 味覺喪失 語能喪失",
    "MENTAL": "失智 憂鬱 焦慮 恐慌 創傷後壓力 壓力症 壓力反應 適應障礙 認知障礙 認知功能 器質性 失語",
    "SYMPTOM": "疼痛 頭痛 頭暈 暈眩 眩暈 失眠 耳鳴 麻木 無力 腫脹 狹窄 疤痕 感染 肺炎 蜂窩性組織炎 骨髓炎 壞死 "
    "腔室症候群 攣縮 沾黏 萎縮 癒合不良 休克 昏迷 意識喪失 呼吸衰竭 敗血症 癲癇 失禁 複視 視力 聽力 嗅覺 流產 "
    "意識不清 意識障礙 噁心 嘔吐 胸悶 發炎 肌腱炎 筋膜炎 關節炎 積水 積液 毀容 傷口",
}
"""What may be wrong with a site."""

_OTHERS = {
    "SEVERE": "開放性 開放式 粉碎性 粉碎 爆裂性",
    "QUALIFIER": "閉鎖性 移位 壓迫性 撕裂性 多處 多發性 創傷性 外傷性 瀰漫性 輕微 嚴重",
    "DENIAL": "疑 疑似 未伴有 未伴 無明顯 險些 差點 幸未 幸無 避免 以免 恐有 恐致 恐需 可能 排除",
    "BREAK": "、 ， ； 及 併 合併 伴 與 和 暨",
}

WORD_CLASS = {word: tag for _, tag, words in _SITES for word in words.split()} | {
    word: tag for tag, words in (LESIONS | _OTHERS).items() for word in words.split()
}
BODY_PARTS_OF = {word: parts.split() for parts, _, words in _SITES for word in words.split()} | {
    word: [part]
    for part, tags in (("head", ("CONCUSSION", "BRAIN_DAMAGE")), ("chest", ("CHEST_LEAK",)))
    for tag in tags
    for word in LESIONS[tag].split()
}

_FALSE_FRIENDS = "手術 手機 手錶 耳機 眼鏡 背包 金額 總額 電腦 腳踏車 車頭 足以 不足 折舊 診斷 不斷 未伴有異物 交通癱瘓"
FALSE_FRIENDS = _FALSE_FRIENDS.split()
"""Words that hold a medical term. Knowing them keeps the tokeniser from cutting it out."""
