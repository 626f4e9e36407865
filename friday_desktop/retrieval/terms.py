"""Exact matches of rare words, such as names and jargon, which a sum of vectors blurs."""

import re
import zlib
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from friday_desktop.retrieval.words import is_chinese

SLOTS = 64  # for an entry's terms, which are kept as hashes; 0 is an empty one

_HASHES = 1 << 20
_INFLECTION, _STEM_LETTERS = re.compile(r"(?<=...)(ing|ers?|ed|es|e|s)$"), 6
_LONE_CHARACTER = 0.6
_UNSEEN_ENTRIES = 100  # so that a word of the only entry counts as rare


def terms(words: Iterable[str], weight: Callable[[str], float]) -> dict[int, float]:
    """The hashes of stems, and of Chinese characters alone and in pairs, with their weights."""
    found: dict[str, float] = {}
    for word in words:
        if is_chinese(word):
            found |= dict.fromkeys(word, _LONE_CHARACTER) | {word[at : at + 2]: 1 for at in range(len(word) - 1)}
        elif (amount := weight(word)) > 0:
            found[_INFLECTION.sub("", word)[:_STEM_LETTERS]] = amount
    return {1 + zlib.crc32(term.encode()) % (_HASHES - 1): amount for term, amount in found.items()}


def slots(hashes: list[int]) -> list[int]:
    """Of too many, the first and the last are kept: an entry starts with its name and ends with its search words."""
    padded = hashes + [0] * (SLOTS - len(hashes))
    return padded[: SLOTS // 2] + padded[-SLOTS // 2 :]


def overlap(wanted: dict[int, float], entries: NDArray[np.uint32]) -> NDArray[np.float64]:
    """For each row of slots, the weights of the wanted terms that it has, each times its rarity."""
    is_wanted = np.zeros(_HASHES, bool)
    is_wanted[list(wanted)] = True
    rows, columns = np.divmod(np.flatnonzero(is_wanted.take(entries, mode="clip")), SLOTS)
    found, which, counts = np.unique(entries[rows, columns], return_inverse=True, return_counts=True)
    weights = np.array([wanted.get(int(term), 0) for term in found]) * np.log((len(entries) + _UNSEEN_ENTRIES) / counts)
    return np.bincount(rows, weights[which], len(entries)).astype(np.float64)
