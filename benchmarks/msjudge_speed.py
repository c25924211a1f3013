"""MSJudge's scoring speed on invented cases of the paper's shape, with untrained weights, in CPU time on one thread.

With the real documents it also adds their repeated turns, and times the starter on real judgments.

python -m benchmarks.msjudge_speed [--cases 500] [--preset paper] [--device cuda] [--workers 2] [--epoch]
"""

import argparse
import gc
import multiprocessing
import tempfile
import time
import timeit
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import jieba
import numpy as np
import pyarrow.parquet as pq
import torch
from threadpoolctl import threadpool_limits

from benchmarks.keys import DATA
from benchmarks.msjudge_baseline import Packed, in_sixteens
from extractors.mainland.cues import with_cues
from flows.extract import extract_tables
from ljp_engine import msjudge
from ljp_engine.msjudge import storage, training
from ljp_engine.msjudge.batch import make_batch
from ljp_engine.msjudge.calibration import Blend
from ljp_engine.msjudge.cases import fact_labels, outcome_labels
from ljp_engine.msjudge.config import PRESETS
from ljp_engine.msjudge.linear import Linear
from ljp_engine.msjudge.predictor import Predictor, batches
from ljp_engine.msjudge.reading import read_cases
from ljp_engine.msjudge.scope import Scope
from ljp_engine.msjudge.scorer import Scorer
from ljp_engine.msjudge.splits import split_cases
from ljp_engine.msjudge.torch_backend import TorchBackend
from ljp_engine.msjudge.trainable import Trainable
from ljp_engine.msjudge.vocabulary import Vocabulary
from ljp_engine.registry import STARTERS, Draft, Registry
from warehouse.schema.mainland import CASES, CLAIMS, FACTS, OUTCOMES, ROLES, UTTERANCES

RELEASE_CASES = 70_482
BATCH_CASES = 500
TABLES = (CASES, CLAIMS, UTTERANCES)


def lexicon():
    """jieba's 20,000 commonest words."""
    with jieba.Tokenizer().get_dict_file() as dictionary:
        entries = [line.decode().split() for line in dictionary]
    return np.array([word for word, *_ in sorted(entries, key=lambda entry: -int(entry[1]))[:20_000]], dtype=object)


def paper_shaped(count, words, seed=0):
    """Tables of cases with 58 utterances, 950 words and 1.9 claims on average. Words are drawn by Zipf's law, so that
    hardly any utterance repeats."""
    random = np.random.default_rng(seed)
    zipf = np.cumsum(1 / np.arange(3, len(words) + 3))

    def text(mean):
        drawn = words[np.searchsorted(zipf, random.random(random.geometric(1 / mean)) * zipf[-1])]
        return "，".join("".join(drawn[start : start + 6]) for start in range(0, len(drawn), 6)) + "。"

    cases, claims, utterances = [], [], []
    for number in range(count):
        case = {"doc_id": f"invented-{seed}-{number}", "input_kind": "hearing", "pending_on": date(2018, 1, 1)}
        cases.append(case | {fact: random.random() < 0.3 for fact in FACTS})
        for claim_no in range(1, 2 + random.poisson(0.89)):
            outcome = OUTCOMES[random.integers(3)]
            claims.append(case | {"claim_no": claim_no, "kind": "principal", "text": text(30), "outcome": outcome})
        for utterance_no in range(1, 2 + random.negative_binomial(4, 4 / 61)):
            role = ROLES[random.integers(3)]
            utterances.append(case | {"utterance_no": utterance_no, "role": role, "text": text(950 / 58)})
    return as_tables(cases, claims, utterances)


def as_tables(*rows):
    """From the rows of cases, claims and utterances, with their cues."""
    return tuple(with_cues({t.name: t.from_rows(each) for t, each in zip(TABLES, rows, strict=True)}).values())


