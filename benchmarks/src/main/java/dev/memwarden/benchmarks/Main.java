package dev.memwarden.benchmarks;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/**
 * Runs one benchmark. Every class of this module whose name ends in {@code Command} and that has picocli's annotation
 * is a subcommand, so a new benchmark needs no entry here.
 */
@Command(name = "benchmarks/run", description = "Measures Memwarden.", subcommands = CommandLine.HelpCommand.class)
public final class Main {
    private static final String ENDING = "Command.class";

    private Main() {}

    public static void main(String[] args) throws Exception {
        CommandLine line = new CommandLine(new Main());
        for (String name : commandClassNames()) {
            Class<?> type = Class.forName(name);
            if (type.isAnnotationPresent(Command.class)) {
                line.addSubcommand(type);
            }
        }
        System.exit(line.execute(args));
    }

    private static List<String> commandClassNames() throws IOException, URISyntaxException {
        Path code = Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        if (Files.isDirectory(code)) {
            return commandClassNames(code);
        }
        try (FileSystem jar = FileSystems.newFileSystem(code)) {
            return commandClassNames(jar.getPath("/"));
        }
    }

    private static List<String> commandClassNames(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(file -> file.endsWith(ENDING))
                    .map(file -> file.substring(0, file.lastIndexOf('.')).replaceAll("[/\\\\]", "."))
                    .sorted()
                    .toList();
        }
    }
}
