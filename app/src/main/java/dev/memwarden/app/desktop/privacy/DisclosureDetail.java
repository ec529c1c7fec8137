package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.MemoryText;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.messages.PrivacyWords;
import dev.memwarden.engine.privacy.disclosure.Entry;
import dev.memwarden.engine.privacy.disclosure.Proposal;
import dev.memwarden.engine.privacy.disclosure.Ruling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** One item of a disclosure: as it is stored, as the person would get it, and the four decisions. */
final class DisclosureDetail extends BorderPane {
    private static final String REASON = "Reason, which the person is told";

    private final PageContext context;
    private final Consumer<Ruling> onSelection;
    private final Consumer<Map<String, Ruling>> onOne;
    private @Nullable Entry entry;

    /** A redaction is for the item that is shown, and the other decisions are for all that are selected. */
    DisclosureDetail(PageContext context, Consumer<Ruling> onSelection, Consumer<Map<String, Ruling>> onOne) {
        this.context = context;
        this.onSelection = onSelection;
        this.onOne = onOne;
        show(Optional.empty());
    }

    void show(Optional<Entry> selected) {
        entry = selected.orElse(null);
        setCenter(selected.map(this::describe)
                .orElseGet(() -> Ui.padded(Ui.muted("Select an item to see what the person would get."))));
    }

    void disclose() {
        if (entry != null) {
            onSelection.accept(Ruling.DISCLOSE);
        }
    }

    void someoneElses() {
        if (entry != null) {
            onSelection.accept(Ruling.SOMEONE_ELSES);
        }
    }

    void redact() {
        Entry shown = entry;
        if (shown == null || !context.canChange()) {
            return;
        }
        TextArea text = Inputs.area("Text to give", 6);
        text.setText(
                shown.action() == Ruling.Action.REDACT
                        ? shown.text()
                        : shown.proposal().redacted());
        TextField reason = reason(shown);
        context.modal("Redact this item")
                .text(
                        "The person gets this text. Put [withheld] in place of whatever is someone else's. The memory stays as it is.")
                .required(text)
                .required(reason)
                .confirm(
                        "Mark to redact",
                        () -> onOne.accept(Map.of(shown.id(), Ruling.redactTo(text.getText(), reason.getText()))));
    }

    void withhold() {
        if (entry == null || !context.canChange()) {
            return;
        }
        TextField reason = reason(entry);
        context.modal("Withhold the selected items")
                .text("The package counts them under this reason, so name nobody in it.")
                .required(reason)
                .confirm("Mark to withhold", () -> onSelection.accept(Ruling.withhold(reason.getText())));
    }

    private static TextField reason(Entry shown) {
        TextField reason = Inputs.text(REASON);
        boolean fits = !shown.reason().isEmpty()
                && (shown.ruling() != null || shown.match().certain());
        reason.setText(fits ? shown.reason() : Proposal.Ground.THIRD_PARTY.words());
        return reason;
    }

    private Node describe(Entry shown) {
        List<MemoryText.Mark> marks = shown.proposal().cuts().stream()
                .map(cut -> new MemoryText.Mark(cut.start(), cut.end(), Tone.WARNING))
                .toList();
        Label reason = Ui.paragraph("Reason: " + context.line(shown.reason(), 500));
        Ui.show(reason, !shown.reason().isEmpty());
        return Ui.scroll(
                Ui.paragraph(PrivacyWords.why(shown.match()) + "."),
                Ui.muted(marks.isEmpty() ? "As it is stored" : "As it is stored, with the proposed redactions marked"),
                new MemoryText(context).show(shown.match().memory().text(), marks),
                Ui.muted("What the person gets"),
                shown.isGiven()
                        ? new MemoryText(context).show(shown.text(), List.of())
                        : Ui.paragraph("Nothing of this item."),
                reason,
                context.forOfficer(Ui.flow(
                        Ui.button("Disclose", this::disclose),
                        Ui.button("Redact…", this::redact),
                        Ui.button("Withhold…", this::withhold),
                        Ui.button("Not theirs", this::someoneElses))),
                context.forOfficer(Ui.muted("Keys: D, R, W and N for these, and A to accept the proposal.")),
                Ui.link("Show it in its conversation", () -> context.showMemory(shown.id())));
    }
}