def untrained_model(cases, config, folder):
    torch.manual_seed(0)
    vocabulary = Vocabulary.of(cases, 1)
    network = Trainable(config, len(vocabulary))
    network.word_vectors.normal_()
    for weight in network.layers.parameters():  # as they start, they make every case's probabilities nearly the same
        weight.data *= 2
    linear, members = None, np.ones(1 + config.linear)
    if config.linear:
        few = cases[:40]
        linear = Linear.fit(
            make_batch(few, vocabulary, network.feature_names), len(vocabulary), outcome_labels(few), fact_labels(few)
        )
    blends = Blend(members, np.zeros(3)), [Blend(members, np.zeros(2))] * len(FACTS)
    predictor = Predictor(vocabulary, network.weights(), linear, np.ones(3), *blends)
    draft = Draft("msjudge", partial(storage.write, predictor, Scope.of(cases)), [], "", {}, "untrained")
    return Registry(folder).add(draft).path


def split_repeats(cases):
    """The cases without the turns that a role has said before in any of them, and those turns."""
    seen, fresh, repeats = set(), [], []
    for case in cases:
        fresh.append(replace(case, utterances=[]))
        for turn in case.utterances:
            (repeats if (turn.role, turn.words) in seen else fresh[-1].utterances).append(turn)
            seen.add((turn.role, turn.words))
    return fresh, repeats


def with_real_repeats(cases):
    """Each case with the repeated turns of the real hearings, at their rate."""
    tables = extract_tables(sorted((DATA / "mainland/hearings").iterdir()))
    hearings, repeats = split_repeats(read_cases(*(tables[table.name] for table in TABLES)))
    fresh = [turn for case in hearings for turn in case.utterances]
    again, once = (sum(len(turn.words) for turn in turns) for turns in (repeats, fresh))
    print(
        f"In {len(hearings)} real hearings, {len(repeats)} of {len(repeats) + len(fresh)} turns are repeats, "
        f"with {again / (again + once):.1%} of the words. With those:"
    )
    added, rate = cycle(repeats), len(repeats) / len(fresh)
    return [
        replace(case, utterances=[*case.utterances, *islice(added, round(rate * len(case.utterances)))])
        for case in cases
    ]


def time_starter():
    tables, starter = extract_tables([DATA / "mainland/lending.csv"]), msjudge.load(STARTERS / "msjudge")
    seconds = min(
        timeit.repeat(lambda: starter.score_tables(tables), gc.enable, timer=time.process_time, repeat=3, number=1)
    )
    print(f"the starter, from rows to tables, with the law: {len(tables['cases']) / seconds:.0f} real cases/s")


def product_seconds(predictor, cases):
    """The time that scoring's matrix products alone would take at the rate of one large product."""
    operations = 0

    class Counting(TorchBackend):
        def product(self, rows, matrix):
            nonlocal operations
            operations += 2 * rows.numel() * matrix.shape[-1]
            return super().product(rows, matrix)

        def add_product(self, total, rows, matrix):
            total += self.product(rows, matrix)

    scorer = Scorer(predictor.network, Counting("cpu"))
    batch = make_batch(cases, predictor.vocabulary, predictor.network.feature_names)
    for _ in range(2):  # the first fills the tables of words
        operations = 0
        predictor.predict_batch(cases, batch, np.full((len(cases), len(FACTS)), np.nan), scorer)
    left, right, out = torch.rand(3, 1024, 1024)
    best = min(timeit.repeat(lambda: torch.mm(left, right, out=out), timer=time.process_time, repeat=10, number=1))
    return operations * best / (2 * 1024**3)


def compare(predictor, cases):
    """The model alone, from tensors of words to probabilities. The two take turns, and each keeps its best round."""
    device = predictor.device
    clock = time.process_time if device == "cpu" else time.perf_counter
    features = predictor.network.feature_names

    def timed(scorer, parts):
        work = [
            (p, make_batch(p, predictor.vocabulary, features), np.full((len(p), len(FACTS)), np.nan)) for p in parts
        ]
        began = clock()
        probabilities = np.concatenate([predictor.predict_batch(*each, scorer).probabilities for each in work])
        return clock() - began, probabilities

    baseline, slow, fast, gap = Packed(predictor.network, device), 0.0, 0.0, 0.0
    for part in batches(cases, device):
        rounds = [
            (timed(baseline, in_sixteens(cases[part])), timed(predictor.torch_scorer, [cases[part]])) for _ in range(2)
        ]
        slow += min(packed[0] for packed, _ in rounds)
        fast += min(ours[0] for _, ours in rounds)
        gap = max(gap, *(np.abs(packed[1] - ours[1]).max() for packed, ours in rounds))
    print(f"packed nn.LSTM, batches of 16: {len(cases) / slow:.1f} cases/s; scorer: {len(cases) / fast:.1f} cases/s")
    print(f"{slow / fast:.2f} times the baseline; probabilities differ by {gap:.1e} at most")
    return slow


