"""A real HTTP server on loopback that gives scripted responses."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


def completion(content="Yes", finish="stop", **message):
    return {
        "model": "served-2026",
        "system_fingerprint": "fp_1",
        "choices": [{"message": {"content": content, **message}, "finish_reason": finish}],
        "usage": {"prompt_tokens": 12, "completion_tokens": 1},
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        seen = SimpleNamespace(path=self.path, headers=self.headers, body=self.body)
        self.server.seen.append(seen)
        with suppress(ConnectionError):
            self.server.act(self)

    do_CONNECT = do_GET = do_HEAD = do_POST

    def respond(self, body, status=200, headers=None):
        data = (body if isinstance(body, str) else json.dumps(body)).encode("utf-8")
        self.send_response_only(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.address}/v1"
        self.seen = []
        self.says(completion())

    def says(self, body, status=200, headers=None):
        self.act = lambda handler: handler.respond(body, status, headers)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
