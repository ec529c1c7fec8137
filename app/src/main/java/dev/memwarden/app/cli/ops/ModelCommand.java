package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "model", description = "Show the vault's embedding model, or change it for every process.")
final class ModelCommand extends VaultCommand {

    @Option(
            names = "--use",
            paramLabel = "MODEL",
            description =
                    "Embed every memory with " + Embedder.GRANITE + ", " + Embedder.BUNDLED + " or this ONNX file.")
    private @Nullable String next;

    @Option(names = "--resume", description = "Go on with a change that was cut short.")
    private boolean resume;

    @Override
    protected int run(Vault vault) {
        long embedded = 0;
        if (resume) {
            refuse("A change is resumed with its own model", "--use");
        }
        if (resume || next != null) {
            embedded = change(vault.recall(), out().progress());
            out().line("Embedded " + Texts.count(embedded, "memory", "memories") + " again.");
        }
        String model = vault.recall().model();
        out().json(Json.object().put("model", model).put("embedded", embedded));
        out().line("Model: " + model);
        return ExitStatus.DONE;
    }

    private long change(Recall recall, Progress progress) {
        if (next == null) {
            return recall.resumeModelChange(progress);
        }
        return Embedder.builtIn(next).isPresent()
                ? recall.changeEmbedder(next, progress)
                : recall.changeModel(Path.of(next), progress);
    }
}
