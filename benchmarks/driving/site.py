"""Web forms on loopback, which remember what was sent to them."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl

_TICKETS = {
    "101": ("Printer jams on the second floor", "Ravi"),
    "102": ("Password reset for the wiki", "Mei"),
    "103": ("Projector shows no picture", "Olga"),
    "104": ("Printer toner is low", "Tom"),
}
_ROWS = "".join(
    f"<tr><td>{number}<td>{subject}<td>{name}<td><a href=/tickets/{number}>Edit</a>"
    for number, (subject, name) in _TICKETS.items()
)
_PAGES = {
    "/workshop": """<title>Workshop booking</title><h1>Book a workshop</h1><form method=post>
<p><label>Full name <input name=name required></label><p><label>Email <input name=email type=email required></label>
<p><label>Session <select name=session><option>Monday morning<option>Tuesday evening<option>Friday noon</select></label>
<fieldset><legend>Lunch</legend><label><input type=radio name=lunch value=any checked>Anything</label>
<label><input type=radio name=lunch value=vegetarian>Vegetarian</label></fieldset>
<p><label><input type=checkbox name=news checked>Email me the newsletter</label>
<p><label>Remarks <textarea name=remarks></textarea></label><p><button>Submit</button></form>""",
    "/tickets": f"<title>Tickets</title><h1>Open tickets</h1><table border=1><tr><th>No.<th>Subject<th>From<th>{_ROWS}",
} | {
    f"/tickets/{number}": f"""<title>Ticket {number}</title><h1>{subject}</h1><form method=post>
<p><label>Priority <select name=priority><option>Low<option selected>Normal<option>High</select></label>
<p><label>Assigned to <input name=owner></label><p><button>Update ticket</button></form>"""
    for number, (subject, _) in _TICKETS.items()
}


class Site(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received: list[tuple[str, dict[str, str]]] = []

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def log_message(self, *_: Any) -> None:
        pass

    def do_GET(self) -> None:
        self._send(_PAGES.get(self.path, "<title>Not found</title>There is no such page."))

    def do_POST(self) -> None:
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.received.append((self.path, dict(parse_qsl(form))))
        self._send("<title>Thank you</title><h1>Thank you</h1>Your details were received.")

    def _send(self, page: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<!doctype html>{page}".encode())
