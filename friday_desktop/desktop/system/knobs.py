"""A setting is on or off to the user. Beneath it are one or more values that the desktop stores."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

Turn = Callable[[str, bool], str]  # from a value and a wish to the value that grants it: the same, if it already does


@dataclass(frozen=True, slots=True)
class Knob:
    read: Callable[[], str]
    write: Callable[[str], object]
    turned: Turn


@dataclass(frozen=True, slots=True)
class Panel:
    """One desktop's settings. The first knob of each says whether it is on."""

    settings: Mapping[str, Sequence[Knob]]
    by_hand: Mapping[str, str] = field(default_factory=dict)  # for those it has no way to set: what the user can do


def between(on: str, off: str, is_on: Callable[[str], bool] | None = None) -> Turn:
    """`is_on` is for a knob that has more than one value for on."""

    def turned(value: str, wish: bool) -> str:
        now = is_on(value) if is_on else value == on
        return value if now == wish else on if wish else off

    return turned
