"""A version of a tool before it is stored, and its form as a skill folder."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from friday_desktop.errors import UsageError, explain
from friday_desktop.language import tr
from friday_desktop.plan import Capability, Step
from friday_desktop.storage import write_atomically
from friday_desktop.tools import skills
from friday_desktop.tools.examples import Example
from friday_desktop.tools.flows import is_flow
from friday_desktop.tools.functions import Function, Parameter, entry_function, imported_from_friday, public_functions
from friday_desktop.tools.records import Version
from friday_desktop.tools.skills import MANIFEST, Manifest
from friday_desktop.tools.toolkits import toolkits

_TESTS = "tests/examples.json"
_USES, _PACKAGES, _KEYWORDS = "friday-uses", "friday-packages", "friday-keywords"


@dataclass(frozen=True, slots=True)
class Draft:
    function: Function
    source: str  # the function's code or, for a skill that isn't one function, its SKILL.md
    tests: list[Example] = field(default_factory=list)
    capabilities: list[Capability] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    is_skill: bool = False
    keywords: str = ""

    @staticmethod
    def of_code(code: str, place: object = None) -> "Draft":
        place = place or tr("The code")
        try:
            functions = public_functions(code)
        except (SyntaxError, ValueError) as error:
            raise UsageError(
                tr("{place} isn't valid Python: {error}. Correct it and try again.", place=place, error=error)
            ) from error
        if not (function := functions[0] if len(functions) == 1 else entry_function(code)):
            raise UsageError(
                tr(
                    "{place} has {functions} public functions, and a tool has one. Start others with _.",
                    place=place,
                    functions=len(functions),
                )
            )
        if not function.description:
            raise UsageError(
                tr("{name} has no docstring. Add one: it is how Friday knows when to use the tool.", name=function.name)
            )
        if len(function.name) > skills.MAX_NAME:
            raise UsageError(
                tr(
                    "{name} has over {MAX_NAME} characters. Give it a shorter name.",
                    name=function.name,
                    MAX_NAME=skills.MAX_NAME,
                )
            )
        return Draft(function, code)

    @staticmethod
    def of_manifest(text: str, place: object = MANIFEST) -> "Draft":
        manifest, file = Manifest.parse(text, place), Parameter("file", "str", False, repr(MANIFEST), "A file to read")
        signature = f"{manifest.name}(file: str = {MANIFEST!r}) -> str"
        return Draft(Function(manifest.name, signature, manifest.description, [file], False), text, is_skill=True)

    @staticmethod
    def read(path: Path) -> "Draft":
        """A Python file or a skill folder. The skill is a function if its only script defines one of its name."""
        if not path.is_dir():
            return Draft.of_code(skills.read_python(path), path)
        if not (manifest := path / MANIFEST).is_file():
            raise UsageError(
                tr(
                    "{path} isn't a skill, for it has no {manifest}. Choose the folder that has one.",
                    path=path,
                    manifest=MANIFEST,
                )
            )
        skill = Draft.of_manifest(skills.read_text(manifest), manifest)
        scripts = [name for name in skills.files_of(path) if name.startswith("scripts/")]
        code = ""
        if len(scripts) == 1 and scripts[0].endswith(".py"):
            with suppress(UsageError):
                code = skills.read_python(path / scripts[0])
        function = None if "__file__" in code else entry_function(code)  # one that looks around it needs its folder
        if not (function and function.description and skills.skill_name(function.name) == skill.function.name):
            return skill
        metadata = Manifest.parse(skill.source).metadata
        uses, packages = (str(metadata.get(key, "")).split() for key in (_USES, _PACKAGES))
        try:
            needs = Step.model_validate({"id": "needs", "uses": uses, "packages": packages})
        except ValidationError as error:
            raise UsageError(f"The metadata of {manifest} is wrong: {explain(error)}. Correct it.") from error
        return Draft(
            function, code, read_tests(path), needs.uses, needs.packages, keywords=str(metadata.get(_KEYWORDS, ""))
        )

    def check_imports(self) -> None:
        importable = {each.name for toolkit in toolkits() if toolkit.is_importable for each in toolkit.functions}
        if not (self.is_skill or is_flow(self.source)) and (odd := imported_from_friday(self.source) - importable):
            raise UsageError(f"{self.function.name} imports {min(odd)}, which friday doesn't offer. Copy its code in.")

    def version(self, note: str, **fields: object) -> Version:
        needs = {"capabilities": self.capabilities, "packages": self.packages, "keywords": self.keywords}
        kind = {"function": self.function, "tests": len(self.tests), "is_skill": self.is_skill}
        return Version.model_validate({"note": note, **needs, **kind, **fields})

    def write(self, folder: Path, earlier: Path | None = None) -> None:
        """Make the skill folder. An earlier version's other files carry over, as does a SKILL.md by someone else."""
        if earlier:
            skills.copy(earlier, folder)
        if self.is_skill:
            write_atomically(folder / MANIFEST, self.source)
            return
        script = script_of(folder, self.function.name)
        files = {script: self.source}
        if not earlier or _has_own_manifest(earlier):
            files[folder / MANIFEST] = self._manifest(script).text
        if self.tests or (folder / _TESTS).exists():
            files[folder / _TESTS] = TypeAdapter(list[Example]).dump_json(self.tests, indent=2).decode() + "\n"
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)

    def _manifest(self, script: Path) -> Manifest:
        notes = {_USES: " ".join(self.capabilities), _PACKAGES: " ".join(self.packages), _KEYWORDS: self.keywords}
        metadata = {key: text for key, text in notes.items() if text}
        usage = f"Call this function of `scripts/{script.name}`:\n\n```python\n{self.function.signature}\n```"
        return Manifest(skills.skill_name(self.function.name), self.function.description, metadata, usage)


def script_of(folder: Path, tool: str) -> Path:
    return next(folder.glob("scripts/**/*.py"), folder / "scripts" / f"{tool}.py")


def read_tests(folder: Path) -> list[Example]:
    if not (file := folder / _TESTS).exists():
        return []
    try:
        return TypeAdapter(list[Example]).validate_json(skills.read_text(file))
    except ValidationError as error:
        raise UsageError(f"{file} isn't a list of examples: {explain(error)}. Correct or remove it.") from error


def _has_own_manifest(folder: Path) -> bool:
    draft = Draft.read(folder)
    return skills.read_text(folder / MANIFEST) == draft._manifest(script_of(folder, draft.function.name)).text