def score_files(model_path, device, folders):
    """One worker: stored text to Parquet. Returns its CPU seconds, less those of loading, and its peak memory."""
    torch.set_num_threads(1)
    model = msjudge.load(model_path, device)
    assert model.predictor.torch_scorer
    began = time.process_time()
    for folder in folders:
        for name, table in model.score(*(pq.read_table(folder / table.name) for table in TABLES)).items():
            pq.write_table(table, folder / f"{name}.parquet", compression="zstd")
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return time.process_time() - began, int(peak.split()[1]) / 1e6


def end_to_end(model_path, words, options, scratch):
    folders = []
    for start in range(0, options.cases, BATCH_CASES):
        folders.append(scratch / str(start))
        folders[-1].mkdir()
        for table, rows in zip(
            TABLES, paper_shaped(min(BATCH_CASES, options.cases - start), words, start), strict=True
        ):
            pq.write_table(rows, folders[-1] / table.name)
    shares = [folders[worker :: options.workers] for worker in range(options.workers)]
    began = time.perf_counter()
    with multiprocessing.get_context("spawn").Pool(options.workers) as pool:
        seconds, gigabytes = zip(*pool.map(partial(score_files, model_path, options.device), shares), strict=True)
    wall, scale = time.perf_counter() - began, RELEASE_CASES / options.cases
    importance = [folder / "claim_importance.parquet" for folder in folders]
    rows, size = sum(pq.read_metadata(p).num_rows for p in importance), sum(p.stat().st_size for p in importance)
    print(f"text to Parquet: {options.cases / sum(seconds):.1f} cases/s a core, {wall:.0f} s by the clock")
    print(f"{RELEASE_CASES:,} cases on two cores at that rate: {sum(seconds) * scale / 120:.1f} minutes")
    print(f"peak memory of a worker: {max(gigabytes):.2f} GB")
    print(f"claim_importance at that size: {rows * scale / 1e6:.1f} million rows, {size * scale / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cases", type=int, default=1000, help="for the run from text to Parquet")
    parser.add_argument("--preset", choices=PRESETS, default="paper")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--epoch", action="store_true", help="also time one epoch of training")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.backends.cudnn.allow_tf32 = False  # or the baseline itself is off by more than 1e-4
    config, words = PRESETS[options.preset], lexicon()
    count = min(options.cases, BATCH_CASES) if options.device == "cpu" else 10 * BATCH_CASES
    cases, _ = split_repeats(read_cases(*paper_shaped(count, words)))
    said = [utterance.words for case in cases for utterance in case.utterances]
    print(
        f"{len(said) / len(cases):.0f} utterances and {sum(map(len, said)) / len(cases):.0f} words a case, no repeats"
    )
    with tempfile.TemporaryDirectory() as scratch:
        model_path = untrained_model(cases, config, Path(scratch))
        predictor = msjudge.load(model_path, options.device).predictor
        packed_seconds = compare(predictor, cases)
        if options.device == "cpu":
            limit = packed_seconds / product_seconds(predictor, cases)
            print(f"with nothing but its matrix products, at the peak rate: {limit:.1f} times")
        if DATA.is_dir():
            compare(predictor, with_real_repeats(cases))
            time_starter()
        end_to_end(model_path, words, options, Path(scratch))
    if options.epoch:
        began = time.perf_counter()

        def progress(line):
            print(f"{time.perf_counter() - began:6.1f} s  {line}")

        training.train(split_cases(cases), replace(config, epochs=1), options.device, progress=progress)


if __name__ == "__main__":
    threadpool_limits(1)
    main()
