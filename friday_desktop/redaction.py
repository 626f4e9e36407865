"""Keeps key-like strings from reaching the model, the history and the logs."""

import json
import re

MARKER = "[redacted-secret]"
_SECRET = re.compile(
    r"""
      -----BEGIN[A-Z ]{0,30}PRIVATE\ KEY[A-Z ]{0,10}----- [\s\S]{0,10000}?
      (?:-----END[A-Z ]{0,50}----- | (?=\n</|\Z))
    | \b(?:sk|rk|gsk|xai|hf|npm|pypi|glpat|gh[pousr]|github_pat|xox[abprs])[-_]
      (?=[\w-]{0,200}[0-9A-Z]) [A-Za-z0-9_-]{20,} (?!\.\w|[\w-])  # but not a file's name
    | \b(?:AKIA|ASIA)[A-Z0-9]{16}\b
    | \bAIza[\w-]{35}
    | \beyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]{8,}
    | (?<=://) [^\s:/@]{1,100} : (?P<in_url>[^\s/@]{3,200}) (?=@)
    | (?i: \bbearer[ ]
         | (?:(?:api|access|secret)[_-]?key|secret|token|passw(?:or)?d) \\?["']? [ ]?[=:][ ]? \\?["']? )
      (?P<assigned> (?=[^\s"']{0,200}\d) [^\s"'\\,;(){}<>\[\]]{8,}+ (?![(\[]))
    | (?: \b(?:(?i:pass(?:word|phrase|code))|PIN) (?:[ ](?:for|to|of)[ ][^\n.,;]{1,40}?)? [ ]is:?[ ]
        | 密[码碼][是为為:：] )
      ["']? (?P<told> (?!\[) (?=[!-~]{0,100}\d) (?:(?![.,;]?(?:[\s"']|\Z))[!-~]){4,100} )
    """,
    re.VERBOSE,
)


class Redactor:
    """Secrets that the user typed get numbered stand-ins, which `restore` turns back so that steps can use them."""

    def __init__(self, request: str) -> None:
        self._stand_ins: dict[str, str] = {}
        self.add(request)

    def add(self, typed: str) -> None:
        for match in _SECRET.finditer(typed):
            self._stand_ins.setdefault(match[match.lastgroup or 0], f"[secret-{len(self._stand_ins) + 1}]")

    def redact(self, text: str) -> str:
        for secret in sorted(self._stand_ins, key=len, reverse=True):  # one may be a part of another
            text = text.replace(secret, self._stand_ins[secret])
        return redacted(text)

    def restore(self, json_text: str) -> str:
        for secret, stand_in in self._stand_ins.items():
            json_text = json_text.replace(stand_in, json.dumps(secret)[1:-1])
        return json_text


def redacted(text: str) -> str:
    return _SECRET.sub(lambda match: text[match.start() : match.start(match.lastgroup or 0)] + MARKER, text)
