package dev.memwarden.app.desktop.memories;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.text.Words;
import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.browse.MemoryEdits;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;

/** The dialogs in which an officer changes memories. Each says what will follow, and asks why. */
final class Edits {
    /** The selected memories. Their ids are read off the UI thread. */
    record Chosen(int count, Supplier<List<String>> ids) {
        static Chosen of(Memory memory) {
            return new Chosen(1, () -> List.of(memory.id()));
        }
    }

    @FunctionalInterface
    private interface Change {
        int apply(MemoryEdits edits, List<String> ids, String reason);
    }

    /** The write lock is let go between batches, so that hosts can write during a large change. */
    private static final int BATCH = 1_000;

    private final PageContext context;

    Edits(PageContext context) {
        this.context = context;
    }

    /** The scope starts as the one that the table is filtered to. */
    void add(MemoryFilter filter) {
        TextArea text = Inputs.area("Text", 3);
        TextField user = scopePart(Facet.USER, filter);
        TextField tenant = scopePart(Facet.TENANT, filter);
        TextField app = scopePart(Facet.APP, filter);
        ComboBox<Audience> audience = Inputs.choice("Served to", List.of(Audience.values()), Edits::describe);
        Modal modal = context.modal("Add a memory")
                .required(text)
                .add(Ui.evenRow(Inputs.labelled(user), Inputs.labelled(tenant), Inputs.labelled(app)))
                .field(audience)
                .askReason();
        modal.submit(
                "Add the memory",
                () -> {
                    Draft draft = Draft.note(text.getText())
                            .withScope(new Scope(
                                    app.getText().strip(),
                                    tenant.getText().strip(),
                                    user.getText().strip(),
                                    null,
                                    null))
                            .withAudience(audience.getValue());
                    String reason = modal.reason();
                    return progress -> accepted(edits().add(draft, reason));
                },
                this::announce);
    }

    void correct(Memory memory) {
        TextArea text = Inputs.area("Text", 7);
        text.setText(memory.text());
        String unedited = text.getText();
        Modal modal = context.modal("Correct this memory")
                .width(620)
                .text("Agents get the new text from now on. The old one stays in the memory's history.")
                .required(text)
                .check(text, () -> !text.getText().equals(unedited), "The text is unchanged.")
                .askReason();
        modal.submit(
                "Save the correction",
                () -> {
                    String corrected = text.getText();
                    String reason = modal.reason();
                    return progress -> accepted(edits().correct(memory.id(), corrected, reason));
                },
                this::announce);
    }

    void pin(Chosen chosen, boolean pinned) {
        ask(
                dialog(
                        pinned ? "Pin" : "Unpin",
                        chosen,
                        "A pinned memory is never archived, however rarely it is used."),
                chosen,
                pinned ? "Pin" : "Unpin",
                (edits, ids, reason) -> edits.pin(ids, pinned, reason));
    }

    void restrict(Chosen chosen, boolean restricted) {
        String verb = restricted ? "Restrict" : "Unrestrict";
        ask(
                dialog(
                        verb,
                        chosen,
                        "A restricted memory, and what was derived from it, is kept but served to no agent."),
                chosen,
                verb,
                (edits, ids, reason) -> edits.restrict(ids, restricted, reason));
    }

    void delete(Chosen chosen) {
        String consequence =
                "Agents will no longer be served what is deleted, or what was derived from it. The text stays"
                        + " in the vault as history, and this can be undone. To remove a person's data for good, use Privacy.";
        ask(dialog("Delete", chosen, consequence).destructive(), chosen, "Delete", MemoryEdits::delete);
    }

    void restore(Chosen chosen) {
        ask(
                dialog("Restore", chosen, "What was deleted is served to agents again."),
                chosen,
                "Restore",
                MemoryEdits::undelete);
    }

    private Modal dialog(String verb, Chosen chosen, String consequence) {
        return context.modal(verb + " " + Words.memories(chosen.count()))
                .text(consequence)
                .askReason();
    }

    private void ask(Modal modal, Chosen chosen, String verb, Change change) {
        modal.submit(
                verb + " " + Words.memories(chosen.count()),
                () -> {
                    String reason = modal.reason();
                    return progress -> inBatches(confirmedIds(chosen), change, reason, progress);
                },
                changed -> context.toast(
                        changed == 0
                                ? "Nothing needed changing."
                                : "Changed " + Words.memories(changed) + ". The reason is in the audit log."));
    }

    private static List<String> confirmedIds(Chosen chosen) {
        List<String> ids = chosen.ids().get();
        if (ids.size() != chosen.count()) {
            throw new VaultException(
                    VaultException.Reason.CONFLICT,
                    "The selection is now " + Words.memories(ids.size()) + ", because the vault has changed. Nothing"
                            + " was done. Cancel, and select again.");
        }
        return ids;
    }

    private int inBatches(List<String> ids, Change change, String reason, Progress progress) {
        int changed = 0;
        try {
            for (int from = 0; from < ids.size(); from += BATCH) {
                progress.throwIfCancelled();
                progress.report("Changing memories", from, ids.size());
                changed += change.apply(edits(), ids.subList(from, Math.min(ids.size(), from + BATCH)), reason);
            }
            return changed;
        } catch (VaultException e) {
            String kept =
                    changed == 0 ? " Nothing was changed." : " Changed before that: " + Words.memories(changed) + ".";
            throw new VaultException(e.reason(), e.getMessage() + kept, e);
        }
    }

    /** A refusal is thrown, so that the dialog stays open with the text in it. */
    private static WriteResult accepted(WriteResult result) {
        if (result instanceof WriteResult.Rejected rejected) {
            throw VaultException.badInput("Not stored. " + rejected.reason());
        }
        if (result instanceof WriteResult.Suppressed suppressed) {
            throw VaultException.badInput("Not stored. " + suppressed.reason());
        }
        return result;
    }

    private void announce(WriteResult result) {
        if (result instanceof WriteResult.Quarantined) {
            context.toast(Tone.WARNING, "Stored in quarantine, because it looks poisoned. Review it under Threats.");
        } else if (result instanceof WriteResult.Duplicate) {
            context.toast(Tone.ACCENT, "The vault already holds that memory.");
        } else {
            context.toast("Stored and verified.");
        }
        result.written().ifPresent(memory -> context.showMemory(memory.id()));
    }

    private MemoryEdits edits() {
        return context.vault().memories().edit();
    }

    private static TextField scopePart(Facet facet, MemoryFilter filter) {
        TextField field = Inputs.text(Words.of(facet));
        field.setPromptText(Scope.DEFAULT);
        field.setText(Objects.requireNonNullElse(filter.get(facet), ""));
        return field;
    }

    private static String describe(Audience audience) {
        return switch (audience) {
            case USER -> "This user's agents";
            case TENANT -> "Every user of the tenant";
            case APP -> "Every user of the app";
        };
    }
}
