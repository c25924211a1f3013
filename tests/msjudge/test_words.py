import io
import random

import jieba
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ljp_engine.msjudge.reading import read_cases
from ljp_engine.msjudge.vocabulary import UNKNOWN, Vocabulary
from ljp_engine.msjudge.words import DATE, LEGAL_TERMS, NUMBER, SUM
from ljp_engine.msjudge.words import cut as cut_all
from tests.msjudge import invented


def cut(text, spaced=False):
    return cut_all([text], spaced)[text]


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


def test_words_are_those_of_jieba_on_which_stored_models_were_trained():
    tokenizer = jieba.Tokenizer()
    with tokenizer.get_dict_file() as file:
        entries = [line for line in file if line.split()[2] not in (b"nr", b"nrt", b"nrfg")]
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(io.BytesIO(b"".join(entries)))
    tokenizer.initialized = True
    for term in LEGAL_TERMS:
        tokenizer.add_word(term)
    assert {term: tokenizer.FREQ[term] for term in LEGAL_TERMS} == LEGAL_TERMS
    draw = random.Random(0)
    words = [line.decode().split()[0] for line in draw.sample(entries, 3000)]
    pieces = [word for word in words if min(word) >= "一"] + [*LEGAL_TERMS, *"借还款人不一哈哈哈龥丂"] * 100
    texts = ["".join(draw.choices(pieces, k=draw.randint(1, 12))) for _ in range(3000)]
    assert cut_all(texts) == {text: tuple(tokenizer.cut(text, HMM=False)) for text in texts}


def test_a_word_of_one_case_stays_out_of_the_vocabulary():
    def rule(draw):
        return [], [("归还本金", "support")], {}

    def rare(draw):
        return [("other", "灯塔" * 50)], [], {}

    vocabulary = Vocabulary.of(read_cases(*invented.tables(rule, 3)) + read_cases(*invented.tables(rare, 1)), 2)
    assert [index == UNKNOWN for index in vocabulary.ids(["本金", "灯塔"])] == [False, True]
