"""Words the card for jobs that can't be taken back."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from friday_desktop.cards import Listing
from friday_desktop.events import Mode
from friday_desktop.language import marked, tr, translated
from friday_desktop.text import printable, short_path, some
from friday_desktop.workspace.job import Job
from friday_desktop.workspace.rules import Rule, capabilities

_SENT = marked("A request that has been sent can't be undone.")
_DRIVING = {  # each tool's verb, and its object unless that is an app
    "use_app": ("operate", ""),
    "replay_flow": ("operate", ""),
    "open_app": ("open", ""),
    "arrange_window": ("arrange", ""),
    "list_windows": ("read", marked("the titles of your windows")),
    "clipboard": ("read", marked("the clipboard")),
}


@dataclass(frozen=True, slots=True)
class Proposal:
    title: str
    job: Job
    tool: str = ""
    has_run: bool = False
    was_noticed: bool = False  # it didn't declare what it uses, and tried it in the sandbox

    @property
    def rule(self) -> Rule | None:
        """Only a host, an app or a tool can be allowed for good, and not to take files or a body along."""
        job = self.job
        if not self.tool or job.inputs or (job.host and job.arguments.get("body")):
            return None
        if job.nature == "drives":
            return Rule("app", app.casefold()) if (app := _app_of(job)) and not job.arguments.get("target") else None
        if job.host:
            return Rule("host", job.host)
        if job.nature == "connected":
            return connected_rule(self.tool, job.code)
        return Rule("tool", self.tool, " and the ".join(sorted(job.uses)), _digest(job.code))

    @property
    def listing(self) -> Listing:
        """Generated code is shown whole, and any other tool as its call."""
        job, title = self.job, printable(self.title)
        if job.nature == "connected":  # its arguments are JSON, and their names need not be Python's
            call = json.dumps({"tool": self.tool, "arguments": job.arguments}, ensure_ascii=False, indent=2)
            return Listing(title, "json", printable(call))
        if job.nature != "code":
            arguments = "".join(f"\n    {name}={_spelled(value)}," for name, value in job.arguments.items())
            return Listing(title, "python", printable(f"{self.tool}({arguments}\n)" if arguments else f"{self.tool}()"))
        arguments = json.dumps(job.arguments, ensure_ascii=False, indent=2) if job.arguments else ""
        return Listing(title, job.language, printable(job.code), printable(arguments))


def _spelled(value: object) -> str:
    """A list of records, such as a flow's actions, gets a line for each."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return "[" + "".join(f"\n        {item!r}," for item in value) + "\n    ]"
    return repr(value)


def _app_of(job: Job) -> str:
    return str(job.arguments.get("app") or "")


def connection_of(tool: str) -> str:
    """A connected tool is called CONNECTION.TOOL."""
    return tool.partition(".")[0]


def connected_rule(tool: str, code: str) -> Rule:
    return Rule("tool", tool, digest=_digest(code))


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()


def wording(proposals: Sequence[Proposal], mode: Mode) -> tuple[str, str]:
    """The title and the warning for proposals of one nature."""
    title, warning = _what_they_may_do(proposals, mode)
    if any(proposal.was_noticed for proposal in proposals):
        warning = tr("The step tried this in the rehearsal, where it was blocked. {warning}", warning=warning)
    if repeated := [f"“{proposal.title}”" for proposal in proposals if proposal.has_run]:
        warning = tr(
            "{repeated} already ran once, so its effects may happen twice. {warning}",
            repeated=some(repeated),
            warning=warning,
        )
    return printable(title), printable(warning)


def _what_they_may_do(proposals: Sequence[Proposal], mode: Mode) -> tuple[str, str]:
    jobs = [proposal.job for proposal in proposals]
    uses = {use for job in jobs for use in job.uses}
    if jobs[0].nature == "web":
        redirects = tr("Redirects are followed, but never to a private address.")
        hosts = list(dict.fromkeys(job.host or tr("search engines") for job in jobs))
        return tr("Use the network: {hosts}", hosts=some(hosts)), f"{translated(_SENT)} {redirects}"
    if jobs[0].nature == "connected":
        names = list(dict.fromkeys(connection_of(proposal.tool) for proposal in proposals))
        warning = tr("The server gets exactly these arguments. What it does can't be rehearsed or undone.")
        title = tr("Use the connections: {names}") if len(names) > 1 else tr("Use the connection: {names}")
        return title.format(names=some(names)), warning
    if jobs[0].nature == "drives":
        return _what_driving_does(jobs)
    if mode == "guarded":
        warning = tr(
            "Friday can't rehearse here. This code runs with all your rights, and what it does can't be undone."
        )
        several = tr("Run {n:,} steps on this computer", n=len(jobs))
        return several if len(jobs) > 1 else tr("Run 1 step on this computer"), warning
    if uses == {"network"}:
        inputs = ", ".join(short_path(path) for job in jobs for path in job.inputs) or tr("none of your files")
        reach = tr("It can read {inputs}. Files that it writes can be undone.", inputs=inputs)
        return tr("Use the network: any host"), f"{translated(_SENT)} {reach}"
    warning = tr("This runs outside the rehearsal with all your rights, and what it does can't be undone.")
    return tr("Use {uses}", uses=capabilities(sorted(uses - {"network"}))), warning


def _what_driving_does(jobs: Sequence[Job]) -> tuple[str, str]:
    acts: dict[str, dict[str, None]] = {}
    for job in jobs:
        verb, subject = _DRIVING[job.function or ""]
        verb = "change" if job.arguments.get("copy") else "close" if job.arguments.get("position") == "closed" else verb
        acts.setdefault(verb, {})[
            translated(subject) or _app_of(job) or short_path(str(job.arguments.get("target", "")))
        ] = None
    phrases = {
        "operate": tr("operate {things}"),
        "open": tr("open {things}"),
        "arrange": tr("arrange {things}"),
        "close": tr("close {things}"),
        "read": tr("read {things}"),
        "change": tr("change {things}"),
    }
    title = tr(", ").join(phrases[verb].format(things=some(list(subjects))) for verb, subjects in acts.items())
    warning = tr("This happens on your real desktop. Window titles, and what is read, may be sent to the model.")
    if "operate" in acts:
        warning = tr(
            "Friday will use the mouse and keyboard there, which can't be undone. "
            "What its windows show may be sent to the model. It asks again before anything that looks final. "
            "A banner says how to stop it."
        )
    return title[0].upper() + title[1:], warning
