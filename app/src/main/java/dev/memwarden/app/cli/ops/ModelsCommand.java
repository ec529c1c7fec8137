package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.models.ModelStatus;
import dev.memwarden.engine.models.Preparation;
import dev.memwarden.engine.models.PublishedModel;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "models", description = "Show and check the installed models, and which one a vault embeds with.")
final class ModelsCommand extends BaseCommand {
    private static final String ENGLISH_JOB = "Recall in English for vaults that use it, and merging restated facts";

    @Option(
            names = "--add",
            paramLabel = "FOLDER",
            description = "Install the models whose publishers' files are there.")
    private @Nullable Path published;

    @Override
    protected int run() {
        if (published != null) {
            Preparation.install(published).forEach(model -> out().line("Installed " + model.title() + "."));
        }
        ObjectNode json = Json.object();
        ArrayNode models = json.putArray("models");
        List<ModelStatus> all = ModelStatus.all();
        all.forEach(status -> show(status, models.addObject()));
        showEnglish(models.addObject());
        String standard = Embedder.of(Embedder.standard(), 0).name();
        json.put("newVaultEmbedder", standard).putNull("embedder");
        out().line("A new vault embeds with " + standard + ".");
        if (Vault.exists(folder()) && hasSecret()) {
            try (Vault vault = open()) {
                json.put("embedder", vault.recall().model());
                out().line("This vault embeds with " + vault.recall().model() + ".");
            }
        }
        out().json(json);
        List<ModelStatus> damaged = all.stream()
                .filter(status -> status.state() == ModelStatus.State.DAMAGED)
                .toList();
        damaged.forEach(status -> out().note(status.problem()));
        return damaged.isEmpty() ? ExitStatus.DONE : ExitStatus.DAMAGED_OR_OFFLINE;
    }

    private void show(ModelStatus status, ObjectNode json) {
        PublishedModel model = status.model();
        json.put("name", model.title())
                .put("state", Texts.word(status.state()))
                .put("job", model.job())
                .put("licence", model.licence())
                .put("repository", model.repository())
                .put("revision", model.revision())
                .put("sha256", model.weightsSha256())
                .put("folder", Objects.toString(status.folder(), null))
                .put("problem", status.problem().isEmpty() ? null : status.problem())
                .put("weakerWithout", model.weakerWithout());
        out().line(model.title() + ": " + Texts.word(status.state()) + "\n  " + model.job() + ".\n  "
                + model.repository() + " at " + model.revision().substring(0, 7) + ", " + model.licence());
        if (status.folder() != null) {
            out().line("  In " + Texts.line(status.folder().toString(), 300));
        }
        out().line(status.problem().isEmpty() ? "" : "  " + status.problem() + "\n  " + status.advice() + "\n");
    }

    private void showEnglish(ObjectNode json) {
        // Throws, naming it, if its jar is missing or damaged.
        Embedder.bundled().info();
        json.put("name", Embedder.BUNDLED)
                .put("state", Texts.word(ModelStatus.State.READY))
                .put("job", ENGLISH_JOB)
                .put("licence", "Apache-2.0")
                .put("repository", "sentence-transformers/all-MiniLM-L6-v2");
        out().line(Embedder.BUNDLED + ": ready\n  " + ENGLISH_JOB
                + ".\n  sentence-transformers/all-MiniLM-L6-v2, quantised, Apache-2.0\n");
    }
}
