"""KDE Plasma, through its configuration files. Plasma reads one again when it gets a notice."""

import shutil
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from friday_desktop.desktop.programs import text_of
from friday_desktop.desktop.system.knobs import Knob, Panel, Turn, between

_NOTICE = "org.kde.kconfig.notify.ConfigChanged"


def panel() -> Panel:
    colours = between("BreezeDark", "BreezeLight", lambda scheme: "dark" in scheme.lower())
    scheme = _key("kdeglobals", "General", "ColorScheme", colours, default="BreezeLight")
    a_year_on = "{0.year},{0.month},{0.day},0,0,0".format(datetime.now() + timedelta(days=365))
    return Panel(
        {
            "dark_mode": [replace(scheme, write=partial(text_of, "plasma-apply-colorscheme"))],
            "do_not_disturb": [_key("plasmanotifyrc", "DoNotDisturb", "Until", between(a_year_on, "", _is_ahead))],
            "night_light": [_key("kwinrc", "NightColor", "Active", between("true", "false"))],
            "reduced_motion": [_key("kdeglobals", "KDE", "AnimationDurationFactor", between("0", "1"))],
        }
    )


def _key(file: str, group: str, key: str, turned: Turn, default: str = "") -> Knob:
    version = 6 if shutil.which("kreadconfig6") else 5
    place = ("--file", file, "--group", group, "--key", key)

    def write(value: str) -> None:
        if version == 6:
            text_of("kwriteconfig6", *place, "--notify", value or "--delete")
        else:  # it has no --notify
            text_of("kwriteconfig5", *place, value or "--delete")
            changed = f"@a{{saay}} {{'{group}': [{list(key.encode())}]}}"
            text_of("gdbus", "emit", "--session", "--object-path", f"/{file}", "--signal", _NOTICE, changed)

    return Knob(partial(text_of, f"kreadconfig{version}", *place, "--default", default), write, turned)


def _is_ahead(moment: str) -> bool:
    """KConfig writes a time as year,month,day,hour,minute,second."""
    return [float(part) for part in moment.split(",") if part] > list(datetime.now().timetuple()[:6])
