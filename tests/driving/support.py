import base64
import io
import subprocess
import sys

import psutil
from PIL import Image, ImageChops

from tests.support.harness import run
from tests.support.scripted import plan


def do(verb, name="", text="", **more):
    return {"do": verb, "name": name, "text": text, **more}


async def replay(app, *actions, answers=("approve",), **options):
    return await run({"tool": "replay_flow", "args": {"app": app, "actions": list(actions)}}, *answers, **options)


def using(app, goal):
    return plan({"id": "a", "title": "Use the app", "tool": "use_app", "args": {"app": app, "goal": goal}})


def picture_in(request):
    url = next(part["image_url"]["url"] for part in request["messages"][1]["content"] if "image_url" in part)
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")


def red_spot(picture):
    red, green, _ = picture.split()
    left, top, right, bottom = ImageChops.subtract(red, green).point(lambda level: 255 * (level > 200)).getbbox()
    return [(left + right) // 2, (top + bottom) // 2]


def printed(process):
    """All that an app printed. It is ended first."""
    process.kill()
    return process.stdout.read().splitlines()


def driver_of(pid=None):
    children = [each for each in psutil.Process(pid).children() if each.status() != psutil.STATUS_ZOMBIE]
    return next((each for each in children if "driver.host" in " ".join(each.cmdline())), None)


def copy(content, *options):
    command = ["xclip", "-selection", "clipboard", *options]
    subprocess.run(command, input=content, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def copied(*options):
    return subprocess.run(["xclip", "-o", "-selection", "clipboard", *options], capture_output=True, timeout=20).stdout


def qt_app(code):
    start = "from PySide6.QtWidgets import *; app = QApplication(['Shop']); "
    return (
        sys.executable,
        "-u",
        "-c",
        f"{start}window = QWidget(windowTitle='Shop'); box = QFormLayout(window)\n{code}\nwindow.show(); app.exec()",
    )
