"""The words that a model knows, and their skip-gram vectors."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count, repeat

import numpy as np

from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.cases import Case
from ljp_engine.msjudge.config import Config
from ljp_engine.protocols import Progress

UNKNOWN = 0
_MOST_WORDS = 50_000
_EPOCHS = 10


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        """By id. The first stands for every unknown word."""
        self._ids = {word: index for index, word in enumerate(self.words)}

    @classmethod
    def of(cls, cases: Iterable[Case], min_cases: int) -> "Vocabulary":
        """Counted by case, so that a name that slipped through masking, however often in its case, stays out."""
        counts = Counter(word for case in cases for word in set(chain.from_iterable(_sentences(case))))
        common = sorted((word for word in counts if counts[word] >= min_cases), key=lambda word: (-counts[word], word))
        return cls(["", *common[:_MOST_WORDS]])

    def __len__(self) -> int:
        return len(self.words)

    def ids(self, words: Iterable[str]) -> Ints:
        return np.fromiter(map(self._ids.get, words, repeat(UNKNOWN)), dtype=np.int64)


def skip_gram(cases: Iterable[Case], vocabulary: Vocabulary, config: Config, progress: Progress) -> Floats:
    """[words, width], centred and of unit variance. The unknown word's vector is zero."""
    from gensim.models import Word2Vec  # scoring never needs it
    from gensim.models.callbacks import CallbackAny2Vec

    sentences = [sentence for case in cases for sentence in _sentences(case)]
    counts = Counter(chain.from_iterable(sentences))
    known = vocabulary.words[1:]
    # One worker: more would make the vectors differ from run to run.
    model = Word2Vec(
        vector_size=config.word_width, sg=1, window=5, negative=6, min_count=1, workers=1, seed=config.seed
    )
    model.build_vocab_from_freq({word: counts[word] for word in known})
    epochs, report = count(1), CallbackAny2Vec()
    report.on_epoch_end = lambda _: progress(f"Word vectors: epoch {next(epochs)} of {_EPOCHS}")
    model.train(sentences, total_examples=len(sentences), epochs=_EPOCHS, callbacks=[report])
    vectors = model.wv[known] - model.wv[known].mean(axis=0)
    return np.vstack([np.zeros(config.word_width), vectors / (vectors.std() or 1.0)])


def _sentences(case: Case) -> list[tuple[str, ...]]:
    return [utterance.words for utterance in case.utterances] + [claim.words for claim in case.claims]
