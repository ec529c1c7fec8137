// Fills the default store of Mem0 for Node with invented people, and checks later that only the first one is gone.
// Usage: node stores.js fill|check
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { Memory } = createRequire(import.meta.url)("mem0ai/oss");
const people = JSON.parse(readFileSync(new URL("people.json", import.meta.url)));
const [subject, other] = people;

const embedQuery = async (text) => [...createHash("sha512").update(text).digest()].map((byte) => byte / 128 - 1);
const embedder = { embedQuery, embedDocuments: (texts) => Promise.all(texts.map(embedQuery)) };
const memory = new Memory({ embedder: { provider: "langchain", config: { model: embedder } } });

async function add(person, fact) {
  // The stand-in for the language model takes each message for a fact.
  memory.llm = { generateResponse: async () => JSON.stringify({ memory: [{ id: "0", text: fact }] }) };
  return (await memory.add(fact, { userId: person.user })).results[0].id;
}

async function fill() {
  for (const person of people) {
    await add(person, `Is called ${person.name}`);
    await add(person, person.said);
    await memory.update(await add(person, person.overwritten), person.current);
    await memory.delete(await add(person, person.deleted));
  }
}

async function check() {
  const of = async (person) =>
    (await memory.getAll({ filters: { user_id: person.user } })).results.map((found) => found.memory).sort();
  assert.deepEqual(await of(subject), []);
  assert.deepEqual(await of(other), [`Is called ${other.name}`, other.said, other.current].sort());
  const [best] = (await memory.search(other.said, { filters: { user_id: other.user } })).results;
  assert.deepEqual((await memory.history(best.id)).map((event) => event.new_value), [other.said]);
}

await { fill, check }[process.argv[2]]();
