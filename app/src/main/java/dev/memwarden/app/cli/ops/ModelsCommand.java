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
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "models", description = "Show and check the installed models, and which one a vault embeds with.")
final class ModelsCommand extends BaseCommand {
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
        Optional<PublishedModel> published = Optional.ofNullable(status.published());
        json.put("name", status.name())
                .put("state", Texts.word(status.state()))
                .put("job", status.job())
                .put("licence", ModelStatus.LICENCE)
                .put("origin", status.origin())
                .put("revision", published.map(PublishedModel::revision).orElse(null))
                .put("sha256", published.map(PublishedModel::weightsSha256).orElse(null))
                .put("folder", Objects.toString(status.folder(), null))
                .put("problem", status.problem().isEmpty() ? null : status.problem());
        out().line(status.name() + ": " + Texts.word(status.state()));
        Stream.of(
                        status.job() + ".",
                        "From " + status.origin()
                                + published
                                        .map(model -> " at " + model.revision().substring(0, 7))
                                        .orElse("")
                                + ", " + ModelStatus.LICENCE + ".",
                        status.folder() == null
                                ? ""
                                : "In " + Texts.line(status.folder().toString(), 300),
                        status.problem(),
                        status.advice())
                .filter(line -> !line.isEmpty())
                .forEach(line -> out().line("  " + line));
        out().line("");
    }
}
