"""Text as it is compared."""

import re
import unicodedata

HAN = "\u3400-\u9fff"

_ACCENT = re.compile("[\u0300-\u036f]")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_SUFFIX = re.compile(r"(?<=\w)\.([a-z][a-z0-9]{1,4})(?![a-z0-9])")
_ENDING = re.compile(r"(?<=[a-z])['’][a-z]{1,2}\b")
_WORD = re.compile(rf"[{HAN}]+|[^\W_{HAN}]{{2,}}")
_LONGEST_WORD = 30
_SUFFIXES = {
    "video": "avi mkv mov mp4 webm wmv",
    "audio": "aac flac m4a mp3 ogg opus wav",
    "image": "bmp gif heic jpeg jpg png svg tif tiff webp",
    "spreadsheet": "ods xls xlsm xlsx",
    "presentation": "odp ppt pptx",
    "word document": "doc docx odt rtf",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def folded(text: str) -> str:
    """Without case, accents or full-width forms."""
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()


def words(text: str) -> list[str]:
    """The words that can carry meaning, with each run of Chinese as one. A file's suffix also names its kind."""
    text = _ENDING.sub("", folded(_HUMP.sub(" ", text)))
    text = _SUFFIX.sub(lambda suffix: f" {suffix[1]} {_KINDS.get(suffix[1], '')} ", text)
    return [word for word in _WORD.findall(text) if is_chinese(word) or _is_word(word)]


def is_chinese(word: str) -> bool:
    return HAN[0] <= word[0] <= HAN[-1]


def _is_word(word: str) -> bool:
    """As against a number, a quantity or a code."""
    return len(word) <= _LONGEST_WORD and not word[0].isdigit()
