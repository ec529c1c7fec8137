package dev.memwarden.benchmarks.faults;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.wiring.Services;
import dev.memwarden.engine.write.WriteHook;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** A scratch folder for one run, and what every run does to a vault. */
final class Rig implements AutoCloseable {
    static final String PASSPHRASE = "fault runs only";

    private static final List<String> CITIES = List.of("Lisbon", "Tartu", "Osaka", "Quito", "Windhoek", "Perth");
    private static final List<String> THINGS =
            List.of("the harbour", "sourdough", "a cello", "tide tables", "night trains");

    final Path folder;

    Rig() throws IOException {
        folder = Files.createTempDirectory("memwarden-faults");
    }

    /** The repository. */
    static Path root() {
        return Path.of(System.getProperty("memwarden.root", "")).toAbsolutePath();
    }

    static Credential passphrase() {
        return Credential.passphrase(PASSPHRASE.toCharArray());
    }

    /** With the English embedder, so that most of the time in which a fault can strike is the storage's. */
    static VaultOptions options() {
        return Workspace.options().withEmbedder(Embedder.BUNDLED);
    }

    static Vault open(Path vault, VaultOptions options) {
        return Vault.exists(vault)
                ? Vault.open(vault, passphrase(), options)
                : Vault.create(vault, passphrase(), options).vault();
    }

    /** An invented turn that follows from its key, so that whoever knows the key can check all of it. */
    static Draft turn(String user, String key) {
        Random random = new Random(key.hashCode());
        String text = "I moved to " + CITIES.get(random.nextInt(CITIES.size())) + ". Note " + key + " is about "
                + THINGS.get(random.nextInt(THINGS.size())) + ".";
        return Draft.turn("user", text).withScope(Scope.ofUser(user)).withSourceId(key);
    }

    /** Returns only if all of them were acknowledged as stored. */
    static void write(Vault vault, String user, List<String> keys) {
        Services engine = Internals.of(vault);
        List<Draft> drafts = keys.stream().map(key -> turn(user, key)).toList();
        String source = engine.sources().register(SourceRegistry.EMBEDDED, "fault run");
        for (WriteResult result : engine.paths().writes().writeAll(source, drafts, WriteHook.NONE)) {
            require(result.written().isPresent(), "A sound write was refused: " + result);
        }
    }

    /** The keys of the turns that are in the vault with exactly their text. */
    static Set<String> present(Vault vault) {
        Set<String> keys = new HashSet<>();
        return Internals.of(vault).db().read(sql -> {
            sql.each("SELECT source_id, text FROM memory WHERE kind = 'turn' AND source_id IS NOT NULL", row -> {
                String key = row.getString(1);
                require(turn("", key).text().equals(row.getString(2)), key + " has the wrong text");
                require(keys.add(key), key + " is stored twice");
            });
            return keys;
        });
    }

    static void requireSound(Vault vault) {
        Verification found = vault.integrity().verify(Progress.NONE);
        require(found.ok(), "The vault does not verify: " + found.problems());
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** The fault that the work must end in. */
    static VaultException failureOf(Runnable work) {
        try {
            work.run();
        } catch (VaultException e) {
            return e;
        }
        throw new IllegalStateException("It was acknowledged, though it should have failed");
    }

    /** The command for another JVM on this class path. It starts soonest with its native libraries unpacked already. */
    List<String> java(Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Xms32m",
                "-Xmx256m",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-Dmemwarden.root=" + root(),
                "-cp",
                System.getProperty("java.class.path")));
        if (unpackNatives()) {
            command.addAll(List.of("-Dorg.sqlite.lib.path=" + folder, "-Donnxruntime.native.path=" + folder));
        }
        command.add(main.getName());
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }

    @Override
    public void close() throws IOException {
        PrivateFiles.deleteTree(folder);
    }

    private boolean unpackNatives() throws IOException {
        if (!System.getProperty("os.name").equals("Linux")
                || !System.getProperty("os.arch").equals("amd64")) {
            return false;
        }
        for (String name : List.of(
                "/org/sqlite/native/Linux/x86_64/libsqlitejdbc.so",
                "/ai/onnxruntime/native/linux-x64/libonnxruntime.so",
                "/ai/onnxruntime/native/linux-x64/libonnxruntime4j_jni.so")) {
            Path file = folder.resolve(name.substring(name.lastIndexOf('/') + 1));
            if (!Files.exists(file)) {
                try (InputStream in = Objects.requireNonNull(Rig.class.getResourceAsStream(name), name)) {
                    Files.copy(in, file);
                }
            }
        }
        return true;
    }
}
