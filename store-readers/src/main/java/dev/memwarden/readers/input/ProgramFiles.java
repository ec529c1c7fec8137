package dev.memwarden.readers.input;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Knows the files in an agent's folder that are not its memory. */
public final class ProgramFiles {

    /** Why a file is not imported. */
    public enum Sort {
        /** Searched for people, but no obstacle if it is encrypted. */
        CREDENTIALS("credentials"),
        SETTINGS("settings"),
        CACHE("cache or log"),
        /** What its makers or a plugin's published. It is not searched for people either. */
        INSTALLED("installed program or model");

        private final String reason;

        Sort(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }

    private record Rule(Sort sort, Pattern path) {}

    private static final String HERMES = "\\.hermes(?:/profiles/[^/]+)?";
    private static final String OPENCLAW = "\\.(?:openclaw(?:-[^/]+)?|clawdbot|moltbot)";

    private static final List<Rule> RULES = List.of(
            rule(Sort.INSTALLED, "\\.claude/(?:local|bin|downloads|plugins/(?:cache|marketplaces|repos))"),
            rule(
                    Sort.INSTALLED,
                    "\\.codex/(?:bin|packages|vendor_imports|plugins/cache|skills/\\.system|\\.sandbox-bin|\\.tmp/plugins|tmp/(?:arg0|path))"),
            rule(Sort.INSTALLED, "\\.gemini/(?:bin|tmp/bin|extensions)"),
            rule(Sort.INSTALLED, OPENCLAW + "/(?:bin|tools|extensions|npm|models|completions)"),
            rule(Sort.INSTALLED, HERMES + "/(?:hermes-agent|bin|node|venv|mnemosyne/models|cache/fastembed)"),
            rule(Sort.INSTALLED, "open-webui/cache/(?:embedding|whisper|tiktoken)"),
            rule(
                    Sort.CREDENTIALS,
                    // A note or a skill about credentials is read by the agent, so it has to be screened.
                    "\\.env(?:rc|\\.[^/]*)?|[^/]+\\.env|(?<!/skills/)\\.?credentials?(?:\\.(?!md$)[^/]*)?|(?:secrets?|tokens?|client_secret[^/]*|service[-_]account[^/]*)\\.(?:json|toml|ya?ml)|auth(?:-profiles)?\\.json[^/]*|[^/]*oauth[^/]*\\.json|\\.netrc|\\.npmrc|\\.pgpass|\\.git-credentials|\\.ssh|\\.webui_secret_key|id_(?:rsa|ed25519|ecdsa)|[^/]+\\.(?:pem|p12|pfx)"),
            rule(
                    Sort.CREDENTIALS,
                    "\\.claude/ide|\\.codex/(?:secrets|\\.sandbox-secrets)|\\.gemini/(?:google_accounts|gemini-credentials)\\.json|"
                            + OPENCLAW + "/(?:identity|devices|secrets[^/]*)|" + HERMES
                            + "/(?:mcp-tokens|pairing|whatsapp)"),
            rule(
                    Sort.SETTINGS,
                    "\\.claude\\.json[^/]*|(?:\\.claude|\\.codex|\\.gemini|\\.claude-mem|\\.mem0|" + HERMES + "|"
                            + OPENCLAW
                            + ")/(?:(?:settings|config|openclaw|clawdbot|hooks|keybindings|mcp|version|projects|state|trustedFolders)(?:\\.local)?\\.(?:json|toml|yaml)[^/]*|installation_id|user_id)"),
            rule(
                    Sort.SETTINGS,
                    "\\.claude/(?:backups|plugins/[^/]+\\.json)|" + OPENCLAW + "/agents/[^/]+/agent/models\\.json"),
            rule(
                    Sort.CACHE,
                    "\\.claude/plugins/store/cc-plugin-[^/]*_builtin-[^/]*|\\.codex/(?:\\.sandbox_migration|thread-writer-locks)|\\.gemini/tmp/[^/]+/\\.project_root"),
            rule(
                    Sort.CACHE,
                    "\\.claude/(?:statsig|telemetry|cache|debug|shell-snapshots|session-env|stats-cache\\.json)"),
            rule(
                    Sort.CACHE,
                    "\\.codex/(?:log|cache|tmp|\\.tmp|shell_snapshots|models_cache\\.json)|\\.gemini/(?:history|cache)|\\.mem0/migrations_qdrant"),
            rule(
                    Sort.CACHE,
                    "(?:" + OPENCLAW + "|" + HERMES
                            + "|\\.claude-mem|open-webui)/(?:logs|cache|browser|(?:image|audio)_cache|[^/]*_cache\\.json)"));

