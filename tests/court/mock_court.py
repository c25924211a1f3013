"""Both of the court's services on a loopback port, with every documented failure.

with MockCourt() as court:
    court.publish(jid, text)
    DailyClient(court.account, court.daily_url, NO_WAITING).document(jid)
"""

import itertools
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from warehouse.sources.court import Account, Pace

NO_WAITING = Pace(pause_seconds=0, backoff_seconds=0, attempts=3, timeout_seconds=10)

REJECTED = "驗證失敗"
CLOSED = "目前非本 API 服務時間。"
NOT_FOUND = "查無資料，本裁判可能未公開或已從系統移除"
FAULT = "並未將物件參考設定為物件的執行個體。"


class MockCourt:
    """Set the attributes to change how it behaves."""

    def __init__(self, tls=None):
        self.account = Account("invented-user", "invented-pass-7f3a")
        self.listed = []
        """What JList gives. An id that is listed but not in `documents` counts as withdrawn."""
        self.documents = {}
        self.faulty = set()
        """Ids that give the server fault."""
        self.closed = False
        self.close_after = None
        """Close once this many more JDoc calls have been answered."""
        self.unconfirmed = False
        self.bare_errors = False
        self.lower_case = False
        self.stale_status = 401
        """What a download gives for a stale token: 401 or 500."""
        self.accepts_tokens = True
        self.cut_downloads = 0
        """How many of the next downloads break off halfway."""
        self.states_length = True
        self.scripted = []
        """(path suffix, status, body, headers): each answers the next request to that path, once."""
        self.requests = []
        """The path of every request."""
        self.issued_tokens = []
        self._valid_tokens = set()
        self._filesets = {}
        self._fileset_ids = itertools.count(100)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.court = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.monthly_url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        self.daily_url = f"{self.monthly_url}/jdg/api"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def publish(self, jid, text, title="損害賠償", full_type="text"):
        _, year, word, number, day = jid.split(",")[:5]
        full = {"JFULLTYPE": full_type, "JFULLCONTENT": text, "JFULLPDF": ""}
        details = {"JYEAR": year, "JCASE": word, "JNO": number, "JDATE": day, "JTITLE": title}
        self.documents[jid] = {"JID": jid, **details, "ATTACHMENTS": [], "JFULLX": full}
        self.listed.append(jid)

    def withdraw(self, jid):
        self.documents.pop(jid, None)
        self.listed.append(jid)

    def offer(self, title, content, resource_format="RAR"):
        """List a file, such as `202101` or `Delete-Infor裁判書`, under a new id. It replaces its month's last issue."""
        self._filesets[title[:6]] = (next(self._fileset_ids), title, resource_format, content)

    def expire_tokens(self):
        self._valid_tokens.clear()

    def count(self, path_suffix):
        return sum(path.endswith(path_suffix) for path in self.requests)

    def answer(self, path, body, bearer):
        """The status, body and headers of the reply."""
        self.requests.append(path)
        for script in self.scripted:
            if path.endswith(script[0]):
                self.scripted.remove(script)
                return script[1:]
        if path.startswith("/jdg/api/"):
            return 200, self._daily(path.rpartition("/")[2], body), {}
        if path == "/data/api/rest/categories/051/resources":
            return 200, self._resources(), {}
        if path == "/api/MemberTokens":
            return *self._member_token(body), {}
        for fileset_id, _, _, content in self._filesets.values():
            if path == f"/api/FilesetLists/{fileset_id}/file":
                return (200, content, {}) if bearer in self._valid_tokens else (self.stale_status, b"", {})
        return 404, b"", {}

    def _daily(self, call, body):
        if self.closed or (call == "JDoc" and self.close_after == 0):
            return self._error(CLOSED)
        if call == "Auth":
            if Account(body["user"], body["password"]) != self.account:
                return self._error(REJECTED)
            return {"token" if self.lower_case else "Token": self._new_token()}
        if body["token"] not in self._valid_tokens:
            return self._error(REJECTED)
        if call == "JList":
            day = {"DATE": "2024-01-08", "LIST": self.listed}
            return [{key.lower(): value for key, value in day.items()} if self.lower_case else day]
        if self.close_after:
            self.close_after -= 1
        if body["j"] in self.faulty:
            return self._error(FAULT)
        return self.documents.get(body["j"]) or self._error(NOT_FOUND)

    def _error(self, message):
        return message if self.bare_errors else {"error": message}

    def _resources(self):
        return [
            {"datasetId": number, "title": title, "filesets": [{"fileSetId": number, "resourceFormat": kind}]}
            for number, title, kind, _ in self._filesets.values()
        ]

    def _member_token(self, body):
        if Account(body["memberAccount"], body["pwd"]) != self.account:
            return 400, {"succeeded": False, "message": "帳號或密碼錯誤"}
        if self.unconfirmed:
            return 400, {"succeeded": False, "message": "請先至信箱啟動會員帳號"}
        return 200, {"token": self._new_token(), "expires": "2099-01-01T00:00:00"}

    def _new_token(self):
        token = f"token-{len(self.issued_tokens)}-c0ffee"
        self.issued_tokens.append(token)
        if self.accepts_tokens:
            self._valid_tokens.add(token)
        return token


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        court = self.server.court
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        bearer = self.headers.get("Authorization", "").removeprefix("Bearer ")
        status, reply, headers = court.answer(self.path, json.loads(sent or "{}"), bearer)
        content = reply if isinstance(reply, bytes) else json.dumps(reply, ensure_ascii=False).encode()
        self.send_response(status)
        for name, value in (headers | ({"Content-Length": len(content)} if court.states_length else {})).items():
            self.send_header(name, value)
        self.end_headers()
        if self.path.endswith("/file") and status == 200 and court.cut_downloads:
            court.cut_downloads -= 1
            content = content[: len(content) // 2]
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass
