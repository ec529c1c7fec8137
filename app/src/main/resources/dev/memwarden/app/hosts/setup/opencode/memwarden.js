// Memwarden's hooks for opencode. `memwarden connect` writes this file, and `memwarden disconnect` removes it.
import { execFile } from "node:child_process";

const [PROGRAM, ...ARGS] = ["memwarden", "hook"];
const TIMEOUT_MILLIS = 30_000;

/** `opencode run` puts quotes around a message that has spaces. */
function unquoted(text) {
  const [, inside] = (process.argv.includes("run") && /^"((?:[^"\\]|\\.)*)"\s*$/s.exec(text)) || [];
  return inside?.replaceAll('\\"', '"') ?? text;
}

export const Memwarden = async ({ client, directory }) => {
  const sessions = new Map();
  // By message. It is added to each request and never to the session, so opencode stores no copy of a memory.
  const contexts = new Map();

  function tell(message) {
    client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
  }

  /** Gives the context, if there is any. A failure is shown, and never holds up the prompt. */
  async function send(event, session, fields) {
    try {
      const output = await new Promise((resolve, reject) => {
        const options = { cwd: directory, timeout: TIMEOUT_MILLIS, windowsHide: true };
        const { stdin } = execFile(PROGRAM, ARGS, options, (error, out, err) =>
          error ? reject(new Error(err.trim() || `Memwarden did not answer: ${error.code ?? error.signal}`)) : resolve(out),
        );
        stdin.on("error", () => {});
        stdin.end(JSON.stringify({ hook_event_name: event, session_id: session, cwd: directory, ...fields }));
      });
      const { systemMessage, hookSpecificOutput } = JSON.parse(output || "{}");
      if (systemMessage) tell(systemMessage);
      return hookSpecificOutput?.additionalContext;
    } catch (error) {
      tell(error.message);
    }
  }

  async function stateOf(id) {
    if (!sessions.has(id)) {
      const { data } = await client.session.get({ path: { id } });
      sessions.set(id, { isSubagent: !data || Boolean(data.parentID) });
    }
    return sessions.get(id);
  }

  return {
    "command.execute.before": async ({ sessionID }) => {
      (await stateOf(sessionID)).inCommand = true;
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const state = await stateOf(sessionID);
      if (state.isSubagent) return;
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored);
      const prompt = unquoted(typed.map((part) => part.text).join("\n"));
      // A command's text is a template, filled with files and the output of programs.
      const source = state.inCommand ? "command" : "typed";
      const digest = state.briefed ? undefined : await send("SessionStart", sessionID, {});
      Object.assign(state, { briefed: true, inCommand: false, compacting: false });
      const context = await send("UserPromptSubmit", sessionID, { prompt, source });
      contexts.set(message.id, [digest, context].filter(Boolean).join("\n"));
    },
    "experimental.chat.messages.transform": async (_, { messages }) => {
      for (const message of messages) {
        const { id, sessionID } = message.info;
        const text = contexts.get(id);
        if (text && !sessions.get(sessionID).compacting && !message.parts.some((part) => part.text === text)) {
          message.parts = [...message.parts, { type: "text", text, synthetic: true, messageID: id, sessionID }];
        }
      }
    },
    "experimental.session.compacting": async ({ sessionID }) => {
      Object.assign(await stateOf(sessionID), { briefed: false, compacting: true });
    },
    "experimental.text.complete": async ({ sessionID }, { text }) => {
      const state = await stateOf(sessionID);
      if (!state.isSubagent && !state.compacting) await send("Stop", sessionID, { last_assistant_message: text });
    },
    event: async ({ event }) => {
      if (event.type === "session.compacted") (await stateOf(event.properties.sessionID)).compacting = false;
    },
  };
};
