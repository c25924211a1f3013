import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ljp_engine.msjudge.cases import read_cases
from ljp_engine.msjudge.vocabulary import UNKNOWN, Vocabulary
from ljp_engine.msjudge.words import DATE, NUMBER, SUM, cut
from tests.msjudge import invented


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("被告1于2016年3月5日借款1,000.50元。", ("被告", "1", "于", DATE, "借款", SUM)),
        ("月利率２％，本金3万元，共180天", ("月利率", "2%", "本金", SUM, "共", NUMBER, "天")),
        ("担保人2住〔地址〕吗？", ("担保人", "2", "住", "〔地址〕", "吗", "?")),
    ],
)
def test_words(text, words):
    assert cut(text) == words


def test_the_release_keeps_its_authors_words():
    assert cut("PER 归还借款 ， 利息", spaced=True) == ("PER", "归还借款", "利息")


def test_a_name_never_becomes_a_word():
    assert cut("贾宝玉") == ("贾", "宝", "玉")  # in jieba's dictionary
    assert cut("甄乙丙") == ("甄", "乙", "丙")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("借款利息被告12%.,元年月 \n\0〔〕a"))
def test_any_text_gives_words_without_spaces(text):
    assert all(word and word.split() == [word] for word in cut(text))


def test_a_word_of_one_case_stays_out_of_the_vocabulary():
    def rule(draw):
        return [], [("归还本金", "support")], {}

    def rare(draw):
        return [("other", "灯塔" * 50)], [], {}

    vocabulary = Vocabulary.of(read_cases(*invented.tables(rule, 3)) + read_cases(*invented.tables(rare, 1)), 2)
    assert [index == UNKNOWN for index in vocabulary.ids(["本金", "灯塔"])] == [False, True]


def test_jieba_is_quiet_and_leaves_no_cache(tmp_path):
    command = [sys.executable, "-c", "from ljp_engine.msjudge.words import cut; assert cut('归还借款')"]
    done = subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}, capture_output=True, check=True)
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == (b"", b"", [])
