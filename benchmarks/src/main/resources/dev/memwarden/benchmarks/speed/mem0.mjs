// Times Mem0's local store on the benchmark's texts and vectors. Usage: node mem0.mjs FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const DIMENSION = 384;
const TIMED_ADDS = 100;

globalThis.fetch = () => Promise.reject(new Error("The benchmark uses no network."));
const { Memory } = await import("mem0ai/oss");

const folder = process.argv[2];
/** @type {{texts: string[], queries: string[]}} */
const { texts, queries } = JSON.parse(readFileSync(join(folder, "texts.json"), "utf8"));
const vectors = readFileSync(join(folder, "vectors.bin"));
const numbers = new Map([...texts, ...queries].map((text, number) => [text, number]));

/**
 * Mem0 also embeds words of its own, such as a probe: those get the first vector.
 * @param {string} text
 * @returns {number[]}
 */
function vectorOf(text) {
  const start = (numbers.get(text) ?? 0) * DIMENSION;
  return Array.from({ length: DIMENSION }, (_, i) => vectors.readFloatBE((start + i) * 4));
}

/**
 * @param {string[]} inputs
 * @param {(input: string) => Promise<unknown>} call
 * @returns {Promise<number[]>} milliseconds for each
 */
async function time(inputs, call) {
  const millis = [];
  for (const input of inputs) {
    const start = performance.now();
    await call(input);
    millis.push(performance.now() - start);
  }
  return millis;
}

const model = {
  embedQuery: async (/** @type {string} */ text) => vectorOf(text),
  embedDocuments: async (/** @type {string[]} */ many) => many.map(vectorOf),
};
const memory = new Memory({
  embedder: { provider: "langchain", config: { model } },
  vectorStore: { provider: "memory", config: { dimension: DIMENSION, dbPath: join(folder, "vectors.db") } },
  llm: { provider: "openai", config: { apiKey: "unused" } },
  historyStore: { provider: "sqlite", config: { historyDbPath: join(folder, "history.db") } },
});

const add = await time(texts, (text) => memory.add(text, { userId: "reader", infer: false }));
const search = await time(queries, async (query) => {
  const { results } = await memory.search(query, { filters: { user_id: "reader" }, topK: 10, threshold: 0 });
  if (results.length === 0) {
    throw new Error("Mem0 found nothing.");
  }
});
writeFileSync(join(folder, "timings.json"), JSON.stringify({ add: add.slice(-TIMED_ADDS), search }));
