"""Train the finder of names, and write its weights into the package.

Every known name in a real document is replaced by an invented one, anew at each place, so the model learns where
names stand and what they are made of, and nobody's name. The held-out third of the documents is never read.
"""

import random
from collections import Counter
from itertools import accumulate

import numpy as np
import torch
from opencc import OpenCC
from safetensors.numpy import save_file

from benchmarks import name_places
from benchmarks.keys import held_out
from extractors.mainland.document.names import SURNAMES as MAINLAND_SURNAMES
from extractors.taiwan.document.names import PLAIN_SURNAMES, SURNAMES
from extractors.text.names import model
from extractors.text.names.finder import find_names
from extractors.text.names.model import MARGIN, SIEVE_LETTERS, SIEVE_PAIRS, WINDOW, Vocabulary

MAINLAND_PLAIN = "王李张刘陈杨赵吴徐孙朱郭郑梁宋韩冯邓曹彭肖袁潘蒋蔡魏吕沈姚卢姜崔"
MAINLAND = {
    "compound": [
        "欧阳",
        "司马",
        "上官",
        "诸葛",
        "司徒",
        "皇甫",
        "夏侯",
        "东方",
        "慕容",
        "令狐",
        "尉迟",
        "公孙",
        "端木",
        "南宫",
    ],
    "grammar": "是不无还有为在自向同来中元月定银应行经年可以得本成家生国会先万学正从必其之存付友立",
    "usual": (
        "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华建文国红玉春志永海小成金龙云庆德光兰凤梅萍燕玲波辉鹏飞斌峰亮"
        "鑫婷雪琴珍香"
    ),
    "masks": ["某", "某某", "某甲", "某乙", "某1", "××", "X", "XX", "**", "某{}", "{}某"],
    "cues": (
        "证人 案外人 担保人 保证人 介绍人 见证人 经手人 中间人 代理人 第三人 借款人 出借人 收款人： 其妻 妻子 丈夫 "
        "前夫 之子 之女 其父 其母 父亲 母亲 儿子 女儿 儿媳 女婿 哥哥 姐姐 弟弟 妹妹 姐夫 表哥 堂弟 岳父 舅舅 侄子 "
        "外甥 朋友 同事 同学 邻居 会计 出纳 员工 股东 经理 老板 律师 审判员 书记员 检察员 审判长 抵押权人为 申请 向“ "
        "户名 户名为 又名 我叫 我与 我和 我跟 通过 是 叫 让 找 证明 老公 老婆 亲戚"
    ),
    "titles": "律师 先生 女士 等人 本人 出庭作证 证言 是 说 在场 也 介绍的 夫妇 那里",
}
TAIWAN = {
    "compound": ["歐陽", "司馬", "上官", "諸葛", "司徒", "張簡", "范姜", "張廖"],
    "grammar": "是不無有為在自向同來中元月定應行經年可以得本成家生國會先萬學正從必其之存友立則及人至",
    "masks": ["○○", "○{}", "{}○", "OO", "O{}", "某"],
    "cues": (
        "證人 訴外人 被害人 死者 告訴人 代理人 負責人 駕駛人 乘客 少年 法官 檢察官 醫師 員警 警員 看護 配偶 父親 "
        "母親 兒子 女兒 長子 次女 之父 之母 之子 其妻 其夫 胞兄 胞妹 媳婦 孫子 祖母 友人 同事 鄰居 雇主 司機 搭載 "
        "附載 育有 即 由 鑑定人 業務員 經理 技師 證人即"
    ),
    "titles": "律師 醫師 先生 小姐 女士 等人 證稱 到庭 所有 看護 照顧 駕駛 騎乘 警員",
}
WIDTH, HIDDEN, EPOCHS = 16, 128, 3
LEAST_DOCUMENTS = 6
"""A pair of letters gets weights of its own once this many documents have it outside a name."""
MOST_PAIRS = 65_000
SIEVE_LOSS = 0.001
"""The share of places with a name that the sieve may drop."""
SIEVE_SLACK = 2.0
"""The network also learns from near misses, since the sieve passes more in texts that it has not seen."""
UNKNOWN = -1


