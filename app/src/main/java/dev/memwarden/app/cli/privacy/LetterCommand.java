package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.documents.letters.Letters;
import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.privacy.requests.LetterKind;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "letter",
        description = "Write a letter about a request or the Article 30 record, or change a template.")
final class LetterCommand extends VaultCommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description =
                    "acknowledgement, identity, clarification, extension, reply, refusal, notice, record or processor-record.")
    private String kind = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "REF", description = "The request. A record needs none.")
    private @Nullable String request;

    @Option(names = "--language", paramLabel = "CODE", description = "en, de or fr. Default: the request's own.")
    private @Nullable String language;

    @Option(
            names = "--person",
            paramLabel = "NAME",
            description = "The person's name, which an erased request no longer has.")
    private String person = "";

    @Option(names = "--template", paramLabel = "FILE", description = "Use this template, for this once.")
    private @Nullable Path template;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write it to a text file or a .pdf, and keep it with the request.")
    private @Nullable Path file;

    @Option(names = "--sent", description = "Keep it with the request, as sent today.")
    private boolean sent;

    @Option(names = "--show-template", description = "Print the template of this kind and language.")
    private boolean showsTemplate;

    @Option(names = "--save-template", paramLabel = "FILE", description = "Keep this template in the vault.")
    private @Nullable Path newTemplate;

    @Option(names = "--reset-template", description = "Go back to the built-in template.")
    private boolean resetsTemplate;

    @Override
    protected int run(Vault vault) {
        LetterKind chosen = Texts.constant(LetterKind.class, kind);
        Letters letters = new Letters(vault);
        if (showsTemplate || resetsTemplate || newTemplate != null) {
            return changeTemplate(letters, chosen);
        }
        if (!chosen.isRecord() && request == null) {
            throw wrongUsage("Give the request's reference.");
        }
        if (chosen.isRecord() && (request != null || sent || !person.isEmpty())) {
            throw wrongUsage("The record is about the whole vault, so it takes no request, --person or --sent.");
        }
        String form = template == null ? null : Letters.readTemplate(template);
        Letters.Draft draft = request == null
                ? letters.record(chosen, Objects.requireNonNullElse(language, "en"), form, out().progress())
                : letters.letter(chosen, request, language, form, person);
        if (file != null) {
            letters.write(draft.text(), draft.language(), file);
        }
        if (request != null && (sent || (file != null && vault.actor().role() == Actor.Role.OFFICER))) {
            Requests requests = vault.privacy().requests();
            requests.files()
                    .keepLetter(request, chosen, draft.language(), draft.text(), sent ? requests.today() : null);
        }
        ObjectNode json = Json.object().put("text", draft.text()).put("language", draft.language());
        draft.gaps().forEach(json.putArray("gaps")::add);
        out().json(json);
        out().line(file == null ? draft.text() : "Wrote " + file + ".");
        if (!draft.gaps().isEmpty()) {
            out().note("Still to be completed: " + String.join("; ", draft.gaps())
                    + ". Give your details with \"memwarden privacy --detail\", and a name with --person.");
        }
        return ExitStatus.DONE;
    }

    private int changeTemplate(Letters letters, LetterKind chosen) {
        refuse("A template is about no request", "--person", "--template", "--out", "--sent");
        if (request != null || (resetsTemplate && newTemplate != null)) {
            throw wrongUsage("Give no request, and only one of --save-template and --reset-template.");
        }
        String in = Objects.requireNonNullElse(language, "en");
        if (resetsTemplate || newTemplate != null) {
            letters.saveTemplate(chosen, in, newTemplate == null ? null : Letters.readTemplate(newTemplate));
        }
        String text = letters.template(chosen, in);
        out().json(Json.object().put("template", text));
        out().line(showsTemplate ? text.stripTrailing() : "Saved.");
        return ExitStatus.DONE;
    }
}
