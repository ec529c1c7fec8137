package dev.memwarden.app.sample;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Builds the sample vault through the real write path. */
public final class SampleVault {
    /** It guards only invented data, and the unlock screen shows it. */
    public static final String PASSPHRASE = "sample vault";

    /** The customer who asks to be forgotten. */
    public static final String SUBJECT_NAME = "Maren Oakhollow";

    public static final String SUBJECT_EMAIL = "maren.oakhollow@example.org";
    public static final String SUBJECT_PHONE = "+44 7700 900412";
    public static final String SUBJECT_USER = "maren";

    /** Each area's part, in the order in which they build on each other. */
    private static final List<Consumer<Stage>> PARTS = List.of(
            HealthSample::addTo,
            ConversationSample::addTo,
            WorkingSample::addTo,
            SourcesSample::addTo,
            KnowledgeSample::addTo,
            stage -> stage.vault().lifecycle().consolidate(Progress.NONE),
            TrustSample::addTo,
            PrivacySample::addTo);

    private SampleVault() {}

    /** Creates the sample in a new or empty folder, and returns it open. */
    public static Vault create(Path folder, VaultOptions options, Progress progress) {
        Vault vault;
        try (Credential passphrase = Credential.passphrase(PASSPHRASE.toCharArray())) {
            vault = Vault.create(folder, passphrase, options.withOfficerName("Sample officer"))
                    .vault();
        }
        try {
            Stage stage = new Stage(vault);
            for (int i = 0; i < PARTS.size(); i++) {
                progress.throwIfCancelled();
                progress.report("Building the sample vault", i, PARTS.size());
                PARTS.get(i).accept(stage);
            }
            return vault;
        } catch (RuntimeException e) {
            vault.close();
            throw e;
        }
    }
}
