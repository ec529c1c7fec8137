package dev.memwarden.engine.config;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.text.Yaml;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Walks the YAML tree, so that every problem can be given its line, and all are reported at once. */
public final class ConfigReader {
    private static final int MAX_BYTES = 64 * 1024;
    // Every level of nesting takes one of these marks, so this bounds the parser's recursion.
    private static final int MAX_NESTING_MARKS = 500;

    private final ConfigKeys keys;
    private final Set<String> seen = new HashSet<>();
    private final List<String> problems = new ArrayList<>();

    private ConfigReader(Path file) {
        keys = new ConfigKeys(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    /** {@code result} is given the vault's folder, if the file names one, and the options. */
    public static <T> T read(Path file, BiFunction<Optional<Path>, VaultOptions, T> result) {
        ConfigReader reader = new ConfigReader(file);
        parse(file).ifPresent(root -> reader.section("", root));
        if (!reader.problems.isEmpty()) {
            throw VaultException.badInput(String.join("\n", reader.problems));
        }
        return reader.keys.result(result);
    }

    private static Optional<Node> parse(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw VaultException.badInput("The settings file is larger than the limit of 64 KB.");
            }
            String text = decode(bytes);
            if (text.lines()
                            .filter(line -> !line.strip().startsWith("#"))
                            .flatMapToInt(String::chars)
                            .filter(unit -> "[{-?:".indexOf(unit) >= 0)
                            .count()
                    > MAX_NESTING_MARKS) {
                throw VaultException.badInput("The settings file has too many keys, or is nested too deeply.");
            }
            return new Compose(Yaml.settingsFor(text).build()).composeString(text);
        } catch (MarkedYamlEngineException e) {
            throw VaultException.badInput(at(e.getProblemMark()) + "this is not valid YAML (" + e.getProblem() + ").");
        } catch (YamlEngineException e) {
            throw VaultException.badInput("The settings file is not YAML text.");
        } catch (IOException e) {
            throw VaultException.badInput("The settings file cannot be read: " + PrivateFiles.describe(e) + ".");
        }
    }

    private static String decode(byte[] bytes) throws IOException {
        StringWriter text = new StringWriter();
        try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
        }
        return text.toString();
    }

    private void section(String prefix, Node node) {
        if (node instanceof MappingNode mapping) {
            mapping.getValue().forEach(entry -> entry(prefix, entry));
        } else if (!(node instanceof ScalarNode scalar && scalar.getValue().isEmpty())) {
            problem(node, "expected keys here: " + String.join(", ", keys.below(prefix)) + ".");
        }
    }

    private void entry(String prefix, NodeTuple entry) {
        Node key = entry.getKeyNode();
        String name = key instanceof ScalarNode scalar ? scalar.getValue().toLowerCase(Locale.ROOT) : "";
        String path = prefix + name;
        if (!keys.below(prefix).contains(name)) {
            problem(
                    key,
                    "unknown key \"" + Texts.line(name, 60) + "\". Known here: " + String.join(", ", keys.below(prefix))
                            + ".");
        } else if (!seen.add(path)) {
            problem(key, name + " is given twice.");
        } else if (!keys.below(path + ".").isEmpty()) {
            section(path + ".", entry.getValueNode());
        } else if (entry.getValueNode() instanceof ScalarNode value) {
            try {
                keys.set(path, value.getValue().strip());
            } catch (VaultException e) {
                problem(key, "bad value for " + name + ". " + e.getMessage());
            }
        } else {
            problem(key, name + " takes a single value.");
        }
    }

    private void problem(Node node, String what) {
        problems.add(at(node.getStartMark()) + what);
    }

    private static String at(Optional<Mark> mark) {
        return "Settings" + mark.map(place -> ", line " + (place.getLine() + 1)).orElse("") + ": ";
    }
}
