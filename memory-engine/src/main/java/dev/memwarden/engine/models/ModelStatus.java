package dev.memwarden.engine.models;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether this process can use a published model.
 *
 * @param folder null if it is missing
 * @param problem what is wrong and what follows from it, for people; empty if it is ready
 */
public record ModelStatus(
        PublishedModel model, State state, @Nullable Path folder, String problem) {
    /** A missing model is done without. A damaged one is an error wherever it is needed. */
    public enum State {
        READY,
        MISSING,
        DAMAGED
    }

    /** Checks every file that has changed since it was last checked. */
    public static List<ModelStatus> all() {
        return Stream.of(PublishedModel.values()).map(ModelStatus::of).toList();
    }

    private static ModelStatus of(PublishedModel model) {
        PreparedModel files = PreparedModel.find(model).orElse(null);
        if (files == null) {
            String problem = "The model " + model.title() + " is not installed. " + model.weakerWithout() + ".";
            return new ModelStatus(model, State.MISSING, null, problem);
        }
        String damage = files.damage().orElse("");
        return new ModelStatus(model, damage.isEmpty() ? State.READY : State.DAMAGED, files.folder(), damage);
    }

    /** What to do about it; empty if it is ready. */
    public String advice() {
        return switch (state) {
            case READY -> "";
            case MISSING ->
                "Build Memwarden again with a network, or add the publisher's files in Settings or with \"memwarden models --add FOLDER\".";
            case DAMAGED ->
                "Install Memwarden again, or add the publisher's files in Settings or with \"memwarden models --add FOLDER\".";
        };
    }
}
