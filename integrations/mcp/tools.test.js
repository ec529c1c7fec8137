/** The official client calls every tool, and checks each result against the tool's own output schema. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { connect, hostOf, launcher, officer } from "./harness.js";

const host = hostOf("ingrid");
const client = await connect(launcher, [...host, "--tools", "memgpt,provider,graph"]);
after(() => client.close());

/** @type {Set<string>} */
const called = new Set();

/**
 * @param {string} name
 * @param {Record<string, unknown>} [args]
 * @returns {Promise<any>} the structured result
 */
async function call(name, args = {}) {
  called.add(name);
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, `${name}: ${JSON.stringify(result.content)}`);
  return result.structuredContent;
}

/** @type {(result: {memories: {text: string}[]}) => string[]} */
const texts = (result) => result.memories.map((memory) => memory.text);

test("a memory is saved, found by meaning, corrected and forgotten", async () => {
  const saved = await call("remember", { text: "The dog sleeps under the piano." });
  assert.equal((await call("recall", { query: "Where does the puppy rest?" })).memories[0].id, saved.id);

  const { id } = await call("update", { id: saved.id, text: "The dog sleeps on the sofa." });
  assert.match((await call("get_context", { query: "Where does the dog sleep?" })).text, /on the sofa/);

  await call("forget", { id });
  assert.deepEqual(texts(await call("recall", { query: "dog" })), []);
  assert.equal((await client.callTool({ name: "forget", arguments: { id } })).isError, true);
});

test("a host's own code records turns, checkpoints and asks for facts", async () => {
  const turn = { id: "t1", user: "I live in Bergen.", assistant: "A rainy choice." };
  await call("mirror_note", { list: "user", text: "Keeps bees." });
  assert.equal((await call("mirror_note", { list: "user", old_part: "bees" })).ended, 1);
  const sources = [(await call("record_turn", turn)).results[0].id];
  assert.equal((await call("record_derived", { kind: "summary", text: "About a rainy home.", sources })).status, "stored");
  assert.equal((await call("record_turn", turn)).results[0].status, "duplicate");

  const first = await call("save_checkpoint", { thread: "trip", state: "step one" });
  await call("save_checkpoint", { thread: "trip", state: "step two" });
  const resumed = await call("load_checkpoint", { thread: "trip" });
  assert.deepEqual([resumed.state, resumed.parent], ["step two", first.id]);

  assert.equal((await call("query_graph", { entity: "Bergen" })).facts[0].relation, "lives_in");
  assert.equal((await call("health")).pipelineActive, true);
});

test("MemGPT's tools edit core memory and search the rest", async () => {
  await call("core_memory_append", { label: "human", content: "Drinks tea.", request_heartbeat: true });
  await call("core_memory_replace", { label: "human", old_content: "tea", new_content: "cocoa" });
  assert.match((await call("get_context", { query: "" })).text, /Drinks cocoa/);

  await call("archival_memory_insert", { content: "Hives are opened in April.", tags: ["bees"] });
  assert.deepEqual(texts(await call("archival_memory_search", { query: "when", tags: ["bees"] })), [
    "Hives are opened in April.",
  ]);
  assert.deepEqual(texts(await call("conversation_search", { roles: ["assistant"] })), ["A rainy choice."]);
});

test("the graph tools build a graph and take it down", async () => {
  const relations = [{ from: "Ada", to: "Kelp", relationType: "works_at" }];
  await call("create_entities", { entities: [{ name: "Ada", entityType: "person", observations: ["Rows"] }] });
  await call("create_entities", { entities: [{ name: "Kelp", entityType: "firm", observations: [] }] });
  await call("create_relations", { relations });
  await call("add_observations", { observations: [{ entityName: "Ada", contents: ["Sails"] }] });
  await call("delete_observations", { deletions: [{ entityName: "Ada", observations: ["Rows"] }] });
  const whole = { entities: [{ name: "Ada", entityType: "person", observations: ["Sails"] }], relations };
  assert.deepEqual(await call("search_nodes", { query: "SAIL" }), whole);

  await call("delete_relations", { relations });
  assert.deepEqual((await call("open_nodes", { names: ["Ada"] })).relations, []);
  await call("delete_entities", { entityNames: ["Ada", "Kelp"] });
  assert.deepEqual(await call("read_graph"), { entities: [], relations: [] });
});

test("no tool was left out, and each has all four hints", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(new Set(tools.map((tool) => tool.name)), called);
  for (const tool of tools) assert.equal(Object.keys(tool.annotations ?? {}).length, 4, tool.name);
});

test("what the officer erases is gone from the running host's next recall", async () => {
  await call("remember", { text: "Odile Marchetti owes us a ladder." });
  assert.match(texts(await call("recall", { query: "ladder" }))[0], /Odile/);

  officer("erase", "--name", "Odile Marchetti", "--yes");
  assert.doesNotMatch(texts(await call("recall", { query: "ladder" })).join(), /Odile/);
});

for (const ending of ["its input closes", "SIGTERM"]) {
  test(`the server ends within two seconds of ${ending}`, async () => {
    const server = spawn(launcher, host, { stdio: ["pipe", "pipe", "inherit"] });
    const params = { name: "remember", arguments: { text: `Written before ${ending}.` } };
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
    await once(server.stdout, "data");

    if (ending === "SIGTERM") server.kill();
    else server.stdin.end();
    await once(server, "exit", { signal: AbortSignal.timeout(2000) });
  });
}
