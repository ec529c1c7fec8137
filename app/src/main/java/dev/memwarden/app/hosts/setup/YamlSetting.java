package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Yaml;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Edits one setting, {@code section.key}, of a YAML file as text, so that comments and layout stay. */
record YamlSetting(String section, String key) {
    /** The value as it is written, quotes included; empty if the setting is absent. */
    Optional<String> get(String text) {
        return entry(text).map(NodeTuple::getValueNode).map(node -> text.substring(start(text, node), end(text, node)));
    }

    String set(String text, String value) {
        String changed = edit(text, value);
        if (!get(changed).equals(Optional.of(value))) {
            throw cannotEdit();
        }
        return changed;
    }

    /** Removes the setting, and its section if that leaves it empty. */
    String remove(String text) {
        NodeTuple entry = entry(text).orElse(null);
        if (entry == null) {
            return text;
        }
        NodeTuple parent = member(parse(text), section).orElseThrow();
        MappingNode siblings = (MappingNode) parent.getValueNode();
        int from = start(text, entry.getKeyNode());
        int to = end(text, entry.getValueNode());
        if (siblings.getFlowStyle() == FlowStyle.FLOW) {
            return text.substring(0, from) + text.substring(to).replaceFirst("^ *, *", "");
        }
        String rest = withoutLines(text, from, to);
        int heading = start(text, parent.getKeyNode());
        return siblings.getValue().size() == 1 ? withoutLines(rest, heading, heading) : rest;
    }

    private String edit(String text, String value) {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String line = key + ": " + value;
        Node old = entry(text).map(NodeTuple::getValueNode).orElse(null);
        if (old != null) {
            int from = start(text, old);
            int to = end(text, old);
            return text.substring(0, from) + (from == to ? " " : "") + value + text.substring(to);
        }
        Node body = member(parse(text), section).map(NodeTuple::getValueNode).orElse(null);
        if (body == null) {
            String ending = text.isEmpty() || text.endsWith("\n") ? "" : newline;
            return text + ending + section + ":" + newline + "  " + line + newline;
        }
        int at = start(text, body);
        if (body instanceof MappingNode mapping && mapping.getFlowStyle() == FlowStyle.FLOW) {
            String comma = mapping.getValue().isEmpty() ? "" : ", ";
            return text.substring(0, at + 1) + line + comma + text.substring(at + 1);
        }
        if (body instanceof MappingNode mapping) {
            Node first = mapping.getValue().get(0).getKeyNode();
            int lineStart = text.lastIndexOf('\n', start(text, first)) + 1;
            String margin = " ".repeat(first.getStartMark().orElseThrow().getColumn());
            return text.substring(0, lineStart) + margin + line + newline + text.substring(lineStart);
        }
        if (body instanceof ScalarNode empty && Set.of("", "~", "null").contains(empty.getValue())) {
            return text.substring(0, at) + newline + "  " + line + text.substring(end(text, body));
        }
        throw cannotEdit();
    }

    private VaultException cannotEdit() {
        return VaultException.badInput("its \"" + section + "\" is not a plain section of settings");
    }

    private Optional<NodeTuple> entry(String text) {
        return member(parse(text), section).flatMap(parent -> member(parent.getValueNode(), key));
    }

    private static Optional<NodeTuple> member(@Nullable Node node, String name) {
        if (!(node instanceof MappingNode mapping)) {
            return Optional.empty();
        }
        return mapping.getValue().stream()
                .filter(tuple -> tuple.getKeyNode() instanceof ScalarNode scalar
                        && scalar.getValue().equals(name))
                .reduce((first, second) -> second);
    }

    private static @Nullable Node parse(String text) {
        try {
            return new Compose(Yaml.settingsFor(text).build())
                    .composeString(text)
                    .orElse(null);
        } catch (MarkedYamlEngineException e) {
            String line = e.getProblemMark()
                    .map(mark -> " at line " + (mark.getLine() + 1))
                    .orElse("");
            throw VaultException.badInput("it is not valid YAML" + line);
        } catch (YamlEngineException e) {
            throw VaultException.badInput("it is not valid YAML");
        }
    }

    private static String withoutLines(String text, int from, int to) {
        int lineEnd = text.indexOf('\n', to);
        return text.substring(0, text.lastIndexOf('\n', from - 1) + 1)
                + (lineEnd < 0 ? "" : text.substring(lineEnd + 1));
    }

    private static int start(String text, Node node) {
        return index(text, node.getStartMark().orElseThrow());
    }

    private static int end(String text, Node node) {
        return index(text, node.getEndMark().orElseThrow());
    }

    /** Marks count code points. */
    private static int index(String text, Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }
}
