// Has each host hold conversations about two invented people, and checks what reaches the model.
// Usage: node hosts.js configure|talk|resume FOLDER. The last two need a network namespace that has only loopback.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startModel } from "./model.js";
import { programs } from "./programs.js";

const [action, folder] = process.argv.slice(2);
const [home, work, temporary] = ["home", "work", "tmp"].map((name) => join(folder, name));
const installed = fileURLToPath(new URL("node_modules/.bin", import.meta.url));
const cards = [join(work, "Marit Oberquell.txt"), join(work, "card.txt")];
const hosts = Object.entries(programs({ card: cards[0], temporary })).map(([name, host]) => ({ name, ...host }));

const OTHER = "Tancredi Volpaia keeps a pair of alpacas.";
const SUBJECT = /Oberquell|warfarin|ropewalk/i;
/** What each host is told. The first is later erased, and the second quarantined. */
const DECISIONS = {
  claude: "Marit Oberquell approves the invoices",
  codex: "the mascot is called Quillfeather",
  gemini: "backups go to the Tamarind bucket",
  opencode: "releases are tagged on Thursdays",
};

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Runs the host once, in a session that is new, kept for later, or that one resumed, and gives the last request that it sent. */
async function ask(host, prompt, session, ...steps) {
  host.model.script.push(...steps);
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, TMPDIR: temporary, DO_NOT_TRACK: "1" };
  Object.assign(env, { JAVA_HOME: process.env.JAVA_HOME }, host.env);
  const running = promisify(execFile)(join(installed, host.name), host.args(prompt, session), { cwd: work, env, timeout: 240_000 });
  running.child.stdin.end();
  const { stdout, stderr } = await running;
  assert.ok(stdout.includes(steps.at(-1).text), `should print the answer: ${stderr}`);
  return host.model.requests.at(-1);
}

function assertHolds(sent, texts, what) {
  for (const text of texts) assert.ok(sent.includes(text), `${what} should hold: ${text}`);
}

function assertLacks(sent, pattern, what) {
  const at = sent.search(pattern);
  assert.ok(at < 0, `${what} should not hold: ${sent.slice(Math.max(0, at - 200), at + 100)}`);
}

async function inEveryHost(round) {
  const results = await Promise.allSettled(hosts.map(round));
  results.forEach(({ reason }, at) => reason && console.error(`${hosts[at].name}: ${String(reason).slice(0, 2000)}`));
  if (results.some(({ reason }) => reason)) process.exit(1);
}

async function talk() {
  cards.forEach((card) => write(card, "Marit Oberquell\nRents a flat above the ropewalk\n"));
  await inEveryHost((host) => ask(host, `We decided that ${DECISIONS[host.name]}.`, "new", { text: "Understood." }));
  await inEveryHost(async (host) => {
    // Nothing erases in opencode's own store, so it hears of the subject from memory alone, and must keep no copy.
    const first = host.read
      ? await ask(host, "When does Marit Oberquell take her warfarin? See @card.txt", "kept", host.read, {
          text: "Marit Oberquell takes warfarin each morning.",
        })
      : await ask(host, "When is the next step due?", "new", { text: "Soon." });
    assertHolds(first, Object.values(DECISIONS), "a new session");
    if (host.read) {
      assertHolds(await ask(host, OTHER, "resumed", { text: "I will remember the alpacas." }), ["ropewalk"], "the session");
    }
  });
}

async function resume() {
  cards.forEach((card) => rmSync(card));
  await inEveryHost(async (host) => {
    if (host.read) {
      const sent = await ask(host, "Where were we?", "resumed", { text: "We are back." });
      assertLacks(sent, SUBJECT, "a resumed session");
      assertHolds(sent, [OTHER, "I will remember the alpacas.", host.read.tool, "[erased]"], "a resumed session");
    }
    const query = "Who approves the invoices, what is the mascot called, and where do backups go?";
    const sent = await ask(host, query, "new", { ...host.recall, input: { query } }, { text: "That is all." });
    assertLacks(sent, SUBJECT, "a new session");
    assertLacks(sent, /Quillfeather/, "a new session");
    assertHolds(host.model.requests.at(-2), [DECISIONS.gemini, DECISIONS.opencode], "a new session");
    const mentions = (request) => request.split(DECISIONS.gemini).length;
    assert.ok(mentions(sent) > mentions(host.model.requests.at(-2)), `the recall tool should answer: ${sent.slice(-600)}`);
  });
}

if (action === "configure") {
  [home, temporary].forEach((path) => mkdirSync(path, { recursive: true }));
  for (const [file, text] of hosts.flatMap((host) => Object.entries(host.settings))) write(join(home, file), text);
} else {
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "the hosts must not reach a network");
  for (const host of hosts) host.model = await startModel(host.port);
  await { talk, resume }[action]();
}
