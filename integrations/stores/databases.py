"""Fills Chroma, Qdrant and the Agents SDK's sessions with invented people, and later checks that the first is gone.

Usage: databases.py fill|check FOLDER
"""

import asyncio
import hashlib
import json
import struct
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import chromadb
from agents import SQLiteSession
from qdrant_client import QdrantClient, models

PEOPLE: list[dict[str, str]] = json.loads(Path(__file__).with_name("people.json").read_text())
SUBJECT, OTHER = PEOPLE
SIZE = 16

# Chroma saves its vector index every so many writes. "queued" never gets there, and "saved" does several times.
COLLECTIONS = {"queued": 1000, "saved": 3}


def vector(text: str) -> list[float]:
    return [byte / 128 - 1 for byte in hashlib.shake_128(text.encode()).digest(SIZE)]


def collection(folder: Path, name: str) -> Any:
    client = chromadb.PersistentClient(str(folder / "chroma"), chromadb.Settings(anonymized_telemetry=False))
    settings = {"hnsw": {"sync_threshold": COLLECTIONS[name], "batch_size": 2}}
    return client.get_or_create_collection(name, configuration=settings, embedding_function=None)


def fill_chroma(notes: Any, person: dict[str, str]) -> None:
    def put(key: str, text: str) -> None:
        metadata = {"user_id": person["user"], "tags": ["desk", person["iban"]]}
        notes.upsert(ids=[key], documents=[text], embeddings=[vector(text)], metadatas=[metadata])

    number = PEOPLE.index(person)
    put(person["email"], person["said"])
    put(f"home-{number}", person["overwritten"])
    put(f"home-{number}", person["current"])
    put(f"debt-{number}", person["deleted"])
    notes.delete(ids=[f"debt-{number}"])


def check_chroma(notes: Any) -> None:
    left = {OTHER["said"], OTHER["current"]}
    assert set(notes.get()["documents"]) == left, notes.get()
    for text in left:
        found = notes.query(query_embeddings=[vector(text)], n_results=9)
        assert found["documents"][0][0] == text and set(found["documents"][0]) == left, found
        assert found["distances"][0][0] < 1e-6, found
    assert notes.get(where_document={"$contains": "alpacas"})["ids"] == [OTHER["email"]]
    notes.add(ids=["later"], documents=["Closed on Mondays"], embeddings=[vector("later")])
    assert notes.query(query_embeddings=[vector("later")], n_results=1)["ids"] == [["later"]]


def turns(person: dict[str, str]) -> list[Any]:
    call = f"call-{PEOPLE.index(person)}"
    answer = [{"type": "output_text", "text": f"{person['name']} is on file.", "annotations": []}]
    return [
        {"role": "user", "content": f"Look up {person['name']}"},
        {"type": "function_call", "call_id": call, "name": "look_up", "arguments": json.dumps({"to": person["email"]})},
        {"type": "function_call_output", "call_id": call, "output": f"{person['name']}: {person['said']}"},
        {"type": "message", "id": f"m-{call}", "role": "assistant", "status": "completed", "content": answer},
    ]


async def items(folder: Path, session_id: str, more: list[Any]) -> list[Any]:
    with closing(SQLiteSession(session_id, folder / "sessions.db")) as session:
        await session.add_items(more)
        return list(await session.get_items())


def fill(folder: Path) -> None:
    with closing(QdrantClient(path=str(folder / "qdrant"))) as qdrant:
        qdrant.create_collection("notes", models.VectorParams(size=SIZE, distance=models.Distance.COSINE))
        for number, person in enumerate(PEOPLE):
            payload = {"page_content": person["said"], "metadata": {"user_id": person["user"], "name": person["name"]}}
            qdrant.upsert("notes", [models.PointStruct(id=number, vector=vector(person["said"]), payload=payload)])
            for name in COLLECTIONS:
                fill_chroma(collection(folder, name), person)
            asyncio.run(items(folder, "desk", turns(person)))
            asyncio.run(items(folder, person["user"], [{"role": "user", "content": person["said"]}]))
    assert has_vector(folder, SUBJECT["said"])


def has_vector(folder: Path, text: str) -> bool:
    packed = struct.pack(f"<{SIZE}f", *vector(text))
    return any(packed in file.read_bytes() for file in (folder / "chroma").rglob("*") if file.is_file())


def check(folder: Path) -> None:
    assert not any(has_vector(folder, SUBJECT[text]) for text in ("said", "overwritten", "current", "deleted"))
    for name in COLLECTIONS:
        check_chroma(collection(folder, name))
    with closing(QdrantClient(path=str(folder / "qdrant"))) as qdrant:
        found = qdrant.query_points("notes", vector(SUBJECT["said"])).points
        assert [point.payload["page_content"] for point in found] == [OTHER["said"]], found
    desk = asyncio.run(items(folder, "desk", []))
    assert desk[4:] == turns(OTHER), desk
    assert desk[1]["call_id"] == desk[2]["call_id"] and desk[2]["output"] == "[erased]", desk
    assert asyncio.run(items(folder, SUBJECT["user"], [])) == []
    assert asyncio.run(items(folder, OTHER["user"], [])) == [{"role": "user", "content": OTHER["said"]}]


if __name__ == "__main__":
    {"fill": fill, "check": check}[sys.argv[1]](Path(sys.argv[2]))
