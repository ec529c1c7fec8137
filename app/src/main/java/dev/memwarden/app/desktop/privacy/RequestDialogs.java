package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.app.desktop.kit.text.Words;
import dev.memwarden.app.documents.Letters;
import dev.memwarden.app.documents.RequestSheet;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.DatePicker;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;

/** Entering requests, moving them on, and drafting their letters. */
final class RequestDialogs {
    private RequestDialogs() {}

    static void add(PageContext context, PrivacyModel model, Consumer<Request> onAdded) {
        ComboBox<Right> right = Inputs.choice("Right", List.of(Right.values()), Words::of);
        right.setValue(Right.ERASURE);
        ComboBox<Law> law = Inputs.choice("Law", List.of(Law.values()), Law::name);
        DatePicker received = Inputs.date("Received on (blank for today)");
        TextField reference = Inputs.text("Reference (optional)");
        TextField ground = Inputs.text("Legal ground (optional)");
        SubjectFields person = new SubjectFields();
        List<TextField> fields = person.all();
        context.modal("New request")
                .width(680)
                .text("The deadline counts from the day of receipt. Separate several identifiers with semicolons.")
                .add(
                        pair(right, law),
                        pair(received, reference),
                        pair(fields.get(0), fields.get(1)),
                        pair(fields.get(2), fields.get(3)),
                        pair(fields.get(4), ground))
                .submit(
                        "Enter the request",
                        () -> {
                            Supplier<Subject> subject = person.read();
                            LocalDate day = received.getValue();
                            Request.Intake typed = new Request.Intake(
                                    reference.getText(),
                                    right.getValue(),
                                    law.getValue(),
                                    LocalDate.EPOCH,
                                    Subject.NOBODY,
                                    ground.getText());
                            return progress -> model.addRequest(typed, day, subject.get());
                        },
                        onAdded);
    }

    static void load(PageContext context, PrivacyModel model) {
        ComboBox<DateOrder> order = Inputs.choice(
                "A date such as 03/04/2026 has",
                List.of(DateOrder.values()),
                value -> value == DateOrder.UNKNOWN ? "The order that the file shows" : Words.of(value));
        context.modal("Load requests")
                .text(
                        "A CSV file with the columns type and received, and any of name, email, phone, user id, reference, law and ground.")
                .field(order)
                .confirm("Choose a file…", () -> {
                    DateOrder chosen = order.getValue();
                    context.files()
                            .open("Load requests", "*.csv", "*.tsv", "*.txt")
                            .ifPresent(file -> context.run(
                                    "Loading requests",
                                    progress -> model.loadRequests(file, chosen),
                                    loaded -> report(context, loaded)));
                });
    }

    static void identify(PageContext context, PrivacyModel model, Request request) {
        TextField method = Inputs.text("How it was checked");
        CheckBox restart = Inputs.check("Count the deadline from today", false);
        Ui.show(restart, request.intake().law() == Law.GDPR);
        context.modal("Check identity")
                .text("Record the method, such as a reply from the known address. Do not keep the proof itself.")
                .required(method)
                .add(restart)
                .submit(
                        "Record",
                        () -> {
                            String typed = method.getText();
                            boolean restarts = restart.isSelected();
                            return progress -> model.checkIdentity(request.id(), typed, restarts);
                        },
                        checked -> context.toast("Identity check recorded."));
    }

    static void extend(PageContext context, PrivacyModel model, Request request) {
        context.modal("Extend the deadline")
                .text("It can be extended once. Send the person the extension letter before the first deadline.")
                .askReason()
                .submitWithReason("Extend", reason -> model.extend(request.id(), reason), "Extended.");
    }

    static void refuse(PageContext context, PrivacyModel model, Request request) {
        context.modal("Refuse the request")
                .text("This closes it. The refusal letter gives your reason, and the ways to complain.")
                .askReason()
                .destructive()
                .submitWithReason("Refuse", reason -> model.refuse(request.id(), reason), "Refused.");
    }

    static void complete(PageContext context, PrivacyModel model, Request request) {
        TextArea outcome = Inputs.area("What was done", 3);
        context.modal("Complete the request")
                .text("This closes it. The reply letter repeats these words.")
                .required(outcome)
                .submit(
                        "Complete",
                        () -> {
                            String typed = outcome.getText();
                            return progress -> model.complete(request.id(), typed);
                        },
                        done -> context.toast("Completed."));
    }

    static void letter(PageContext context, PrivacyModel model, Request request) {
        Letters.Kind latest =
                switch (request.state()) {
                    case COMPLETED -> Letters.Kind.REPLY;
                    case REFUSED -> Letters.Kind.REFUSAL;
                    default ->
                        request.intake().subject().all().isEmpty()
                                ? Letters.Kind.REPLY
                                : request.extension() == null ? Letters.Kind.ACKNOWLEDGEMENT : Letters.Kind.EXTENSION;
                };
        ComboBox<Letters.Kind> kind = Inputs.choice(
                "Letter",
                List.copyOf(EnumSet.range(Letters.Kind.ACKNOWLEDGEMENT, Letters.Kind.NOTICE)),
                value -> value == Letters.Kind.NOTICE ? "Notice to a recipient" : Words.of(value));
        kind.setValue(latest);
        TextField person = Inputs.text("The person's name");
        person.setText(request.intake().subject().names().stream().findFirst().orElse(""));
        context.modal("Write a letter")
                .text("The letter is not kept in the vault.")
                .field(kind)
                .field(person)
                .submit(
                        "Draft",
                        () -> {
                            Letters.Kind chosen = kind.getValue();
                            String name = person.getText();
                            return progress -> model.draftLetter(chosen, request.id(), name);
                        },
                        text -> edit(context, model, text, "letter.pdf"));
    }

    static void record(PageContext context, PrivacyModel model) {
        context.run(
                "Drafting the record", model::draftRecord, text -> edit(context, model, text, "article-30-record.pdf"));
    }

    private static void edit(PageContext context, PrivacyModel model, String draft, String fileName) {
        TextArea text = Inputs.area("Draft", 16);
        text.setText(Texts.visible(draft));
        context.modal("Read and complete the draft").width(720).required(text).confirm("Save…", () -> {
            String edited = text.getText();
            context.files()
                    .save("Save as PDF or text", fileName)
                    .ifPresent(file -> context.change(() -> model.saveLetter(edited, file), "Saved."));
        });
    }

    private static void report(PageContext context, RequestSheet.Loaded loaded) {
        String counts = loaded.added() + " added, " + loaded.duplicates() + " already in the register, "
                + loaded.rejected().size() + " rejected.";
        if (loaded.rejected().isEmpty()) {
            context.toast(counts);
            return;
        }
        DataTable<String> table = new DataTable<String>(context, "Rejected rows")
                .column("Row and cause", 600, line -> line)
                .rowsHigh(6);
        table.setRows(loaded.rejected());
        context.modal("Some rows were rejected")
                .width(820)
                .text(counts)
                .add(table)
                .show();
    }

    private static Node pair(Control left, Control right) {
        return Ui.evenRow(Inputs.labelled(left), Inputs.labelled(right));
    }
}
