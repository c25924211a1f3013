import random
import re

from extractors.text.lexicon import Lexicon


def test_it_finds_what_a_pattern_of_the_longest_words_finds():
    chance, letters = random.Random(0), "醫療費用交通🄰\ud800A1"
    for _ in range(100):
        words = {"".join(chance.choices(letters, k=chance.randint(2, 4))) for _ in range(20)}
        text = "".join(chance.choices(letters, k=chance.randrange(80)))
        start, end = sorted(chance.choices(range(90), k=2))
        pattern = re.compile("|".join(sorted(words, key=len, reverse=True)))
        expected = [(match.start(), match[0]) for match in pattern.finditer(text, start, end)]
        assert list(Lexicon(words).find(text, start, end)) == expected
