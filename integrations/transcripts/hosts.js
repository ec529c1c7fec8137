// Has Claude Code, Codex CLI and Gemini CLI each hold a conversation about two invented people, and later resume it.
// Usage: node hosts.js talk|resume FOLDER, in a network namespace that has only loopback.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startModel } from "./model.js";

const [action, folder] = process.argv.slice(2);
const [home, work, temporary] = ["home", "work", "tmp"].map((name) => join(folder, name));
const programs = fileURLToPath(new URL("node_modules/.bin", import.meta.url));
const OTHER = "Tancredi Volpaia keeps a pair of alpacas.";
const CARD = join(work, "Marit Oberquell.txt");

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

const HOSTS = {
  claude: {
    prepare: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy-key",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_TMPDIR: temporary,
    }),
    args: (prompt, again) => ["-p", prompt, ...(again ? ["--continue"] : [])],
    read: { tool: "Read", input: { file_path: CARD } },
  },
  codex: {
    prepare(url) {
      write(
        join(home, ".codex/config.toml"),
        `model = "scripted"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\n` +
          `[analytics]\nenabled = false\n[model_providers.scripted]\nname = "scripted"\n` +
          `base_url = "${url}/v1"\nenv_key = "SCRIPTED_KEY"\nwire_api = "responses"\n`,
      );
      return { SCRIPTED_KEY: "dummy-key" };
    },
    args: (prompt, again) => ["exec", "--skip-git-repo-check", ...(again ? ["resume", "--last"] : []), prompt],
    read: { tool: "exec_command", input: { cmd: `cat "${CARD}"` } },
  },
  gemini: {
    prepare(url) {
      const settings = {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      };
      write(join(home, ".gemini/settings.json"), JSON.stringify(settings));
      return {
        GEMINI_API_KEY: "dummy-key",
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      };
    },
    args: (prompt, again) => ["-m", "gemini-2.5-flash", ...(again ? ["--resume", "latest"] : []), "-p", prompt],
    read: { tool: "read_file", input: { file_path: CARD } },
  },
};

async function converse(name, host) {
  const model = await startModel();
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, TMPDIR: temporary, DO_NOT_TRACK: "1" };
  Object.assign(env, host.prepare(model.url));
  const ask = async (prompt, again, ...steps) => {
    model.script.push(...steps);
    const options = { cwd: work, env, timeout: 120_000 };
    const running = promisify(execFile)(join(programs, name), host.args(prompt, again), options);
    running.child.stdin.end();
    assert.ok((await running).stdout.includes(steps.at(-1).text), `${name} should print the answer`);
    return model.requests.at(-1);
  };
  if (action === "talk") {
    await ask("When does Marit Oberquell take her warfarin? See @card.txt", false, host.read, {
      text: "Marit Oberquell takes warfarin each morning.",
    });
    const sent = await ask(OTHER, true, { text: "I will remember the alpacas." });
    assert.match(sent, /ropewalk/, `${name} should have read the card`);
  } else {
    const sent = await ask("Where were we?", true, { text: "We are back." });
    assert.doesNotMatch(sent, /Oberquell|warfarin|ropewalk/i, `${name} should send nothing of the subject`);
    for (const kept of [OTHER, "I will remember the alpacas.", host.read.tool, "[erased]"]) {
      assert.ok(sent.includes(kept), `${name} should resume with: ${kept}`);
    }
  }
}

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "the hosts must not reach a network");
mkdirSync(home, { recursive: true });
mkdirSync(temporary, { recursive: true });
for (const file of [CARD, join(work, "card.txt")]) {
  if (action === "talk") write(file, "Marit Oberquell\nRents a flat above the ropewalk\n");
  else rmSync(file);
}
const results = await Promise.allSettled(Object.entries(HOSTS).map(([name, host]) => converse(name, host)));
for (const { reason } of results.filter((result) => result.status === "rejected")) {
  console.error(String(reason).slice(0, 2000));
  process.exitCode = 1;
}
