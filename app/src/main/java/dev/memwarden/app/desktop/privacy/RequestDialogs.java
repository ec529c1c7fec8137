package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.messages.CaseWords;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.CaseFile;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DatePicker;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The steps that move a request on. */
final class RequestDialogs {
    private final PageContext context;
    private final CaseModel model;
    private final Request request;

    RequestDialogs(PageContext context, CaseModel model, Request request) {
        this.context = context;
        this.model = model;
        this.request = request;
    }

    /** Runs the act at once, or after a reason is given if nobody has checked who made the person's request. */
    static void onceIdentified(
            PageContext context, CaseModel model, @Nullable Request opened, Subject subject, Runnable act) {
        context.run(
                "Opening the request",
                progress -> model.unchecked(opened, subject),
                unchecked -> unchecked.ifPresentOrElse(
                        request -> new RequestDialogs(context, model, request).askWhyUnchecked(act), act));
    }

    /** What the clock could still wait for. */
    List<CaseFile.Question> questions() {
        return Stream.of(CaseFile.Question.values())
                .filter(question -> request.intake()
                        .law()
                        .waitsFor(question, request.intake().right()))
                .filter(question -> question != CaseFile.Question.IDENTITY
                        || (request.identity() == null
                                && request.file().pauses().stream().noneMatch(old -> old.question() == question)))
                .toList();
    }

    void identify() {
        identify(() -> context.toast("Identity check recorded."));
    }

    void pause() {
        ComboBox<CaseFile.Question> question = Inputs.choice("You asked for", questions(), CaseWords::question);
        DatePicker asked = Inputs.date("Asked on (blank for today)");
        context.modal("Stop the clock")
                .text("The time until the person answers does not count. Proof of identity must have been asked for"
                        + " without undue delay, and only where you have reason to doubt who is asking.")
                .field(question)
                .field(asked)
                .submit(
                        "Stop the clock",
                        () -> {
                            CaseFile.Question chosen = question.getValue();
                            LocalDate day = asked.getValue();
                            return progress -> model.pause(request.id(), chosen, day);
                        },
                        done -> context.toast("The clock is stopped."));
    }

    void resume() {
        DatePicker answered = Inputs.date("Answered on (blank for today)");
        context.modal("The person has answered")
                .field(answered)
                .submit(
                        "Let the clock run",
                        () -> {
                            LocalDate day = answered.getValue();
                            return progress -> model.resume(request.id(), day);
                        },
                        done -> context.toast("The clock runs again."));
    }

    void extend() {
        DatePicker until = Inputs.date("New deadline (blank for 30 more days)");
        Modal modal = context.modal("Extend the deadline")
                .text("It can be extended once. Send the person the extension letter, which gives your reason, before"
                        + " the first deadline.")
                .askReason();
        if (request.intake().law() == Law.FADP) {
            modal.field(until);
        }
        modal.submit(
                "Extend",
                () -> {
                    String reason = modal.reason();
                    LocalDate day = until.getValue();
                    return progress -> model.extend(request.id(), reason, day);
                },
                done -> context.toast("Extended."));
    }

    void refuse() {
        context.modal("Refuse the request")
                .text("This closes it. The refusal letter gives your reason, and the ways to complain.")
                .destructive()
                .submitWithReason("Refuse", reason -> model.refuse(request.id(), reason), "Refused.");
    }

    void reject() {
        context.modal("Reject the proposed erasure")
                .text("The request stays open with its decisions. Your reason goes into its notes.")
                .submitWithReason("Reject", reason -> model.reject(request.id(), reason), "Rejected.");
    }

    void reopen() {
        context.modal("Reopen the request")
                .text("Its deadline stands, and how it had ended goes into its notes.")
                .submitWithReason("Reopen", reason -> model.reopen(request.id(), reason), "Reopened.");
    }

    void complete() {
        TextArea outcome = Inputs.area("What was done", 3);
        context.modal("Complete the request")
                .text("This closes it. The reply letter repeats these words, so write them for the person.")
                .required(outcome)
                .submit(
                        "Complete",
                        () -> {
                            String typed = outcome.getText();
                            return progress -> model.complete(request.id(), typed);
                        },
                        done -> context.toast("Completed."));
    }

    void note() {
        TextArea note = Inputs.area("Note", 4);
        context.modal("Add a note")
                .text("If the person is erased, the text of their notes goes too.")
                .required(note)
                .submit(
                        "Add the note",
                        () -> {
                            String typed = note.getText();
                            return progress -> model.note(request.id(), typed);
                        },
                        done -> context.toast("Noted."));
    }

    private void identify(Runnable onDone) {
        TextField method = Inputs.text("How it was checked");
        DatePicker arrived = Inputs.date("The proof arrived on (blank for today)");
        CheckBox restart = Inputs.check("We asked for it at once, so count the deadline from that day", false);
        Ui.show(restart, questions().contains(CaseFile.Question.IDENTITY));
        context.modal("Check identity")
                .text("Record the method, such as a reply from the known address. Do not keep the proof itself.")
                .required(method)
                .field(arrived)
                .add(restart)
                .submit(
                        "Record",
                        () -> {
                            String typed = method.getText();
                            boolean restarts = restart.isSelected();
                            LocalDate day = arrived.getValue();
                            return progress -> model.checkIdentity(request.id(), typed, restarts, day);
                        },
                        checked -> onDone.run());
    }

    private void askWhyUnchecked(Runnable act) {
        Modal modal = context.modal("The identity is not checked");
        modal.width(600)
                .text("Nobody has checked who made request "
                        + Texts.line(request.intake().reference(), 30)
                        + ". Acting for the wrong person would disclose or destroy someone else's data. Check it first,"
                        + " or say why that is not needed.")
                .askReason()
                .button(Ui.button("Check identity…", () -> {
                    modal.close();
                    identify(act);
                }))
                .submit(
                        "Go on without a check",
                        () -> {
                            String reason = modal.reason();
                            return Work.of(() -> model.proceedUnchecked(request.id(), reason));
                        },
                        done -> act.run());
    }
}
