"""Finds out whether steps can be rehearsed here, by trying it."""

import errno
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from friday_desktop.events import Mode
from friday_desktop.language import marked, tr

_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_PACKAGED_PROFILE = Path("/usr/share/friday-desktop/apparmor/friday-bwrap")


@dataclass(frozen=True, slots=True)
class Protection:
    mode: Mode
    reason: str
    advice: str = ""  # how to get rehearsal


SWITCHED_OFF = Protection(
    "guarded", marked("Rehearsal is switched off."), marked("Remove `rehearse = false` from settings.toml.")
)


def probe() -> Protection:
    from friday_desktop.workspace import seccomp

    if sys.platform != "linux" or not seccomp.is_supported():
        return Protection("guarded", tr("Rehearsal needs Linux on x86-64 or ARM64."))
    if not (bubblewrap := shutil.which("bwrap")):
        return Protection(
            "guarded", tr("Bubblewrap isn't installed."), tr("Install it: `sudo apt install bubblewrap`.")
        )
    try:
        complaint = _try_overlay(bubblewrap)
    except (OSError, subprocess.TimeoutExpired) as error:
        complaint = str(error)
    if not complaint:
        return Protection(
            "rehearsal", tr("Steps run on a private copy of your files, and you approve what they changed.")
        )
    if os.strerror(errno.ENOSPC) in complaint:  # steps are to fail and say so, rather than run with no undo
        return Protection(
            "rehearsal", tr("The disk that holds /var/tmp is full. Free some space, so that steps can run.")
        )
    if "--overlay" in complaint:
        advice = tr("Install bubblewrap 0.11 or later, as in Debian 13 and Ubuntu 25.04, first on your PATH.")
        return Protection("guarded", tr("This bubblewrap is too old to mount an overlay."), advice)
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1":
        advice = tr("Install the profile in packaging/apparmor, as docs/install.md describes.")
        if _PACKAGED_PROFILE.exists():
            copy = f"/etc/apparmor.d/{_PACKAGED_PROFILE.name}"
            advice = tr(
                "Load its profile: `sudo install -m 644 {packaged_profile} {copy} && sudo apparmor_parser -r {copy}`.",
                packaged_profile=_PACKAGED_PROFILE,
                copy=copy,
            )
        return Protection("guarded", tr("AppArmor doesn't let bubblewrap make a user namespace."), advice)
    advice = tr("It needs Linux 5.11 or later, unprivileged user namespaces, and /var/tmp on a local disk.")
    return Protection("guarded", tr("A trial sandbox failed: {complaint}", complaint=complaint), advice)


def _try_overlay(bubblewrap: str) -> str:
    """Replace a folder in a real overlay. Returns what went wrong."""
    from friday_desktop.workspace import sandbox
    from friday_desktop.workspace.staging import OUTSIDE_THE_VIEW, Staging
    from friday_desktop.workspace.view import OPAQUE

    staging = Staging(OUTSIDE_THE_VIEW)
    try:
        lower, upper, work = (f"{staging.path}/{name}" for name in ("lower", "upper", "work"))
        for folder in (f"{lower}/trial", upper, work):
            os.makedirs(folder)
        mount = ["--overlay-src", lower, "--overlay", upper, work, "/mnt"]
        script = ["/bin/sh", "-c", "rmdir /mnt/trial && mkdir /mnt/trial"]
        command = [bubblewrap, *sandbox.ISOLATION, *sandbox.system_mounts(), *mount, *script]
        trial = subprocess.run(command, env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True, timeout=20)
        if trial.returncode:
            return trial.stderr.strip() or f"exit status {trial.returncode}"
        os.getxattr(f"{upper}/trial", OPAQUE)
        return ""
    finally:
        staging.remove()
