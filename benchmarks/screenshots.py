"""Makes the manual's pictures from the real app and a scripted model: python -m benchmarks.screenshots"""

import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from PIL import Image, ImageDraw

from friday_desktop.app.friday import Friday
from friday_desktop.paths import data_folder
from friday_desktop.storage import database
from tests.support.desktop import Desktop, until
from tests.support.scripted import ScriptedModel, done, plan

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"
KINDS = {"Documents": ("invoice-04{}.pdf", 19), "Images": ("IMG_20{}.jpg", 16), "Archives": ("backup-{}.zip", 6)}
SLOWLY = """import time
for number in range(1, 42):
    print(f"{{number}} of 41 {}", flush=True)
    time.sleep({})
"""
SORT = (
    "cd Downloads; rm *'(1)'*; mkdir Documents Images Archives; mv *.pdf Documents; mv *.jpg Images; mv *.zip Archives"
)
INDEX = r"sed -i 's/Unsorted.*/Documents: 19 files\nImages: 16 files\nArchives: 6 files/' Downloads/index.md"
TIDY = plan(
    {"id": "a", "title": "List files in Downloads", "shell": "echo $(ls Downloads | wc -l) files"},
    {"id": "b", "title": "Find duplicates", "python": SLOWLY.format("compared", 0.15), "needs": ["a"]},
    {"id": "c", "title": "Group files by type", "python": SLOWLY.format("grouped", 0.12), "needs": ["a"]},
    {"id": "d", "title": "Move files and drop duplicates", "shell": SORT, "needs": ["b", "c"]},
    {"id": "e", "title": "Update index.md", "shell": INDEX, "needs": ["d"]},
)
ANSWER = "Downloads is tidy. I sorted 41 files, deleted 2 duplicates and updated the index.\n\n|Folder|Files|\n|-|-:|\n"
ANSWER += "".join(f"|**{folder}**|{number}|\n" for folder, (_, number) in KINDS.items())


def fill(folder):
    folder.mkdir()
    for pattern, many in KINDS.values():
        for number in range(10, 10 + many):
            (folder / pattern.format(number)).write_text(pattern.format(number) * 2000 * number)
    for name in ("invoice-0412.pdf", "IMG_2014.jpg"):
        (folder / name.replace(".", " (1).")).write_bytes((folder / name).read_bytes())
    (folder / "index.md").write_text("# Downloads\nUnsorted: 43 files\nKeep receipts for seven years.\n")


def take(desktop, name, seconds=1):
    time.sleep(seconds)
    desktop.screenshot(file := IMAGES / f"{name}.png", desktop.run("xdotool", "getwindowfocus"))
    picture = Image.open(file).convert("RGB")
    corners = Image.new("L", picture.size)  # with no compositor, they come out black
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, picture.width - 1, picture.height - 1), 24, fill=255)
    picture.putalpha(corners)
    picture.save(file, optimize=True)


def chat(desktop, model):
    count = plan({"id": "a", "title": "Count the files", "shell": "ls Downloads | wc -l"})
    model.will_say(count, done("There are 44.") | {"again": "There are {a}."}, TIDY, done(ANSWER))
    with desktop.friday("toggle") as app:
        until(lambda: desktop.focused() == "Friday")
        desktop.type("Count my downloads\n")
        app.wait_for("Saved as a routine")
        desktop.press("ctrl+n")
        desktop.type("Tidy my downloads and update the index\n")
        app.wait_for("Running side by side")
        take(desktop, "running", 2)
        app.button("Apply")
        take(desktop, "card")
        desktop.press("ctrl+Return")
        app.button("Undo")
        take(desktop, "answer")
        desktop.press("ctrl+n")
        desktop.type("downloads")
        app.wait_for("Count my downloads")
        desktop.press("Down")
        take(desktop, "bar")


def in_chinese(desktop, model, folder):
    fill(folder)
    (folder / "index.md").write_text("# 下载\n未整理：43 个文件\n收据保留七年。\n")
    sort = "cd 下载; rm *'(1)'*; mkdir 文档 图片 压缩包; mv *.pdf 文档; mv *.jpg 图片; mv *.zip 压缩包"
    index = r"sed -i 's/未整理.*/文档：19 个\n图片：16 个\n压缩包：6 个/' index.md"
    model.will_say(plan({"id": "a", "title": "整理文件", "shell": f"{sort}; {index}"}), done("整理好了。"))
    Friday().settings.update(theme="light", language="zh_CN")
    request = "整理下载文件夹，并更新索引"  # left as a draft, since xdotool drops Chinese characters
    with database(data_folder() / "drafts/drafts.json") as drafts:
        drafts.truncate()
        drafts.insert({"conversation": "", "text": request, "attachments": []})
    with desktop.friday("toggle") as app:
        until(lambda: desktop.focused() == "Friday")
        app.wait_for(request)
        desktop.press("Return")
        app.button("应用")
        take(desktop, "chinese")


def main():
    with ExitStack() as stack:
        home, path = Path(stack.enter_context(tempfile.TemporaryDirectory())), os.environ["PATH"]
        desktop, model = Desktop(stack, "2732x2000x24"), stack.enter_context(ScriptedModel())
        os.environ.clear()
        os.environ.update(desktop.variables, PATH=path, HOME=str(home), FRIDAY_LOCAL_SERVERS="", QT_SCALE_FACTOR="2")
        os.environ.update(HF_ENDPOINT=model.url)
        desktop.run("xdotool", "mousemove", "0", "0")
        fill(home / "Downloads")
        Friday().settings.update(theme="dark")
        with desktop.friday():
            until(lambda: desktop.focused() == "Set up Friday")
            take(desktop, "first-run", 3)
        os.environ.update(OPENAI_BASE_URL=model.url, FRIDAY_MODEL="scripted")
        chat(desktop, model)
        in_chinese(desktop, model, home / "下载")


if __name__ == "__main__":
    main()
