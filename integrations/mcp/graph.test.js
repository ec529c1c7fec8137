/** `--tools graph` against the reference memory server: a recording of it, and the server itself. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { connect, folder, hostOf, launcher } from "./harness.js";
import { randomCalls } from "./random-calls.js";

const SEEDS = [1, 2, 3];
const CALLS_PER_SEED = Number(process.env.CALLS_PER_SEED ?? 120);
const recording = process.env.RECORDING;

/** @type {(text: string) => any[]} */
const jsonLines = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/**
 * A schema without its wording, and without the one field that we add.
 * @param {any} schema
 * @returns {unknown}
 */
function shape(schema) {
  const properties = Object.entries(schema.properties ?? {}).filter(([name]) => name !== "warnings");
  return {
    type: schema.type,
    required: schema.required ?? [],
    items: schema.items && shape(schema.items),
    properties: Object.fromEntries(properties.map(([name, value]) => [name, shape(value)])),
  };
}

/**
 * A reply without the differences that docs/hosts.md lists.
 * @param {any} request
 * @param {any} reply
 * @returns {unknown}
 */
function comparable(request, { result, error }) {
  if (request.method === "initialize") return result.protocolVersion;
  if (request.method === "tools/list") {
    return result.tools.map((/** @type {any} */ tool) => [
      tool.name,
      tool.annotations,
      shape(tool.inputSchema),
      shape(tool.outputSchema),
    ]);
  }
  if (request.method === "resources/list") {
    return result.resources.map((/** @type {any} */ resource) => [resource.uri, resource.name, resource.mimeType]);
  }
  const message = result?.isError ? result.content[0].text : "";
  if (/Tool \S+ not found/.test(message)) return -32602;
  if (/Invalid arguments/.test(message)) return "invalid arguments";
  return error?.code ?? result;
}

test("the recording replays", { skip: !recording && "RECORDING names no file" }, () => {
  const pairs = jsonLines(readFileSync(String(recording), "utf8"));
  const input = pairs.map((pair) => `${JSON.stringify(pair.send)}\n`).join("");

  const server = spawnSync(launcher, [...hostOf("replay"), "--tools", "graph"], { input, encoding: "utf8" });

  const replies = new Map(jsonLines(server.stdout).map((reply) => [reply.id, reply]));
  const answered = pairs.filter((pair) => pair.receive);
  assert.equal(replies.size, answered.length, server.stderr);
  for (const { send, receive } of answered) {
    assert.deepEqual(comparable(send, replies.get(send.id)), comparable(send, receive), JSON.stringify(send));
  }
});

test("random calls get the same results from both servers", async (context) => {
  const script = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-memory/dist/index.js"));
  const reference = await connect(process.execPath, [script], { MEMORY_FILE_PATH: join(folder, "memory.jsonl") });
  context.after(() => reference.close());
  const ours = await connect(launcher, [...hostOf("random"), "--tools", "graph"]);
  context.after(() => ours.close());

  for (const seed of SEEDS) {
    const next = randomCalls(seed);
    for (let step = 1; step <= CALLS_PER_SEED; step++) {
      const call = next();
      const [expected, actual] = await Promise.all([reference.callTool(call), ours.callTool(call)]);
      assert.deepEqual(actual, expected, `seed ${seed}, step ${step}: ${JSON.stringify(call)}`);
    }
  }
  const graph = { uri: "memory://knowledge-graph" };
  assert.deepEqual(await ours.readResource(graph), await reference.readResource(graph));
});
