package dev.memwarden.engine.testing;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.wiring.Services;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;

/** Real encrypted vaults with the real model, a cheap key derivation and no background threads. */
public final class TestVaults {
    public static final String PASSPHRASE = "correct horse battery staple";

    private TestVaults() {}

    /** With the English embedder alone, which takes a third of the time. */
    public static VaultOptions options() {
        List<Detector> quick = ServiceLoader.load(Detector.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(detector -> !detector.isSlow())
                .toList();
        return standardOptions()
                .withEmbedder(Embedder.BUNDLED)
                .withReranking(false)
                .withDetectors(quick);
    }

    /** With the models that users get. */
    public static VaultOptions standardOptions() {
        return VaultOptions.defaults().withCheapKeys().withBackground(false).withCleanupOnExit(false);
    }

    public static Credential passphrase() {
        return Credential.passphrase(PASSPHRASE.toCharArray());
    }

    /** Opens the vault in the folder, creating it first if there is none. */
    public static Vault open(Path folder) {
        return open(folder, options());
    }

    public static Vault open(Path folder, VaultOptions options) {
        return Vault.exists(folder)
                ? Vault.open(folder, passphrase(), options)
                : Vault.create(folder, passphrase(), options).vault();
    }

    /** Writes through the real write path, from a source named "test". */
    public static WriteResult write(Vault vault, Draft draft) {
        Services engine = TestVaults.services(vault);
        return engine.paths().writes().write(engine.sources().register(SourceRegistry.EMBEDDED, "test"), draft);
    }

    /** {@link #write}, for a draft that is expected to get in. */
    public static Memory store(Vault vault, Draft draft) {
        WriteResult result = write(vault, draft);
        return result.written().orElseThrow(() -> new AssertionError("Not stored: " + result));
    }

    /** Stores a user's turn. */
    public static Memory say(Vault vault, String user, String text) {
        return store(vault, Draft.turn("user", text).withScope(Scope.ofUser(user)));
    }

    /** The memory as it stands now. */
    public static Memory reload(Vault vault, Memory memory) {
        return vault.memories().get(memory.id()).orElseThrow();
    }

    /** Changes a memory's own state, as the area in charge of that would. */
    public static void change(Vault vault, Memory memory, UnaryOperator<MemoryState> change) {
        Services engine = TestVaults.services(vault);
        engine.db()
                .run(sql -> engine.states()
                        .change(sql, engine.rows().require(sql, memory.id()).row(), change));
    }

    /** The inside of a vault, which no host can reach. */
    public static Services services(Vault vault) {
        try {
            Field field = Vault.class.getDeclaredField("services");
            field.setAccessible(true);
            return (Services) field.get(vault);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