class Inventor:
    """Invents names from how often real ones use each letter, and puts them into texts."""

    def __init__(self, real, surnames, words, ordinary, rng):
        self.ordinary = ordinary
        self.lookalikes = [word for word in ordinary if word[0] in surnames and len(word) < 4 and ordinary[word] > 60]
        self.words, self.surnames, self.rng = words, surnames, rng
        self.first = Counter(name[0] for name in real)
        self.given = Counter("".join(name[1:] for name in real))
        self._first = list(self.first), list(accumulate(count**0.8 for count in self.first.values()))
        self._given = list(self.given), list(accumulate(count**0.75 for count in self.given.values()))

    def word(self, kind):
        return self.rng.choice(self.words[kind].split())

    def letter(self):
        rng, chance = self.rng, self.rng.random()
        if chance < 0.05:
            return rng.choice(self.words["grammar"])
        if chance < 0.07:
            return chr(rng.randrange(0x4E00, 0x9FA5))
        if chance < 0.3 and "usual" in self.words:
            return rng.choice(self.words["usual"])
        return rng.choices(self._given[0], cum_weights=self._given[1])[0]

    def name(self, short):
        rng, chance = self.rng, self.rng.random()
        surname = rng.choices(self._first[0], cum_weights=self._first[1])[0]
        if chance < 0.01:
            surname = rng.choice(self.words["compound"])
        elif chance < 0.03 and self.words is TAIWAN:
            surname += rng.choices(self._first[0], cum_weights=self._first[1])[0]
        elif chance < 0.06:
            surname = self.letter()
        elif chance < (0.14 if self.words is TAIWAN else 0.4):
            surname = rng.choice(self.surnames)
        if rng.random() < 0.06:
            return surname + rng.choice(self.words["masks"]).format(self.letter())
        name = surname + self.letter() + ("" if rng.random() < short else self.letter())
        return self.name(short) if name in self.ordinary else name

    def with_lookalike(self, words):
        """Perhaps with an ordinary word that opens like a name, at the start of a clause or after a party's word."""
        before = self.rng.choice(("，", "，", "被告", "原告", "的", "在"))
        return words.replace(before, before + self.rng.choice(self.lookalikes), self.rng.random() < 0.6)

    def prose(self):
        """Dictionary words strung together: hearings use many that judgments never do."""
        rng, listed = self.rng, list(self.ordinary)
        weights = list(accumulate(count**0.6 for count in self.ordinary.values()))
        for _ in range(300):
            drawn = rng.choices(listed, cum_weights=weights, k=1000) + rng.choices(self.lookalikes, k=500)
            rng.shuffle(drawn)
            yield "".join(word + rng.choice(["，", "。", "的", *[""] * 9]) for word in drawn), []

    def fill(self, document, short):
        """The text with invented names, and their spans. Some take a party word's place, or get another cue."""
        rng, pieces, spans, size = self.rng, [], [], 0
        for number, piece in enumerate(parts := document.pattern().split(document.text)):
            is_last = number == len(parts) - 1
            if not is_last and piece.endswith(("原告", "被告")) and rng.random() < 0.45:
                piece = piece[:-2] + rng.choice(("", self.word("cues")))
            word = rng.choice(("原告", "被告"))
            cuts = [""]
            for index, part in enumerate(piece.split(word)):
                is_bare = index and len(part) > 1 and cuts[-1][-1:] not in "、原两二三各" and part[0] not in "方人：（"
                if is_bare and rng.random() < 0.08:
                    cuts[-1] += rng.choice(("", "", self.word("cues")))
                    cuts.append(self.word("titles") + part if rng.random() < 0.15 else part)
                else:
                    cuts[-1] += word + part if index else part
            for index, cut in enumerate(cuts):
                name = "" if is_last and index == len(cuts) - 1 else self.name(short)
                cut = self.with_lookalike(cut[:-4]) + cut[-4:]
                pieces += [cut, name]
                size += len(cut) + len(name)
                spans += [(size - len(name), size)] if name else []
        return "".join(pieces) + model.PADDING, spans


