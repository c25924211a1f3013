import subprocess
import sys

import pytest

from extractors.text.names.file_names import perhaps_personal

PERSONAL = (
    "王小明起訴狀|张三诉李四-庭审笔录|wang_xiaoming|WangXiaoMing|wangxiaoming|John Smith v Chen|Kowalski v. Novak|"
    "Mr Okafor|hsu-chih-wei|ma_li|he ping 2024|NGUYEN VAN A|complaint-emily|民事/林遠岫/起訴狀|"
    "尤思远杭州市中级人民法院|A123456789|Ａ１２３４５６７８９|0912-345-678|13900000001|330199199003070010|ABC-1234|"
    "a@example.com|김민준|TCDV,112,訴,1,20240101,1 林遠岫|高文|万一"
)
PLAIN = (
    "202401--(20240601Update)|TCDV,112,訴,1,20240101,1|TCDV,112,重訴,1,20240101,1.json|lending|庭审笔录|民事|"
    "臺灣臺中地方法院民事|台灣台北地方法院|臺灣高等法院臺中分院民事|三重簡易庭|浙江省杭州市西湖区人民法院|"
    "（2018）浙0199民初1号|112年度訴字第1號民事判決|2019年01月裁判文书数据|cases|hearing-1|complaint_death|"
    "injury-labelled.zip|case data v2 final|pending changes|my long table|scan_20240601_093000|2024-06-01|起訴狀 (2)|"
    "新建文件夹|inbox|Sheet1|0a1b2c3d4e5f40718293a4b5c6d7e8f9|2023-2024|size of the machine|a-hearing|"
    "judgments/batch_00001234"
)


@pytest.mark.parametrize("name", PERSONAL.split("|"))
def test_a_person_or_a_private_number(name):
    assert perhaps_personal(name)


@pytest.mark.parametrize("name", PLAIN.split("|"))
def test_the_courts_own_names_and_ordinary_words(name):
    assert not perhaps_personal(name)


def test_it_does_not_load_the_model():
    code = "import sys, extractors.text.names.file_names; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
