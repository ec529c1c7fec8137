"""Talks to `memwarden mcp` in a child process."""

from __future__ import annotations

import contextlib
import itertools
import json
import subprocess
import threading
from concurrent.futures import Future
from concurrent.futures import TimeoutError as FutureTimeout
from typing import Any

Json = dict[str, Any]

_START_SECONDS = 60.0
_EXIT_SECONDS = 3.0


class MemwardenError(Exception):
    """A call failed. The message is fit for the model and holds no memory text."""

    def __init__(self, message: str, *, passing: bool = True) -> None:
        super().__init__(message)
        self.passing = passing
        """Whether the same call may succeed later."""


class Client:
    """One child process, started on first use and again if it has ended. Safe to share between threads."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._ids = itertools.count(1)
        self._lock = threading.RLock()
        self._child: subprocess.Popen[bytes] | None = None
        self._awaited: dict[int, Future[Json]] = {}

    def request(self, method: str, params: Json, seconds: float) -> Json:
        """Returns the result of one JSON-RPC request."""
        with self._lock:
            if self._child is None or self._child.poll() is not None:
                self._start()
            number, reply = self._ask(method, params)
        return self._await(number, reply, seconds)

    def call(self, tool: str, arguments: Json, seconds: float) -> Json:
        """Returns a tool's structured result."""
        result = self.request("tools/call", {"name": tool, "arguments": arguments}, seconds)
        if result.get("isError"):
            raise MemwardenError(result["content"][0]["text"], passing=result.get("_meta", {}).get("retry", False))
        return dict(result["structuredContent"])

    def close(self) -> None:
        """Ends the child by closing its input."""
        with self._lock:
            child, self._child = self._child, None
        if child is None or child.stdin is None:
            return
        with contextlib.suppress(OSError):
            child.stdin.close()
        try:
            child.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()

    def _start(self) -> None:
        self.close()
        try:
            self._child = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise MemwardenError(f"Memwarden could not be started: {error.strerror}.") from error
        self._awaited = {}
        threading.Thread(target=_deliver, args=(self._child, self._awaited), name="memwarden", daemon=True).start()
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "hermes", "version": "1"}}
        self._await(*self._ask("initialize", hello), _START_SECONDS)
        self._send({"method": "notifications/initialized"})

    def _ask(self, method: str, params: Json) -> tuple[int, Future[Json]]:
        number = next(self._ids)
        reply: Future[Json] = Future()
        self._awaited[number] = reply
        self._send({"id": number, "method": method, "params": params})
        return number, reply

    def _await(self, number: int, reply: Future[Json], seconds: float) -> Json:
        try:
            message = reply.result(seconds)
        except FutureTimeout:
            self._awaited.pop(number, None)
            self._send({"method": "notifications/cancelled", "params": {"requestId": number}})
            raise MemwardenError("Memwarden did not answer in time.") from None
        if "error" in message:
            raise MemwardenError(message["error"]["message"])
        return dict(message["result"])

    def _send(self, message: Json) -> None:
        with self._lock:
            if self._child is None or self._child.stdin is None:
                raise MemwardenError("Memwarden was shut down.")
            try:
                self._child.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
                self._child.stdin.flush()
            except OSError as error:
                raise MemwardenError("Memwarden has ended. Test the connection on its Hosts page.") from error


def _deliver(child: subprocess.Popen[bytes], awaited: dict[int, Future[Json]]) -> None:
    """Hands each reply to whoever waits for it, and fails the rest when the child ends."""
    if child.stdout is not None:
        with child.stdout:
            for line in child.stdout:
                message = json.loads(line)
                if reply := awaited.pop(message.get("id"), None):
                    reply.set_result(message)
    for number in list(awaited):
        if reply := awaited.pop(number, None):
            reply.set_exception(MemwardenError("Memwarden has ended. Test the connection on its Hosts page."))
