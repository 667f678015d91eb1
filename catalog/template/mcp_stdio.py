"""A tiny MCP server over standard input and output. Log to standard error: standard output carries the protocol."""

import json
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Json = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Json | str])

_PROTOCOL_VERSIONS = ("2025-11-25", "2025-06-18")
_TYPES = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


@dataclass(frozen=True)
class _Tool:
    definition: Json
    handler: Callable[..., Json | str]

    def call(self, arguments: Json) -> Json:
        try:
            self._check(arguments)
            result = self.handler(**arguments)
            if isinstance(result, str):
                return _text(result)
            return _text(json.dumps(result, ensure_ascii=False, allow_nan=False)) | {"structuredContent": result}
        except Exception as error:  # noqa: BLE001 - whatever went wrong, the caller is waiting for an answer
            return _text(str(error) or type(error).__name__) | {"isError": True}

    def _check(self, arguments: Json) -> None:
        schema = self.definition["inputSchema"]
        if missing := [name for name in schema["required"] if name not in arguments]:
            raise ValueError(f"Missing arguments: {', '.join(missing)}.")
        if unknown := [name for name in arguments if name not in schema["properties"]]:
            raise ValueError(f"Unknown arguments: {', '.join(unknown)}.")
        for name, value in arguments.items():
            expected = schema["properties"][name].get("type")
            if isinstance(expected, str) and type(value) not in _TYPES.get(expected, ()):
                raise ValueError(f"The argument {name} must be of type {expected}.")


class Server:
    """Register functions with `tool`, then call `run`."""

    def __init__(self, name: str, version: str) -> None:
        self._info = {"name": name, "version": version}
        self._tools: dict[str, _Tool] = {}
        self._output = threading.Lock()

    def tool(
        self, name: str, description: str, properties: Json, *, required: Sequence[str] = (), annotations: Json
    ) -> Callable[[Handler], Handler]:
        """Offers a function as a tool. `properties` maps each of its arguments to a JSON Schema.

        The function answers with a string or a dict. The caller sees the message of any exception it raises.
        """
        schema = {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}
        definition = {"name": name, "description": description, "inputSchema": schema, "annotations": annotations}

        def register(handler: Handler) -> Handler:
            self._tools[name] = _Tool(definition, handler)
            return handler

        return register

    def run(self) -> None:
        """Serves until standard input ends."""
        for line in filter(bytes.strip, sys.stdin.buffer):
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                self._send(None, _error(-32700, "Parse error"))
                continue
            if not isinstance(message, dict):
                self._send(None, _error(-32600, "Invalid request"))
            elif "id" in message and "method" in message:
                # A thread each, so that a slow call holds up no other.
                threading.Thread(target=self._serve, args=(message,)).start()

    def _serve(self, request: Json) -> None:
        self._send(request["id"], self._answer(request["method"], request.get("params") or {}))

    def _answer(self, method: object, params: object) -> Json:
        match method, params:
            case "initialize", {"protocolVersion": wanted}:
                version = wanted if wanted in _PROTOCOL_VERSIONS else _PROTOCOL_VERSIONS[0]
                return {"result": {"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": self._info}}
            case "ping", _:
                return {"result": {}}
            case "tools/list", _:
                return {"result": {"tools": [tool.definition for tool in self._tools.values()]}}
            case "tools/call", {"name": str(name), **rest}:
                if name not in self._tools:
                    return _error(-32602, f"Unknown tool: {name}")
                if not isinstance(arguments := rest.get("arguments") or {}, dict):
                    return _error(-32602, "The arguments must be an object")
                return {"result": self._tools[name].call(arguments)}
            case "initialize" | "tools/call", _:
                return _error(-32602, "Invalid params")
            case _:
                return _error(-32601, "Method not found")

    def _send(self, request_id: object, answer: Json) -> None:
        line = json.dumps({"jsonrpc": "2.0", "id": request_id} | answer)
        with self._output:
            print(line, flush=True)


def _text(text: str) -> Json:
    return {"content": [{"type": "text", "text": text}]}


def _error(code: int, message: str) -> Json:
    return {"error": {"code": code, "message": message}}
