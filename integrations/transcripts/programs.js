// How each host is pointed at a scripted model and started. `settings` are the user's own files, before `connect`.
const url = (port) => `http://127.0.0.1:${port}`;
const ID = "5f0c7d1e-3b52-4a8e-9c41-7d2e6a90b3f4";
const CLAUDE_SESSIONS = { new: [], kept: ["--session-id", ID], resumed: ["--resume", ID] };

export const programs = ({ card, temporary }) => ({
  claude: {
    port: 8701,
    settings: {},
    env: {
      ANTHROPIC_BASE_URL: url(8701),
      ANTHROPIC_API_KEY: "dummy-key",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_TMPDIR: temporary,
    },
    // By id, since an erasure makes any session the one that was changed last.
    args: (prompt, session) => ["-p", prompt, ...CLAUDE_SESSIONS[session], "--allowedTools", "mcp__memwarden"],
    read: { tool: "Read", input: { file_path: card } },
    recall: { tool: "mcp__memwarden__recall" },
  },
  codex: {
    port: 8702,
    settings: {
      ".codex/config.toml":
        `model = "scripted"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\n` +
        `[analytics]\nenabled = false\n[model_providers.scripted]\nname = "scripted"\n` +
        `base_url = "${url(8702)}/v1"\nenv_key = "SCRIPTED_KEY"\nwire_api = "responses"\n`,
    },
    env: { SCRIPTED_KEY: "dummy-key" },
    args: (prompt, session) => ["exec", "--skip-git-repo-check", ...(session === "resumed" ? ["resume", "--last"] : []), prompt],
    read: { tool: "exec_command", input: { cmd: `cat "${card}"` } },
    recall: { tool: "recall", namespace: "mcp__memwarden" },
  },
  gemini: {
    port: 8703,
    settings: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        tools: { allowed: ["mcp_memwarden_recall"] },
      }),
    },
    env: {
      GEMINI_API_KEY: "dummy-key",
      GOOGLE_GEMINI_BASE_URL: url(8703),
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
    args: (prompt, session) => ["-m", "gemini-2.5-flash", ...(session === "resumed" ? ["--resume", "latest"] : []), "-p", prompt],
    read: { tool: "read_file", input: { file_path: card } },
    recall: { tool: "mcp_memwarden_recall" },
  },
  opencode: {
    port: 8704,
    settings: {
      ".config/opencode/opencode.json": JSON.stringify({
        model: "scripted/scripted",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url(8704)}/v1`, apiKey: "dummy-key" },
            models: { scripted: {} },
          },
        },
      }),
    },
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      // Before it loads any plugin it tries to install a package that ours does not need.
      npm_config_offline: "true",
    },
    args: (prompt) => ["run", prompt],
    recall: { tool: "memwarden_recall" },
  },
});
