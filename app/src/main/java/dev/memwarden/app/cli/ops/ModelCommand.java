package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.models.Embedder;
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
            description = "Embed every memory with this ONNX file, or with " + Embedder.BUNDLED + ".")
    private @Nullable String next;

    @Override
    protected int run(Vault vault) {
        long embedded = 0;
        if (next != null) {
            embedded =
                    vault.recall().changeModel(next.equals(Embedder.BUNDLED) ? null : Path.of(next), out().progress());
            out().line("Embedded " + Texts.count(embedded, "memory", "memories") + " again.");
        }
        String model = vault.recall().model();
        out().json(Json.object().put("model", model).put("embedded", embedded));
        out().line("Model: " + model);
        return ExitStatus.DONE;
    }
}
