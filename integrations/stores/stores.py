"""Fills the stores of Mem0 and LangGraph with invented people, and checks later that only the first one is gone.

Usage: stores.py fill|check FOLDER POSTGRES_ADDRESS
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any, TypedDict

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph, add_messages
from mem0 import Memory

PEOPLE: list[dict[str, str]] = json.loads(Path(__file__).with_name("people.json").read_text())
SUBJECT, OTHER = PEOPLE
DESK = {"configurable": {"thread_id": "desk"}}
LEDGER = {"configurable": {"thread_id": "ledger"}}


class StandIn:
    """Mem0's embedder and its language model, which takes each message for a fact."""

    fact = ""

    def embed(self, text: str, action: str | None = None) -> list[float]:
        return [byte / 128 - 1 for byte in hashlib.shake_128(text.encode()).digest(1536)]

    def embed_batch(self, texts: list[str], action: str | None = None) -> list[list[float]]:
        return [self.embed(text) for text in texts]

    def generate_response(self, **request: object) -> str:
        return json.dumps({"memory": [{"text": self.fact}]})


@contextmanager
def mem0(folder: Path) -> Iterator[Any]:
    # The default store, moved out of /tmp/qdrant, where a developer may have one of their own.
    memory = Memory.from_config({"vector_store": {"config": {"path": str(folder / "qdrant")}}})
    memory.embedding_model = memory.llm = StandIn()
    yield memory
    memory.vector_store.client.close()


def fill_mem0(memory: Any, person: dict[str, str]) -> None:
    def add(fact: str) -> str:
        memory.llm.fact = fact
        return str(memory.add(fact, user_id=person["user"])["results"][0]["id"])

    # Mem0 finds entities only with a language model that it would download.
    memory._upsert_entity(person["name"], "PROPER", add(f"Is called {person['name']}"), {"user_id": person["user"]})
    add(person["said"])
    memory.update(add(person["overwritten"]), person["current"])
    memory.delete(add(person["deleted"]))


@dataclass
class Customer:
    name: str
    email: str
    iban: str
    born: date
    balance: float


class Desk(TypedDict, total=False):
    messages: Annotated[list[Any], add_messages]
    customers: list[Customer]
    draft: str


def desk(saver: object) -> Any:
    """One thread in which a clerk looks up one customer after another, through a tool."""

    def call(state: Desk) -> Desk:
        name = state["messages"][-1].content.removeprefix("Look up ")
        look_up = {"name": "look_up", "args": {"name": name}, "id": f"call-{len(state['messages'])}"}
        return {"messages": [AIMessage("", tool_calls=[look_up])]}

    def tool(state: Desk) -> Desk:
        look_up = state["messages"][-1].tool_calls[0]
        person = next(person for person in PEOPLE if person["name"] == look_up["args"]["name"])
        customer = Customer(person["name"], person["email"], person["iban"], date(1961, 4, 9), 72.5)
        result = ToolMessage(f"{person['name']}: {person['said']}", tool_call_id=look_up["id"], artifact=person["iban"])
        return {
            "messages": [result, AIMessage("The record is open.")],
            "customers": [*state.get("customers", []), customer],
            "draft": f"Dear {person['name']}, about your account {person['iban']}.",
        }

    return StateGraph(Desk).add_sequence([call, tool]).add_edge(START, "call").compile(checkpointer=saver)


class Ledger(TypedDict, total=False):
    customer_name: str
    customer_iban: str
    entries: int


def ledger(saver: object) -> Any:
    """A graph with state and no messages."""

    def book(state: Ledger) -> Ledger:
        return {"entries": state.get("entries", 0) + 1}

    return StateGraph(Ledger).add_node(book).add_edge(START, "book").compile(checkpointer=saver)


@contextmanager
def savers(folder: Path, address: str) -> Iterator[list[object]]:
    with (
        SqliteSaver.from_conn_string(str(folder / "checkpoints.sqlite")) as file,
        PostgresSaver.from_conn_string(address) as server,
    ):
        server.setup()
        yield [file, server]


def fill(folder: Path, address: str) -> None:
    with mem0(folder) as memory, savers(folder, address) as both:
        for person in PEOPLE:
            fill_mem0(memory, person)
            for saver in both:
                desk(saver).invoke({"messages": [HumanMessage(f"Look up {person['name']}")]}, DESK)
                ledger(saver).invoke({"customer_name": person["name"], "customer_iban": person["iban"]}, LEDGER)
                own = {"configurable": {"thread_id": f"visit-{PEOPLE.index(person)}", "user_id": person["user"]}}
                ledger(saver).invoke({"customer_iban": person["iban"]}, own)


def check_mem0(memory: Any) -> None:
    def of(person: dict[str, str]) -> set[str]:
        return {found["memory"] for found in memory.get_all(filters={"user_id": person["user"]})["results"]}

    assert of(SUBJECT) == set(), of(SUBJECT)
    assert of(OTHER) == {f"Is called {OTHER['name']}", OTHER["said"], OTHER["current"]}, of(OTHER)
    best = memory.search(OTHER["said"], filters={"user_id": OTHER["user"]})["results"][0]
    assert [event["new_memory"] for event in memory.history(best["id"])] == [OTHER["said"]]
    assert [row.payload["data"] for row in memory.entity_store.list()[0]] == [OTHER["name"]]


def check_langgraph(saver: object) -> None:
    state = desk(saver).invoke({"messages": [HumanMessage(f"Look up {OTHER['name']}")]}, DESK)
    calls = [call["id"] for message in state["messages"] for call in getattr(message, "tool_calls", [])]
    results = [message for message in state["messages"] if isinstance(message, ToolMessage)]
    assert len(calls) == 3 and calls == [result.tool_call_id for result in results], state
    assert [result.content for result in results] == ["[erased]"] + 2 * [f"{OTHER['name']}: {OTHER['said']}"], state
    erased, kept, _ = state["customers"]
    assert erased == Customer("[erased]", "[erased]", "[erased]", date(1970, 1, 1), 0), erased
    assert kept == Customer(OTHER["name"], OTHER["email"], OTHER["iban"], date(1961, 4, 9), 72.5), kept
    assert len(list(desk(saver).get_state_history(DESK))) == 12
    books = ledger(saver).invoke({}, LEDGER)
    assert books == {"customer_name": OTHER["name"], "customer_iban": OTHER["iban"], "entries": 3}, books
    assert ledger(saver).get_state({"configurable": {"thread_id": "visit-1"}}).values["customer_iban"] == OTHER["iban"]


def check(folder: Path, address: str) -> None:
    with mem0(folder) as memory, savers(folder, address) as both:
        check_mem0(memory)
        for saver in both:
            check_langgraph(saver)


if __name__ == "__main__":
    {"fill": fill, "check": check}[sys.argv[1]](Path(sys.argv[2]), sys.argv[3])