    /** A folder that was moved or copied under another name is known by what it holds. */
    private static final Map<String, List<List<String>>> MARKS = new TreeMap<>(Map.of(
            ".claude",
                    List.of(
                            List.of("projects", "history.jsonl"),
                            List.of("projects", ".credentials.json"),
                            List.of("projects", "shell-snapshots")),
            ".codex", List.of(List.of("sessions", "config.toml"), List.of("sessions", "history.jsonl")),
            ".gemini", List.of(List.of("tmp", "installation_id"), List.of("tmp", "oauth_creds.json")),
            ".openclaw", List.of(List.of("openclaw.json")),
            ".hermes", List.of(List.of("state.db", "memories"), List.of("state.db", "config.yaml")),
            ".claude-mem", List.of(List.of("claude-mem.db")),
            "open-webui", List.of(List.of("webui.db"))));

    private static final Pattern OWN_NAME =
            Pattern.compile("\\.(?:claude|codex|gemini|claude-mem|mem0|hermes)|" + OPENCLAW);

    private final Path root;
    private final Map<String, String> usualPaths = new HashMap<>();

    /** Only what lies below the root is judged: a file or folder that the user names is always read. */
    public ProgramFiles(Path root) {
        this.root = root;
    }

    /** The name is a path below the root, with slashes. It may lead into an archive. */
    public Optional<Sort> sortOf(String name) {
        String path = usualPathOfFile(name);
        return name.isEmpty()
                ? Optional.empty()
                : RULES.stream()
                        .filter(rule -> rule.path.matcher(path).find())
                        .map(Rule::sort)
                        .findFirst();
    }

    /** The usual place of the installed files that this is one of. It is in our own words, since a profile may be named after a person. */
    public Optional<String> installedAt(String name) {
        String path = usualPathOfFile(name);
        return RULES.stream()
                .filter(rule -> rule.sort == Sort.INSTALLED)
                .flatMap(rule -> rule.path.matcher(path).results())
                .map(place ->
                        place.group().replaceAll("^/|/$", "").replaceFirst("(/profiles/|^\\.openclaw-)[^/]+", "$1*"))
                .findFirst();
    }

    private String usualPathOfFile(String name) {
        int slash = name.lastIndexOf('/');
        return usualPath(slash < 0 ? "" : name.substring(0, slash)) + "/" + name.substring(slash + 1);
    }

    /** The folder's path with each program's folder under its usual name. */
    private String usualPath(String folder) {
        String known = usualPaths.get(folder);
        if (known == null) {
            int slash = folder.lastIndexOf('/');
            String own = folder.isEmpty() ? String.valueOf(root.getFileName()) : folder.substring(slash + 1);
            String above = folder.isEmpty() ? "" : usualPath(slash < 0 ? "" : folder.substring(0, slash));
            String unmarked = folder.isEmpty() && !OWN_NAME.matcher(own).matches() ? "" : own;
            known = above + "/"
                    + (OWN_NAME.matcher(own).matches() ? own : marked(folder).orElse(unmarked));
            usualPaths.put(folder, known);
        }
        return known;
    }

    private Optional<String> marked(String folder) {
        File place = new File(root.toFile(), folder);
        return MARKS.entrySet().stream()
                .filter(program -> program.getValue().stream()
                        .anyMatch(marks -> marks.stream().allMatch(mark -> new File(place, mark).exists())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Rule rule(Sort sort, String path) {
        return new Rule(sort, Pattern.compile("/(?:" + path + ")(?:/|$)"));
    }
}
