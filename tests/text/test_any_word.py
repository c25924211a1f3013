import random
import re

from extractors.text.rules import any_word


def test_it_finds_what_an_alternation_of_the_longest_words_first_would():
    draw = random.Random(1)
    for _ in range(50):
        words = ["".join(draw.choices("甲乙.", k=draw.randint(1, 4))) for _ in range(6)]
        text = "".join(draw.choices("甲乙丙.", k=60))
        longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        assert re.findall(any_word(words), text) == re.findall(longest_first, text)
