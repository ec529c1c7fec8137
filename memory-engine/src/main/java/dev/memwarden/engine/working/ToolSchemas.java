package dev.memwarden.engine.working;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Yaml;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Splits an MCP or OpenAPI document into one text a tool: its name and purpose, for recall, then its schema. */
final class ToolSchemas {
    private static final int MAX_LENGTH = 3_000_000;
    private static final Set<String> METHODS = Set.of("get", "put", "post", "delete", "patch", "head", "options");

    private ToolSchemas() {}

    static Map<String, String> read(String document) {
        JsonNode root = parse(document.startsWith("\uFEFF") ? document.substring(1) : document);
        Map<String, String> tools = new LinkedHashMap<>();
        if (root.has("openapi") || root.has("swagger")) {
            root.path("paths").properties().forEach(path -> operations(root, path.getKey(), path.getValue(), tools));
        } else {
            JsonNode list = root.has("result") ? root.path("result").path("tools") : root.path("tools");
            JsonNode entries =
                    list.isArray() ? list : root.isArray() ? root : Json.array().add(root);
            entries.forEach(tool -> {
                if (tool.path("name").isString()) {
                    add(
                            tools,
                            tool.path("name").asString(),
                            tool.path("description").asString(""),
                            tool);
                }
            });
        }
        if (tools.isEmpty()) {
            throw VaultException.badInput(
                    "No tool was found. Expected an MCP tool, a list of them, or an OpenAPI document.");
        }
        return tools;
    }

    private static void operations(JsonNode root, String path, JsonNode item, Map<String, String> tools) {
        item.properties().forEach(entry -> {
            if (METHODS.contains(entry.getKey()) && entry.getValue() instanceof ObjectNode operation) {
                String route = entry.getKey().toUpperCase(Locale.ROOT) + " " + path;
                ObjectNode schema = Json.object().put("route", route).setAll(operation);
                if (item.has("parameters")) {
                    schema.set("pathParameters", item.get("parameters"));
                }
                schema.set("references", references(root, schema));
                String purpose = operation.path("summary").asString("") + " "
                        + operation.path("description").asString("");
                add(tools, operation.path("operationId").asString(route), purpose, schema);
            }
        });
    }

    /** What the operation points to inside the document, so that it stands alone. Other addresses are not followed. */
    private static ObjectNode references(JsonNode root, JsonNode operation) {
        ObjectNode found = Json.object();
        Deque<JsonNode> pending = new ArrayDeque<>(List.of(operation));
        while (!pending.isEmpty()) {
            for (String pointer : pending.remove().findValuesAsString("$ref")) {
                JsonNode target =
                        pointer.startsWith("#/") && !found.has(pointer) ? root.at(pointer.substring(1)) : null;
                if (target != null && !target.isMissingNode()) {
                    found.set(pointer, target);
                    pending.add(target);
                }
            }
        }
        return found;
    }

    private static void add(Map<String, String> tools, String name, String purpose, JsonNode schema) {
        if (tools.put(name, (name + ": " + purpose.strip()).strip() + "\n" + schema) != null) {
            throw VaultException.badInput("Tool " + (tools.size() + 1) + " has the same name as an earlier one.");
        }
    }

    private static JsonNode parse(String document) {
        if (document.length() > MAX_LENGTH) {
            throw VaultException.badInput("The document is longer than the limit of 3,000,000 characters.");
        }
        try {
            if (document.stripLeading().startsWith("{")
                    || document.stripLeading().startsWith("[")) {
                return Json.mapper().readTree(document);
            }
            // An alias can make a small file expand without end.
            LoadSettings settings =
                    Yaml.settingsFor(document).setMaxAliasesForCollections(0).build();
            return Json.mapper().valueToTree(new Load(settings).loadFromString(document));
        } catch (MarkedYamlEngineException e) {
            throw invalid(
                    "YAML", e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(-1));
        } catch (JacksonException e) {
            throw invalid("JSON", e.getLocation() == null ? -1 : e.getLocation().getLineNr());
        } catch (YamlEngineException | StackOverflowError e) {
            throw VaultException.badInput("The YAML is nested too deeply, or uses aliases. Give the document as JSON.");
        }
    }

    private static VaultException invalid(String format, int line) {
        return VaultException.badInput(
                "The document is not valid " + format + (line > 0 ? ", at line " + line : "") + ".");
    }
}
