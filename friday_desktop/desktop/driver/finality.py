"""Tells which clicks and keys are likely final: they send, buy, delete, or lose unsaved work."""

import re
from collections.abc import Sequence
from typing import Literal

from friday_desktop.desktop.driver.actions import FinalAct
from friday_desktop.desktop.driver.elements import FIELDS, PRESSABLE, focused, inside, plain
from friday_desktop.desktop.protocols import Element

_FINAL = re.compile(
    r"""\b(send|submit|post|publish|tweet|share|reply\ all|buy|purchase|pay|order|check\ ?out|book|donate|transfer
    |(un)?subscribe|sign\ (up|out)|register|log\ ?out|confirm|delete[d]?|remove|erase|wipe|trash|discard|overwrite
    |revert|reset|(un)?install|shut\ ?down|restart|quit|exit|don't\ save|do\ not\ save
    |without\ saving|permanently|leave|clear\ (\w+\ )?(data|history)|(make|complete)\ payment
    |(to|recycle)\ bin|wastebasket|cancel\ (\w+\ )?(subscription|account|booking)
    |envoyer|acheter|payer|commander|supprimer|quitter|ne\ pas\ enregistrer
    |(ab)?senden|kaufen|bezahlen|bestellen|löschen|verwerfen|beenden|nicht\ speichern
    |enviar|comprar|pagar|eliminar|borrar|excluir|descartar|no\ guardar
    |отправить|купить|оплатить|заказать|удалить|выйти|не\ сохранять)\b
    |发送|發送|傳送|提交|发布|發布|购买|購買|支付|付款|下单|转账|删除|刪除|移除|清空|卸载|覆盖|丢弃|不保存|退出|送信|購入|削除""",
    re.VERBOSE,
)
_SENDS = re.compile(r"(send|post|submit|envoyer|senden|enviar|отправить)( now| message)?|发送|傳送")
_LOOKS_FINAL = re.compile(r"sort order|remove format")
_REPLACES = re.compile(r"replace|remplacer|ersetzen|reemplazar|заменить|替换|取代")  # a file, if not in a search
_COPIES = re.compile(r"(ctrl|super)\+[cx]|ctrl\+insert|copy|cut|(复制|剪切)(\(.\))?")
_PASTES = re.compile(r"(ctrl|super)\+(shift\+)?v|shift\+insert|(paste|coller|pegar)\b.*|粘贴.*")
_ASSENT = re.compile(r"yes|ok|okay|continue|proceed|oui|ja|sí|sim|да|ок|是|确定|確定|继续|はい")
_DISSENT = re.compile(r"no|non|nein|não|нет|否|いいえ")
_ABOUT_SAVING = re.compile(r"sav(e|ing)|enregistrer|speichern|guardar|сохран|保存|儲存")
_FINAL_KEYS = {"ctrl+enter", "super+enter", "ctrl+shift+enter", "shift+delete", "super+backspace", "super+delete"}
_FINAL_KEYS |= {"alt+f4", "ctrl+f4", "ctrl+q", "super+q", "ctrl+w", "super+w", "ctrl+shift+w", "ctrl+shift+q"}
_PRESSED_BY = {"enter": ("button", "link", "menu", "menu item"), "space": PRESSABLE}
_DIALOGS = ("dialog", "alert", "file chooser")
_WORDY = (*_DIALOGS, "label", "heading", "paragraph")


def sounds_final(name: str) -> bool:
    return bool(_FINAL.search(plain(name)) and not _LOOKS_FINAL.search(plain(name)))


def of_pressing(name: str, elements: Sequence[Element]) -> FinalAct | None:
    """A yes is as final as the question that it answers, and so is a no to saving."""
    answer = re.sub(r"\(.\)$", "", plain(name))
    question = _question(elements)
    replaces = _REPLACES.search(plain(question)) and not any(each.role in FIELDS for each in elements)
    agrees = (_ASSENT.fullmatch(answer) or _REPLACES.fullmatch(answer)) and (sounds_final(question) or replaces)
    declines = _DISSENT.fullmatch(answer) and _ABOUT_SAVING.search(plain(question))
    if agrees or declines:
        return FinalAct(name, question=question[:200])
    return FinalAct(name) if sounds_final(name) else None


def of_keys(chord: Sequence[str], elements: Sequence[Element]) -> FinalAct | None:
    keys, holder = "+".join(chord), focused(elements)
    is_writing = bool(holder and ("editable" in holder.states or holder.role in FIELDS))
    if keys in _FINAL_KEYS or (keys == "delete" and not is_writing) or (chord[-1] == "enter" and not elements):
        return FinalAct(keys=keys)
    if holder and holder.role in _PRESSED_BY.get(chord[-1], ()):
        return of_pressing(holder.name, elements)
    # Enter sends a form or a message, and a letter can press a dialog's button or a menu's item.
    is_menu_open = any(each.role == "menu" and "selected" in each.states for each in elements)
    is_shortcut = len(chord[-1]) == 1 and ("alt" in chord or is_menu_open or (_question(elements) and not is_writing))
    if (chord[-1] == "enter" and not is_in_a_sheet(elements)) or is_shortcut:
        buttons = [each for each in _within_reach(elements, holder) if each.role in ("button", "menu item")]
        defaults = [each for each in buttons if "default" in each.states and not is_shortcut]
        if risk := next(filter(None, (of_pressing(each.name, elements) for each in defaults or buttons)), None):
            return risk._replace(keys=keys)
    return None


def use_of_clipboard(name: str) -> Literal["copies", "pastes", ""]:
    """`name` is an element's, or keys joined by +."""
    return "copies" if _COPIES.fullmatch(plain(name)) else "pastes" if _PASTES.fullmatch(plain(name)) else ""


def is_in_a_sheet(elements: Sequence[Element]) -> bool:
    holder = focused(elements)
    return bool(holder and holder.role in ("cell", "table") and "editable" in holder.states)


def _within_reach(elements: Sequence[Element], holder: Element | None) -> list[Element]:
    """Leaves out tool bars except for Send, and a page unless the keyboard is in it."""
    apart: list[Element] = []
    for each in elements:
        if each.role in ("page", "tool bar") and (parts := list(inside(elements, each))):
            if each.role == "page" and holder in (each, *parts):
                return parts
            apart += (part for part in parts if each.role == "page" or not _SENDS.fullmatch(plain(part.name)))
    handles = {each.handle for each in apart}
    return [each for each in elements if each.handle not in handles]


def _question(elements: Sequence[Element]) -> str:
    """The words of the dialogs that are open."""
    dialogs = [each for each in elements if each.role in _DIALOGS]
    parts = [part for dialog in dialogs for part in (dialog, *inside(elements, dialog)) if part.role in _WORDY]
    return " ".join(word for part in parts for word in (part.name or part.value).split())