def examples(taiwan, mainland, rng):
    """Texts with their names' spans; the scarcer mainland ones again, with other names; and the inventors."""
    real = {name for each in taiwan for name in each.parties | each.others if "○" not in name}
    words = {word: count for word, (count, part) in name_places.dictionary().items() if part[:2] != "nr" and count > 30}
    traditional = dict(zip(OpenCC("s2tw").convert("\n".join(words)).split("\n"), words.values(), strict=True))
    in_taiwan = Inventor(sorted(real), SURNAMES, TAIWAN, traditional, rng)
    modern = OpenCC("tw2s").convert("\n".join(sorted(real))).split("\n")  # jieba's names are mostly historical
    real = [name for name in name_places.mainland_names() if not held_out(name)] + modern
    real += sorted({name for each in mainland for name in each.parties | each.others if "某" not in name})
    on_mainland = Inventor(real, MAINLAND_SURNAMES, MAINLAND, words, rng)
    texts = [in_taiwan.fill(document, 0.07) for document in taiwan]
    texts += [on_mainland.fill(document, 0.3) for document in mainland]
    texts += [*in_taiwan.prose(), *on_mainland.prose()]
    again = [on_mainland.fill(document, 0.3) for _ in range(6) for document in mainland]
    return texts, again, (in_taiwan, on_mainland)


def vocabulary_of(texts, originals):
    """The letters and the hashed pairs that get weights. A pair that real names often hold gets none."""
    counts = np.bincount(model.codes_of("".join(text for text, _ in texts)), minlength=model.CODES)
    counts[[ord(letter) for letter in "0Aa"]] += 100
    codes = np.flatnonzero(counts >= 12).astype(np.int32)
    letter_rows = Vocabulary.of(codes, codes[:0]).letter_rows
    documents = np.zeros(model.BUCKETS, np.int32)
    for text, spans in texts:
        buckets = model.buckets_of(letter_rows[model.codes_of(text)].astype(np.intp))
        outside = np.ones(len(buckets), bool)
        for start, end in spans:
            outside[MARGIN + start - 1 : MARGIN + end] = False
        documents[buckets[outside]] += 1  # an index that repeats still adds only 1
    in_names = np.zeros_like(documents)
    for document in originals:
        for name in document.parties | document.others:
            rows = letter_rows[[min(ord(letter), model.CODES - 1) for letter in name]].astype(np.intp)
            in_names[model.buckets_of(rows)] += "○" not in name and "某" not in name
    documents[documents < 5 * in_names] = 0
    commonest = np.argsort(-documents, kind="stable")[:MOST_PAIRS]
    return codes, np.sort(commonest[documents[commonest] >= LEAST_DOCUMENTS]).astype(np.int32)


def labels_of(texts, text, pairs, inventors):
    """For each letter: 0, or the place in `LENGTHS` from 1, or `UNKNOWN` where a real name may have been missed."""
    codes = model.codes_of(text)
    opens, follows = np.zeros((2, model.CODES), bool)
    opens[[ord(letter) for letter in PLAIN_SURNAMES + name_places.COMMON_SURNAMES[:40]]] = True
    for inventor in inventors:
        follows[[ord(letter) for letter, _ in inventor.given.most_common(500)]] = True
    follows[[ord(letter) for letter in "某○"]] = True
    labels = np.zeros(len(codes), np.int8)
    unknown = opens[codes[:-2]] & follows[codes[1:-1]] & follows[codes[2:]] & (pairs[:-1] == 0)
    labels[1:-2][unknown[1:] & (codes[:-3] != ord("主"))] = UNKNOWN  # or 主張 would never be learned
    offset = MARGIN
    for each, spans in texts:
        for start, end in spans:
            labels[offset + start : offset + end] = 0
            labels[offset + start] = min(end - start, 4) - 1
        offset += len(each)
    return labels


def train_sieve(letters, pairs, labels, sizes, rng):
    """Logistic regression by Adagrad, shifted so that zero is the threshold."""
    places = np.flatnonzero((labels > 0) | ((labels == 0) & (rng.random(len(labels), np.float32) < 0.12)))[
        MARGIN:-MARGIN
    ]
    tables = [
        np.zeros((len(offsets), size), np.float32)
        for offsets, size in zip((SIEVE_LETTERS, SIEVE_PAIRS), sizes, strict=True)
    ]
    columns = [
        (rows, offset, weights, np.ones_like(weights))
        for rows, offsets, table in zip((letters, pairs), (SIEVE_LETTERS, SIEVE_PAIRS), tables, strict=True)
        for offset, weights in zip(offsets, table, strict=True)
    ]
    for _ in range(2):
        for batch in np.array_split(rng.permutation(places), 150):
            read = [rows[batch + offset] for rows, offset, _, _ in columns]
            score = sum(weights[ids] for ids, (_, _, weights, _) in zip(read, columns, strict=True))
            error = 1 / (1 + np.exp(-score)) - (labels[batch] > 0)
            for ids, (_, _, weights, squares) in zip(read, columns, strict=True):
                gradient = np.bincount(ids, error, len(weights))
                squares += gradient**2
                weights -= 0.5 * gradient / np.sqrt(squares)
    scores = model.sift(letters, pairs, *tables)
    threshold = np.quantile(scores[labels[MARGIN:-MARGIN] > 0], SIEVE_LOSS)
    tables[0][0] -= threshold
    return tables, np.flatnonzero(scores > threshold - SIEVE_SLACK) + MARGIN


