package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether this process can use a model.
 *
 * @param published null for a model that comes in a jar
 * @param folder null if it is missing, or in a jar
 * @param problem what is wrong and what follows from it, for people; empty if it is ready
 */
public record ModelStatus(
        String name,
        String job,
        @Nullable PublishedModel published,
        State state,
        @Nullable Path folder,
        String problem) {
    /** That of every model, as an SPDX identifier. */
    public static final String LICENCE = "Apache-2.0";

    private static final Lazy<List<ModelStatus>> PACKED = new Lazy<>(() -> Stream.of(PackedModel.values())
            .flatMap(model -> model.file().map(file -> of(model, file)).stream())
            .toList());

    /** A missing model is done without. A damaged one is an error wherever it is needed. */
    public enum State {
        READY,
        MISSING,
        DAMAGED,
        /** Layers of our own, while the encoder that they read is missing or damaged. */
        UNUSED
    }

    /** Checks every file that has changed since it was last checked. */
    public static List<ModelStatus> all() {
        List<ModelStatus> published =
                Stream.of(PublishedModel.values()).map(ModelStatus::of).toList();
        boolean hasEncoder = published.stream()
                .anyMatch(status -> status.published == PublishedModel.GRANITE && status.state == State.READY);
        return Stream.concat(
                        published.stream(),
                        PACKED.get().stream().map(status -> hasEncoder ? status : status.withoutEncoder()))
                .toList();
    }

    /** Who made it: a repository on Hugging Face, or this project. */
    public String origin() {
        if (published != null) {
            return published.repository();
        }
        return isHead()
                ? "Memwarden, trained on " + PublishedModel.GRANITE.title()
                : "sentence-transformers/all-MiniLM-L6-v2";
    }

    /** Whether it calls for someone to act. */
    public boolean isFault() {
        return state == State.MISSING || state == State.DAMAGED;
    }

    /** What to do about it; empty unless it is a fault. */
    public String advice() {
        String add = ", or add the publisher's files in Settings or with \"memwarden models --add FOLDER\".";
        return switch (state) {
            case READY, UNUSED -> "";
            case MISSING -> "Run \"mvn package -DskipTests\" in Memwarden's folder with a network" + add;
            case DAMAGED ->
                "Install Memwarden again (in a checkout, run \"mvn clean\")" + (published == null ? "." : add);
        };
    }

    private boolean isHead() {
        return published == null && !name.equals(Embedder.BUNDLED);
    }

    private ModelStatus withoutEncoder() {
        return isHead() && state == State.READY
                ? new ModelStatus(
                        name, job, null, State.UNUSED, null, "It needs " + PublishedModel.GRANITE.title() + ".")
                : this;
    }

    private static ModelStatus of(PublishedModel model) {
        PreparedModel files = PreparedModel.find(model).orElse(null);
        if (files == null) {
            String problem = "The model " + model.title() + " is not installed. " + model.weakerWithout() + ".";
            return new ModelStatus(model.title(), model.job(), model, State.MISSING, null, problem);
        }
        String damage = files.damage().orElse("");
        State state = damage.isEmpty() ? State.READY : State.DAMAGED;
        return new ModelStatus(model.title(), model.job(), model, state, files.folder(), damage);
    }

    private static ModelStatus of(PackedModel model, URL file) {
        try {
            PackedModel.check(model.title, file);
            return new ModelStatus(model.title, model.job, null, State.READY, null, "");
        } catch (VaultException damaged) {
            return new ModelStatus(model.title, model.job, null, State.DAMAGED, null, damaged.getMessage());
        }
    }
}
