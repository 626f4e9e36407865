"""The kinds of step that belong to other systems, as far as they can be run here."""

import os
import shutil
import subprocess

import pytest

from friday_desktop.workspace.job import Job
from friday_desktop.workspace.launch import in_powershell
from tests.support.harness import ask, run

needs_powershell = pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")


def powershell(code, **arguments):
    launch = in_powershell(Job("shell", code, arguments=arguments), "pwsh")
    variables = os.environ | launch.variables | {"POWERSHELL_TELEMETRY_OPTOUT": "1"}
    return subprocess.run(launch.command, env=variables, capture_output=True, encoding="utf-8", timeout=60)


@needs_powershell
def test_powershell_keeps_quotes_any_script_and_wide_tables():
    code = """"$env:who said `"é`""\n[pscustomobject]@{a = 'x' * 150; b = 'end'} | Format-Table"""
    done = powershell(code, who="李; $(exit 9)")
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, '李; $(exit 9) said "é"')
    assert f"{'x' * 150} end" in done.stdout


@needs_powershell
@pytest.mark.parametrize(
    ("code", "status", "complaint"),
    [
        ("Get-Item nothing; 'went on'", 1, "nothing"),
        ("if (", 1, "Missing"),
        ("sh -c 'exit 7'", 7, ""),
        ("exit 3", 3, ""),
    ],
)
def test_a_failure_in_powershell_fails_the_step(code, status, complaint):
    done = powershell(code)
    assert (done.returncode, done.stdout) == (status, "")
    assert complaint in done.stderr


@pytest.mark.skipif(bool(shutil.which("osascript")), reason="this is a Mac")
async def test_a_mac_script_is_neither_offered_nor_run_elsewhere(model):
    user = await run({"applescript": 'display dialog "hi"'}, "approve")
    assert user.cards[0].listings[0].language == "applescript"
    assert "only on macOS" in user.answer
    model.will_say({"answer": "Hello."})
    await ask("Say hello")
    assert "applescript" not in str(model.requests[0]).lower()