def train_network(letters, pairs, labels, places, sizes, epochs):
    torch.manual_seed(0)
    tables = [torch.nn.Parameter(torch.randn(size, WIDTH) * 0.05) for size in sizes]
    hidden, output = torch.nn.Linear(len(WINDOW) * WIDTH, HIDDEN), torch.nn.Linear(HIDDEN, len(model.LENGTHS) + 1)
    optimiser = torch.optim.AdamW([*tables, *hidden.parameters(), *output.parameters()], weight_decay=0.05, fused=True)
    batches = len(places) // 2048
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=epochs * batches, pct_start=0.1)
    rng = np.random.default_rng(0)
    for _ in range(epochs):
        total = 0.0
        for batch in np.array_split(rng.permutation(places), batches):
            around = batch[:, None] + WINDOW
            kept = rng.random(around.shape, np.float32) > 0.1  # so that a rare pair alone does not make a name
            rows = (letters[around].ravel(), (pairs[around] * kept).ravel())
            read = sum(table.index_select(0, torch.from_numpy(ids)) for table, ids in zip(tables, rows, strict=True))
            scores = output(hidden(read.view(len(batch), -1)).relu())
            loss = torch.nn.functional.cross_entropy(scores, torch.from_numpy(labels[batch]).long())
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"loss {total / batches:.4f}", flush=True)
    layers = {
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
        "output_bias": output.bias,
    }
    return {name: each.detach().numpy() for name, each in ({"letters": tables[0], "pairs": tables[1]} | layers).items()}


def with_found_names(document):
    """Adds the names that the model is sure of, which would otherwise teach it that they are none."""
    known = document.parties | document.others
    sure = Counter(document.text[start:end] for start, end, _ in model.candidates(document.text, 0.9))
    found = {
        name
        for name in find_names(document.text, known, SURNAMES + MAINLAND_SURNAMES, 0.9)
        if len(name) == 3
        and sure[name] >= 0.6 * document.text.count(name)
        and (name[0] in PLAIN_SURNAMES + MAINLAND_PLAIN or (sure[name] > 1 and name[0] in SURNAMES + MAINLAND_SURNAMES))
    }
    return document._replace(others=document.others | found)


def train_twice(taiwan, mainland):
    train(taiwan[::4], mainland, EPOCHS - 1)
    model.load.cache_clear()
    train(list(map(with_found_names, taiwan)), list(map(with_found_names, mainland)), EPOCHS)


def train(taiwan, mainland, epochs):
    texts, again, inventors = examples(taiwan, mainland, random.Random(0))
    codes, buckets = vocabulary_of(texts, taiwan + mainland)
    texts += again
    text = "".join(each for each, _ in texts)
    letters, pairs = Vocabulary.of(codes, buckets).rows(text)
    labels = labels_of(texts, text, pairs, inventors)
    sizes = len(codes) + 1, len(buckets) + 1
    sieve, places = train_sieve(letters, pairs, labels, sizes, np.random.default_rng(0))
    places = places[labels[places] != UNKNOWN]
    print(f"{len(text)} letters, {(labels > 0).sum()} names, {len(places)} candidates, rows {sizes}", flush=True)
    weights = train_network(letters, pairs, labels, places, sizes, epochs) | {
        "sieve_letters": sieve[0],
        "sieve_pairs": sieve[1],
    }
    stored = {"codes": codes, "buckets": buckets}
    for name, values in weights.items():
        scale = np.abs(values).max(keepdims=True) / 127
        stored |= {name: np.ascontiguousarray(np.round(values / scale), np.int8), f"{name}.scale": scale}
    save_file(stored, model.WEIGHTS)


def main():
    def keep(doc_id):
        return not held_out(doc_id)

    train_twice(list(name_places.taiwan_documents(keep)), list(name_places.mainland_documents(keep)))


if __name__ == "__main__":
    main()
