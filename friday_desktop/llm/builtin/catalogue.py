"""The models that Friday can download."""

from dataclasses import dataclass

from friday_desktop.language import marked

PREFIX = "built-in:"  # in the `model` setting, before a name from here or the path of a GGUF file
ORIGINAL_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


@dataclass(frozen=True, slots=True)
class Source:
    """A repository at Hugging Face. With no `gguf`, its original weights are converted on this computer."""

    repository: str
    download_bytes: int
    gguf: str = ""
    converter: str = "convert"  # the module of the child that converts it

    @property
    def files(self) -> tuple[str, ...]:
        return (self.gguf,) if self.gguf else ORIGINAL_FILES

    @property
    def disk_bytes(self) -> int:
        """The most that it takes at any moment. Converting turns 16 bits a weight into 8.5."""
        return self.download_bytes if self.gguf else int(self.download_bytes * (1 + 8.5 / 16))


@dataclass(frozen=True, slots=True)
class Offer:
    name: str
    title: str
    summary: str
    memory_bytes: int  # of a computer that runs it comfortably
    sources: tuple[Source, ...]  # the best first


RECOMMENDED = Offer(
    "qwen3-4b",
    "Qwen3 4B Instruct",
    marked("It plans and writes code, in many languages."),
    7_000_000_000,
    (Source("unsloth/Qwen3-4B-Instruct-2507-GGUF", 2_500_000_000, "Qwen3-4B-Instruct-2507-Q4_K_M.gguf"),),
)
COMPACT = Offer(
    "smollm2-1.7b",
    "SmolLM2 1.7B Instruct",
    marked("It handles plain requests about files, in English, and writes no code."),
    3_500_000_000,
    (
        Source("HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF", 1_060_000_000, "smollm2-1.7b-instruct-q4_k_m.gguf"),
        Source("HuggingFaceTB/SmolLM2-1.7B-Instruct", 3_425_000_000),
    ),
)
OFFERS = (RECOMMENDED, COMPACT)
