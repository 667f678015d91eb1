"""An app for tests. It runs the Python that is posted to /run, from inside its sandbox."""

import json
import os
import socket
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Probe(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    healthy = True

    def answer(self, value, status=200, headers=()):
        body = json.dumps(value).encode()
        self.send_response(status)
        for header in [("Content-Length", len(body)), *headers]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if self.headers["Upgrade"]:
            self.send_response(101)
            self.send_header("Upgrade", self.headers["Upgrade"])
            self.send_header("Connection", "Upgrade")
            self.end_headers()
            self.wfile.write(self.rfile.readline().upper())
            return
        cookies = ["own=1; Domain=localhost; Path=/; HttpOnly", "countersign_session=planted", "=countersign_session=planted"]
        headers = [("Set-Cookie", cookie) for cookie in cookies] + [("Clear-Site-Data", '"cookies"')]
        self.answer({name.lower(): value for name, value in self.headers.items()}, 200 if Probe.healthy else 503, headers)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            self.answer(eval(body) if self.path == "/run" else len(body))
        except (OSError, MemoryError, RuntimeError) as error:
            self.answer(type(error).__name__)

    def log_message(self, *_):
        pass


with open("starts", "a") as starts:
    starts.write("x")
ThreadingHTTPServer((os.environ.get("ADDRESS", "127.0.0.1"), int(sys.argv[1])), Probe).serve_forever()
