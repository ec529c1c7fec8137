/** A throwaway vault, and clients that start `memwarden mcp` on it as a host would. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const launcher = process.env.MEMWARDEN ?? fileURLToPath(new URL("../../memwarden", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "memwarden-mcp-"));
const vault = join(folder, "vault");

process.on("exit", () => {
  officer("resident", "stop");
  rmSync(folder, { recursive: true, force: true });
});

/**
 * Runs an officer's command on the vault.
 * @param {...string} args
 * @returns {any[]} the lines of its JSON output
 */
export function officer(...args) {
  const env = { ...process.env, MEMWARDEN_PASSPHRASE: "a passphrase for checks" };
  const output = execFileSync(launcher, [...args, "--vault", vault, "--json"], { env, encoding: "utf8" });
  return output.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

officer("init");

/**
 * Makes a key for a host of that user.
 * @param {string} user
 * @returns {string[]} the arguments that serve MCP with it
 */
export function hostOf(user) {
  const keyFile = join(folder, `${user}.key`);
  officer("key", "add-host", `host-${user}`, "--out", keyFile, "--user", user);
  return ["mcp", "--vault", vault, "--key-file", keyFile];
}

/**
 * Starts a server and completes the handshake.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {Promise<Client>}
 */
export async function connect(command, args, env = {}) {
  const client = new Client({ name: "memwarden-checks", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command, args, env }));
  // Once it has the list, the client checks each result against its tool's output schema.
  await client.listTools();
  return client;
}
