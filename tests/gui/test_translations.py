"""The catalogue against the code, and the window in Chinese."""

import re
import runpy
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from friday_desktop import language
from friday_desktop.gui.chat.change_rows import diff_lines
from friday_desktop.gui.chat.findings import in_users_words
from friday_desktop.gui.settings.listing import when
from friday_desktop.gui.translations import CONTEXT, install_language
from friday_desktop.gui.widgets.markdown_blocks import blocks
from friday_desktop.language import tr
from friday_desktop.paths import data_folder, resource
from friday_desktop.storage import prepare
from friday_desktop.tools.documents.difference import Difference
from tests.gui.reading import click, finish, wait_for, words
from tests.support.scripted import done, plan

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging/translations.py"))
CHINESE = TOOL["translations"]()
REFRESH = "Run `python packaging/translations.py`, and translate what it lists."


def fields(text):
    return set(re.findall(r"\{\w*(?:![rs])?(?::[^ {}]*)?\}", text))


@pytest.fixture
def start_with(qapp, monkeypatch):
    def start(settings):
        prepare(data_folder())
        (data_folder() / "settings.toml").write_text(settings)
        install_language(qapp, data_folder())

    earlier = QLocale()
    monkeypatch.setattr(language, "_translator", str)
    yield start
    QLocale.setDefault(earlier)
    for translator in qapp.findChildren(QTranslator):
        QApplication.removeTranslator(translator)


@pytest.fixture
def in_chinese(start_with):
    start_with('language = "zh_CN"')


def test_the_catalogue_has_all_the_wording_and_no_other():
    assert set(TOOL["wording"]()) ^ {text for text, chinese in CHINESE.items() if chinese} == set(), REFRESH


def test_a_translation_has_the_same_fields():
    assert [text for text, chinese in CHINESE.items() if fields(text) != fields(chinese)] == []


def test_the_compiled_catalogue_is_current(qapp):
    assert (compiled := QTranslator()).load(str(resource("translations/friday_zh_CN.qm")))
    assert [text for text, chinese in CHINESE.items() if compiled.translate(CONTEXT, text) != chinese] == [], REFRESH


def test_the_words_that_a_set_up_screen_replaces_are_the_same_everywhere():
    place = "in Settings or with `friday setup`"
    assert [text for text, chinese in CHINESE.items() if place in text and CHINESE[place] not in chinese] == []


@pytest.mark.parametrize("call", ['tr(f"Hello, {name}")', "tr(words)", 'marked("a" + b)'])
def test_only_a_literal_can_be_marked(home, call):
    (home / "module.py").write_text(f"from friday_desktop.language import tr\n{call}")
    with pytest.raises(ValueError, match=r"module\.py:2"):
        TOOL["wording"](home)


@pytest.mark.parametrize(
    ("settings", "system", "expected"),
    [
        ("", "zh_CN", "设置"),
        ("", "zh_SG", "设置"),
        ("", "zh_TW", "Settings"),
        ("", "de_DE", "Settings"),
        ("broken [", "zh_CN", "设置"),
        ("language = [1]", "en_US", "Settings"),
        ('language = "en"', "zh_CN", "Settings"),
        ('language = "zh_CN"', "en_US", "设置"),
    ],
)
def test_the_setting_decides_and_then_the_system(start_with, monkeypatch, settings, system, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    start_with(settings)
    assert tr("Settings") == expected


def test_dates_and_qts_own_words_follow(in_chinese):
    assert when(1_584_270_000) == "2020年3月15日"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"


def test_a_task_is_in_chinese_from_card_to_undo_while_the_critic_reads_english(in_chinese, shell, model, qtbot, home):
    (home / "旧.txt").write_text("old")
    model.will_say(plan({"id": "a", "title": "Remove it", "shell": "rm 旧.txt"}), done("Gone."))
    shell.window.composer.input.insertPlainText("Remove the old note")
    click(qtbot, shell.window, "发送")
    wait_for(qtbot, shell.window, "删除 1 个文件")
    click(qtbot, shell.window, "应用")
    finish(qtbot, shell)
    click(qtbot, shell.window, "撤销")
    wait_for(qtbot, shell.window, "已撤销：删除 1 个文件。")
    assert "2 次模型调用" in words(shell.window)
    assert "Delete 1 file" in model.prompt(1)


def test_what_a_document_loses_is_told_in_either_language(start_with):
    difference = Difference(alarms=["compared in part"])
    for noun, number in {"formula": 1200, "chart": 1, "slicer": 2, "row": 3, "page": 1}.items():
        difference.lose(noun, number)
    assert in_users_words(note := difference.written()[0]) == note
    start_with('language = "zh_CN"')
    assert in_users_words(note) == "将丢失 1,200 个公式，1 个图表，2 slicers，3 行及另外 1 项; 仅比较了一部分"


def test_a_line_of_chinese_in_a_diff_goes_on_before_it_would_be_cut_off():
    assert [line.text for line in diff_lines("@@ -1 +1 @@\n+a" + "字" * 40)] == ["a" + "字" * 34, "字" * 6]


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("**注意：**请备份", "<strong>注意：</strong>请备份"),
        ("已保存**“报告”**和**附录**。", "已保存<strong>“报告”</strong>和<strong>附录</strong>。"),
        ("`**注意：**请` 2 ** 三", "<code>**注意：**请</code> 2 ** 三"),
    ],
)
def test_bold_needs_no_spaces_in_chinese(source, html):
    assert [block.html for block in blocks(source)] == [f"<p>{html}</p>\n"]
