package dev.memwarden.app.hosts.setup;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.engine.text.BundledText;
import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The hosts that Memwarden can set up, and which files that takes. */
public enum Host {
    CLAUDE_DESKTOP("claude-desktop", "Claude Desktop"),
    CLAUDE_CODE("claude-code", "Claude Code"),
    CURSOR("cursor", "Cursor"),
    VS_CODE("vscode", "VS Code"),
    HERMES("hermes", "Hermes");

    private static final String SERVERS = "mcpServers";

    private final String id;
    private final String title;

    Host(String id, String title) {
        this.id = id;
        this.title = title;
    }

    /** Takes the id or the title, in any case and with or without its separator. */
    public static Optional<Host> named(String name) {
        String letters = name.replaceAll("[\\s_-]", "");
        return Arrays.stream(values())
                .filter(host -> host.id.replace("-", "").equalsIgnoreCase(letters))
                .findFirst();
    }

    /** Its name on the command line, and that of its key. */
    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    Map<Path, Edit> edits(Machine machine, Launch launch) {
        Path home = machine.home();
        Edit server = new ServerEntry(SERVERS, launch.json("mcp"));
        Edit typedServer = new ServerEntry(this == VS_CODE ? "servers" : SERVERS, typed(launch));
        Map<Path, Edit> edits = new LinkedHashMap<>();
        switch (this) {
            case CLAUDE_DESKTOP -> edits.put(machine.settings().resolve("Claude/claude_desktop_config.json"), server);
            case CURSOR -> edits.put(home.resolve(".cursor/mcp.json"), server);
            case VS_CODE -> edits.put(machine.settings().resolve("Code/User/mcp.json"), typedServer);
            case CLAUDE_CODE -> {
                edits.put(machine.folder("CLAUDE_CONFIG_DIR", home).resolve(".claude.json"), typedServer);
                Path folder = machine.folder("CLAUDE_CONFIG_DIR", home.resolve(".claude"));
                edits.put(
                        folder.resolve("settings.json"),
                        new HookEntries(launch, !machine.folders().isWindows()));
            }
            case HERMES -> {
                Path folder = machine.folder("HERMES_HOME", home.resolve(".hermes"));
                Path plugin = folder.resolve("plugins/memwarden");
                for (String file : List.of("plugin.yaml", "__init__.py", "client.py")) {
                    edits.put(plugin.resolve(file), new OwnFile(BundledText.read(Host.class, "hermes/" + file)));
                }
                edits.put(
                        plugin.resolve("launch.json"),
                        new OwnFile(launch.json("mcp").toPrettyString() + "\n"));
                edits.put(folder.resolve("config.yaml"), new HermesProvider());
            }
        }
        return edits;
    }

    private static ObjectNode typed(Launch launch) {
        return Json.object().put("type", "stdio").setAll(launch.json("mcp"));
    }
}
