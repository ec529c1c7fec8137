package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How a host starts Memwarden. It holds no secret: the key is in the file, and the scope is bound to the key.
 *
 * @param program the launcher, with any arguments that come before the command
 * @param tools the value of {@code --tools}; empty for the default set
 */
record Launch(List<String> program, Path vault, Path keyFile, String tools) {
    /** The whole command line of {@code mcp} or {@code hook}. */
    List<String> line(String command) {
        List<String> line = new ArrayList<>(program);
        line.addAll(List.of(command, "--vault", vault.toString(), "--key-file", keyFile.toString()));
        if (command.equals("mcp") && !tools.isEmpty()) {
            line.addAll(List.of("--tools", tools));
        }
        return line;
    }

    ArrayNode array(String command) {
        return Json.mapper().valueToTree(line(command));
    }

    /** The same as hosts write it, with {@code command} and {@code args}. */
    ObjectNode json(String command) {
        List<String> line = line(command);
        ObjectNode json = Json.object().put("command", line.get(0));
        line.subList(1, line.size()).forEach(json.putArray("args")::add);
        return json;
    }
}
