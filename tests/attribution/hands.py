"""Made-up authors whose true word rates are known."""

from itertools import product

import numpy as np

WORDS = np.array([a + b + c for a, b, c in product("bdgklmnprst", "aeiou", "klmnrs")] + [",", "."])
NAMES = ["".join(letters).title() for letters in product("bcdfgh", "aeiouy", "jqvwxz")]


class Hand:
    """Zipf's rates, moved by the author's habits and again by each work's subject."""

    def __init__(self, seed, habit=0.25):
        self.random = np.random.default_rng(seed)
        common = 1 / np.append(np.arange(3, len(WORDS) + 1), [2, 3])
        self.rates = common * np.exp(habit * self.random.normal(size=len(WORDS)))

    def write(self, words):
        rates = self.rates * np.exp(0.15 * self.random.normal(size=len(WORDS)))
        return " ".join(self.random.choice(WORDS, words, p=rates / rates.sum()))


def library(hands, works, words):
    """``works`` is a number for each hand."""
    return {
        f"{author}_{title}": hand.write(words)
        for author, hand, count in zip(NAMES, hands, works, strict=False)
        for title in NAMES[:count]
    }


def questions(hands, each, words):
    return {
        f"{author}-{number}": hand.write(words)
        for author, hand in zip(NAMES, hands, strict=False)
        for number in range(each)
    }


def is_right(verdict):
    return verdict.candidates[0].author == verdict.text.split("-")[0]


def with_words(text, words, every):
    """One of these words in turn, after every so many of the text's."""
    tokens = text.split()
    runs = [tokens[at : at + every] for at in range(0, len(tokens), every)]
    return " ".join(" ".join([*run, words[at % len(words)]]) for at, run in enumerate(runs))


def as_a_play(text):
    return with_words(text, ["!", "ya", "?", "vy", "!", "da"], 4)


def chapters(hand, author, count, words):
    """They share a hero and a heroine."""
    heroes = [f"{author}ovich", f"{author}ovna", f"{author}sk"]
    return {f"{author}_{it}": with_words(hand.write(words), heroes, 40) for it in NAMES[:count]}
