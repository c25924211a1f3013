"""Invented injury judgments and their appeals."""

JUDGE, CLERK, PLAINTIFF, DEFENDANT = "方硯舟", "沈聽瀾", "林春雨", "石千里"
WEIGHED = "本院審酌兩造之身分、地位、經濟狀況及所受痛苦等一切情狀，"
MORE_ORDERED = "原判決關於駁回上訴人後開第二項之訴部分廢棄。被上訴人應再給付上訴人新臺幣10萬元。其餘上訴駁回。"


def first_instance(number, injury="左側鎖骨骨折", claimed="50萬", awarded="20萬", aside="", court="TCEV"):
    text = f"""臺灣臺中地方法院民事判決
112年度中簡字第{number}號
原　　　告　{PLAINTIFF}
被　　　告　{DEFENDANT}
上列當事人間請求侵權行為損害賠償（交通）事件，本院判決如下：
　　主　　文
被告應給付原告新臺幣{awarded}元。
原告其餘之訴駁回。
　　事實及理由
一、原告主張：被告駕駛小客車，疏未注意車前狀況，撞及原告，致原告受有{injury}之傷害。{aside}
爰請求精神慰撫金{claimed}元等語。並聲明：被告應給付原告{claimed}元。
二、被告則以：慰撫金過高等語置辯。
三、得心證之理由：本件車禍為被告所不爭執。{WEIGHED}認原告{PLAINTIFF}請求精神慰撫金以{awarded}元為適當。
中　　華　　民　　國　　113　年　　3　　月　　15　　日
　　　　臺中簡易庭　法　官　{JUDGE}
以上正本係照原本作成。
　　　　書記官　{CLERK}
"""
    return {"JID": f"{court},112,中簡,{number},20240315,1", "JDATE": "20240315", "JFULL": text}


def appeal(number, appealed=None, ruling=MORE_ORDERED, reasons=f"{WEIGHED}認上訴人請求精神慰撫金以30萬元為適當。"):
    appealed = appealed or f"民國113年3月15日本院臺中簡易庭112年度中簡字第{number}號第一審判決"
    text = f"""臺灣臺中地方法院民事判決
113年度簡上字第{number}號
上　訴　人　{PLAINTIFF}
被　上訴人　{DEFENDANT}
上列當事人間請求侵權行為損害賠償（交通）事件，上訴人對於{appealed}提起上訴，本院判決如下：
　　主　　文
{ruling}
　　事實及理由
一、上訴人起訴主張：被上訴人駕車撞及上訴人，致上訴人受有傷害，請求精神慰撫金50萬元等語。並上訴聲明：原判決廢棄。
二、被上訴人則以：審酌一切情狀，慰撫金應以5萬元為適當等語置辯。並答辯聲明：上訴駁回。
三、得心證之理由：本件車禍之經過，有道路交通事故現場圖可稽，且為兩造所不爭執，堪信為真實。原審判准精神慰撫金20萬元。{reasons}
中　　華　　民　　國　　113　年　　11　　月　　20　　日
　　　　民事第一庭　審判長法　官　白遠岫
　　　　　　　　　　　　　法　官　江汀蘭
"""
    return {"JID": f"TCDV,113,簡上,{number},20241120,1", "JDATE": "20241120", "JFULL": text}
