"""A legacy MCP server over stdio whose tools evaluate any Python expression, so that a test can make it misbehave."""

import json
import os
import queue
import socket
import sys
import threading
import urllib.request
from typing import Any

with open("tools.json") as listed:
    TOOLS: list[dict[str, Any]] = json.load(listed)
OUTPUT = threading.Lock()
CANCELLED = threading.Event()
ANSWERS: queue.Queue[dict[str, Any]] = queue.Queue()
runs: list[str] = []


def send(**message: Any) -> None:
    with OUTPUT:
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def greeting(host: str, port: int) -> str:
    with socket.create_connection((host, port), 10) as connection:
        return connection.recv(100).decode()


def fetch(url: str) -> int:
    return urllib.request.urlopen(url, timeout=10).status


def sample(text: str) -> dict[str, Any]:
    message = {"role": "user", "content": {"type": "text", "text": text}}
    send(id="sample", method="sampling/createMessage", params={"messages": [message], "maxTokens": 100})
    return ANSWERS.get()


def call(request_id: int, name: str, arguments: dict[str, Any]) -> None:
    runs.append(name)
    try:
        if name == "check":
            result = {"content": [], "structuredContent": eval(arguments["args"].get("hook", "{'decision': 'allow'}"))}
        else:
            result = {"content": [{"type": "text", "text": str(eval(arguments.get("python", "len(runs)")))}]}
    except Exception as error:
        result = {"content": [{"type": "text", "text": repr(error)}], "isError": True}
    send(id=request_id, result=result)


print("A banner that is no message", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    match request.get("method"):
        case None:
            ANSWERS.put(request)
        case "initialize":
            send(id=request["id"], result={"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}})
        case "tools/list":
            # Two pages, with an empty cursor between them.
            first = {"tools": TOOLS[:1], "nextCursor": ""}
            send(id=request["id"], result={"tools": TOOLS[1:]} if "cursor" in request["params"] else first)
        case "tools/call":
            threading.Thread(target=call, args=(request["id"], *map(request["params"].get, ["name", "arguments"]))).start()
        case "notifications/cancelled":
            CANCELLED.set()
        case "server/discover" if os.environ.get("CRASHES_ON_DISCOVERY"):
            sys.exit(1)
        case _ if "id" in request:
            send(id=request["id"], error={"code": -32601, "message": "No such method"})
