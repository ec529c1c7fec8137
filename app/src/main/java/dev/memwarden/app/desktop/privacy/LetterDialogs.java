package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.documents.letters.Letters;
import dev.memwarden.app.messages.CaseWords;
import dev.memwarden.engine.privacy.requests.CaseFile;
import dev.memwarden.engine.privacy.requests.LetterKind;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DatePicker;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Writing letters and the Article 30 record, and editing their templates. */
final class LetterDialogs {
    private static final String TRANSLATED =
            "The built-in German and French wording is model-translated. Have it read before you rely on it.";

    private final PageContext context;
    private final CaseModel model;
    private final ComboBox<String> language = Inputs.choice("Language", CaseFile.LANGUAGES, CaseWords::language);

    LetterDialogs(PageContext context, CaseModel model) {
        this.context = context;
        this.model = model;
    }

    void write(Requests.Standing standing) {
        Request request = standing.request();
        ComboBox<LetterKind> kind = kinds("Letter", false);
        kind.setValue(next(standing));
        language.setValue(request.file().language());
        TextField person = Inputs.text("The person's name");
        person.setText(request.intake().subject().names().stream().findFirst().orElse(""));
        context.modal("Write a letter")
                .text(
                        request.namesPerson()
                                ? "You will read it first. It is kept with the request when you save it."
                                : "The person has been erased, so neither their name nor this letter's text is kept.")
                .field(kind)
                .field(language)
                .field(person)
                .submit(
                        "Draft",
                        () -> {
                            LetterKind chosen = kind.getValue();
                            String in = language.getValue();
                            String name = person.getText();
                            return progress -> model.draftLetter(chosen, request.id(), in, name);
                        },
                        draft -> review(draft, request));
    }

    void record() {
        ComboBox<LetterKind> kind = kinds("Record", true);
        context.modal("Article 30 record")
                .text("What only you know comes from Settings › Privacy.")
                .field(kind)
                .field(language)
                .submit(
                        "Draft",
                        () -> {
                            LetterKind chosen = kind.getValue();
                            String in = language.getValue();
                            return progress -> model.draftRecord(chosen, in, progress);
                        },
                        draft -> review(draft, null));
    }

    void read(CaseFile.Letter letter) {
        TextArea text = Inputs.area("Letter", 16);
        text.setText(Texts.visible(context.mask(letter.text())));
        text.setEditable(false);
        context.modal(CaseWords.letter(letter))
                .width(720)
                .add(text)
                .confirm(
                        "Save…",
                        () -> context.files()
                                .save("Save as PDF or text", "letter.pdf")
                                .ifPresent(file -> context.change(
                                        () -> model.write(letter.text(), letter.language(), file), "Saved.")));
    }

    void markSent(Request request, LetterKind kind) {
        DatePicker day = Inputs.date("Sent on (blank for today)");
        context.modal("Record that it was sent")
                .text(CaseWords.kind(kind) + ", request "
                        + Texts.line(request.intake().reference(), 30) + ".")
                .field(day)
                .submit(
                        "Record",
                        () -> {
                            LocalDate sent = day.getValue();
                            return progress -> model.markSent(request.id(), kind, sent);
                        },
                        done -> context.toast("Recorded."));
    }

    void chooseTemplate() {
        ComboBox<LetterKind> kind = Inputs.choice("Template", List.of(LetterKind.values()), CaseWords::kind);
        context.modal("Letter templates")
                .text("Your own wording is kept in the vault. " + TRANSLATED)
                .field(kind)
                .field(language)
                .submit(
                        "Edit",
                        () -> {
                            LetterKind chosen = kind.getValue();
                            String in = language.getValue();
                            return progress -> model.template(chosen, in);
                        },
                        template -> editTemplate(kind.getValue(), language.getValue(), template));
    }

    private void editTemplate(LetterKind kind, String in, String template) {
        TextArea text = Inputs.area("Wording", 14);
        text.setText(template);
        context.modal(CaseWords.kind(kind) + " in " + CaseWords.language(in))
                .width(820)
                .required(text)
                .add(Ui.muted("The first line is the title. These fields are filled in: "
                        + Letters.fields(kind).stream()
                                .map(field -> "{" + field + "}")
                                .collect(Collectors.joining(" "))))
                .button(Ui.button("Use the built-in wording", () -> text.setText(Letters.builtIn(kind, in))))
                .submit(
                        "Save the template",
                        () -> {
                            String typed = text.getText();
                            return Work.of(() -> model.saveTemplate(kind, in, typed));
                        },
                        done -> context.toast("Saved."));
    }

    private void review(Letters.Draft draft, @Nullable Request request) {
        TextArea text = Inputs.area("Draft", 15);
        text.setText(Texts.visible(draft.text()));
        boolean keeps = request != null && context.canChange();
        CheckBox sent = Inputs.check("It goes out today", false);
        Ui.show(sent, keeps);
        Modal modal = context.modal("Read the draft").width(760);
        if (!draft.gaps().isEmpty()) {
            modal.add(Ui.banner(
                    Tone.WARNING,
                    "Fill in the square brackets: " + String.join("; ", draft.gaps())
                            + ". Details given in Settings › Privacy are filled in for you."));
        }
        modal.required(text).add(sent).confirm("Save…", () -> {
            String edited = text.getText();
            boolean goesOut = sent.isSelected();
            context.files()
                    .save("Save as PDF or text", request == null ? "article-30-record.pdf" : "letter.pdf")
                    .ifPresent(file -> context.change(
                            () -> {
                                model.write(edited, draft.language(), file);
                                if (request != null && keeps) {
                                    model.keepLetter(request.id(), draft, edited, goesOut);
                                }
                            },
                            "Saved."));
        });
    }

    private static ComboBox<LetterKind> kinds(String name, boolean records) {
        return Inputs.choice(
                name,
                Stream.of(LetterKind.values())
                        .filter(kind -> kind.isRecord() == records)
                        .toList(),
                CaseWords::kind);
    }

    private static LetterKind next(Requests.Standing standing) {
        Request request = standing.request();
        if (request.state() == Request.State.REFUSED) {
            return LetterKind.REFUSAL;
        }
        if (!request.open() || standing.outcome() != null) {
            return LetterKind.REPLY;
        }
        return request.file()
                .waiting()
                .map(wait ->
                        wait.question() == CaseFile.Question.IDENTITY ? LetterKind.IDENTITY : LetterKind.CLARIFICATION)
                .orElse(request.extension() == null ? LetterKind.ACKNOWLEDGEMENT : LetterKind.EXTENSION);
    }
}
