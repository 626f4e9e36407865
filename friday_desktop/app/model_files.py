"""The built-in model's files. Nothing is downloaded without a yes."""

from collections.abc import Sequence
from pathlib import Path

from friday_desktop.cards import QuestionCard
from friday_desktop.events import Front, Meter, Notice
from friday_desktop.language import tr, translated
from friday_desktop.llm.builtin.catalogue import OFFERS, PREFIX, Offer, Source
from friday_desktop.text import size


class ModelFiles:
    def __init__(self, data_folder: Path, offers: Sequence[Offer] = OFFERS) -> None:
        self.folder, self.offers = data_folder / "models", offers

    def offer_for(self, model: str) -> Offer | None:
        return next((offer for offer in self.offers if PREFIX + offer.name == model), None)

    def path(self, model: str) -> Path:
        """The file that a `model` setting such as "built-in:qwen3-4b" or "built-in:~/my.gguf" stands for."""
        offer = self.offer_for(model)
        return self.folder / f"{offer.name}.gguf" if offer else Path(model.removeprefix(PREFIX)).expanduser().absolute()

    def has(self, offer: Offer) -> bool:
        return self.path(PREFIX + offer.name).exists()

    def suitable(self) -> list[Offer]:
        """What this computer has the memory for, or else the smallest. Those already here come first."""
        import psutil

        fitting = [offer for offer in self.offers if offer.memory_bytes <= psutil.virtual_memory().total]
        return sorted(fitting or self.offers[-1:], key=lambda offer: not self.has(offer))

    async def obtain(self, offers: Sequence[Offer], front: Front) -> str | None:
        """The `model` setting for the first of these that the user wants and that can be had."""
        from friday_desktop.llm.builtin.download import DownloadError, Interrupted, install, partial_folder

        for offer in offers:
            if self.has(offer):
                return PREFIX + offer.name
            file = self.path(PREFIX + offer.name)
            begun = [each for each in offer.sources if partial_folder(each, file).exists()]
            for source in dict.fromkeys([*begun, *offer.sources]):
                if not (await front.ask(_card(offer, source, has_next=offer is not offers[-1]))).approved:
                    break
                try:
                    await install(source, file, Meter(front, offer.title).report)
                except Interrupted as error:
                    raise Interrupted(
                        tr(
                            "The download of {title} broke off ({error}). Try again, and it will resume.",
                            title=offer.title,
                            error=error,
                        )
                    ) from None
                except DownloadError as error:
                    front.show(
                        Notice(
                            tr(
                                "Friday couldn't download {title} from {repository}: {error}.",
                                title=offer.title,
                                repository=source.repository,
                                error=error,
                            )
                        )
                    )
                else:
                    return PREFIX + offer.name
        return None


def _card(offer: Offer, source: Source, has_next: bool) -> QuestionCard:
    converting = (
        ""
        if source.gguf
        else tr(" Friday converts it, which needs {disk_bytes} for a moment.", disk_bytes=size(source.disk_bytes))
    )
    return QuestionCard(
        tr("Download {title} ({download_bytes})?", title=offer.title, download_bytes=size(source.download_bytes)),
        tr(
            "This model runs on your computer, with no account or key. "
            "{summary} It comes from {repository} at Hugging Face.{converting}",
            summary=translated(offer.summary),
            repository=source.repository,
            converting=converting,
        ),
        yes=tr("Download"),
        no=tr("Show a smaller one") if has_next else tr("Not now"),
        needs_person=False,
    )
