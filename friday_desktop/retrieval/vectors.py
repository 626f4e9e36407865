"""WordLlama's vectors. Words of like meaning point the same way, and a word that says little has a short vector."""

import hashlib
import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from friday_desktop.retrieval.packaged import packaged

Vector = NDArray[np.float32]
DIMENSIONS = 256

_LAST_LATIN, _STEM_LETTERS = "\u024f", 4


class WordVectors:
    """Reads only the rows that it needs, so the table is never in memory."""

    def __init__(self) -> None:
        self._tokenizer = Tokenizer.from_file(
            str(packaged("wordllama", "tokenizers/l2_supercat_tokenizer_config.json"))
        )
        self._table = packaged("wordllama", f"weights/l2_supercat_{DIMENSIONS}.safetensors")
        self.of = lru_cache(maxsize=2048)(self._read)

    def _read(self, word: str) -> Vector:
        if word[0] > _LAST_LATIN:
            return _signature(word[:_STEM_LETTERS])
        total = np.zeros(DIMENSIONS, np.float32)
        with self._table.open("rb", buffering=0) as file:
            start = 8 + int.from_bytes(file.read(8), "little")  # The header's length, the header, and one tensor.
            for token in self._tokenizer.encode(word, add_special_tokens=False).ids:
                file.seek(start + token * 2 * DIMENSIONS)
                total += np.frombuffer(file.read(2 * DIMENSIONS), "<f2")
        return total


def _signature(stem: str) -> Vector:
    """To WordLlama, all words of another script are alike. This vector is like no other: only spelling counts."""
    bits = np.unpackbits(np.frombuffer(hashlib.shake_128(stem.encode()).digest(DIMENSIONS // 8), np.uint8))
    return np.where(bits, 0.75, -0.75).astype(np.float32)  # as long as an ordinary noun's


def length(vector: Vector) -> float:
    return math.sqrt(vector @ vector)


def unit(vector: Vector) -> Vector:
    return vector / (length(vector) or 1)
