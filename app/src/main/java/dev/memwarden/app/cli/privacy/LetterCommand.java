package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.documents.Letters;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "letter", description = "Draft a letter about a request, or the Article 30 record.")
final class LetterCommand extends VaultCommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "acknowledgement, reply, extension, refusal, notice or record.")
    private String kind = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "REF", description = "The request. The record needs none.")
    private @Nullable String request;

    @Option(
            names = "--person",
            paramLabel = "NAME",
            description = "The person's name, which an erased request no longer has.")
    private String person = "";

    @Option(names = "--template", paramLabel = "FILE", description = "Your own template, as UTF-8 text.")
    private @Nullable Path template;

    @Option(names = "--out", paramLabel = "FILE", description = "Write it to a text file or a .pdf.")
    private @Nullable Path file;

    @Override
    protected int run(Vault vault) throws IOException {
        Letters.Kind chosen = Texts.constant(Letters.Kind.class, kind);
        if (chosen != Letters.Kind.RECORD && request == null) {
            throw wrongUsage("Give the request's reference.");
        }
        if (chosen == Letters.Kind.RECORD && (request != null || !person.isEmpty())) {
            throw wrongUsage("The record is about the whole vault, so it takes no request and no --person.");
        }
        String form = template == null ? Letters.template(chosen) : Letters.readTemplate(template);
        Letters letters = new Letters(vault);
        String text = request == null ? letters.record(form, out().progress()) : letters.letter(form, request, person);
        out().json(Json.object().put("text", text));
        if (file == null) {
            out().line(text);
        } else {
            letters.write(text, file);
            out().line("Wrote " + file + ".");
        }
        return ExitStatus.DONE;
    }
}
