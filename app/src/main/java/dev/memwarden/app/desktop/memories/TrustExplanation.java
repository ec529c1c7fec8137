package dev.memwarden.app.desktop.memories;

import dev.memwarden.app.desktop.kit.Badge;
import dev.memwarden.app.desktop.kit.Facts;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.screening.TrustScore;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;

/** A trust score as the steps that lead to it, with an officer's way to vouch for the memory or to distrust it. */
final class TrustExplanation {
    private TrustExplanation() {}

    static Node of(TrustScore score) {
        Facts facts = new Facts();
        for (TrustScore.Factor factor : score.factors()) {
            String effect = factor.effect() == 0 ? "" : String.format(Locale.ROOT, "%+.2f  ", factor.effect());
            facts.with(factor.name(), effect + factor.explanation());
        }
        return facts.with("Trust", Badge.ofTrust(score.value()));
    }

    /** The score, and the decisions that apply to this memory. */
    static Node of(PageContext context, MemoriesModel model, Memory memory, TrustScore score) {
        FlowPane actions = Ui.flow();
        List<String> ids = List.of(memory.id());
        if (memory.tier() == Tier.PROCEDURAL || memory.kind().equals(Kinds.BLOCK)) {
            actions.getChildren()
                    .add(context.forOfficer(Ui.button(
                            "Approve this version",
                            () -> context.modal("Approve this version")
                                    .text("Any later change to it by an agent becomes a threat to review.")
                                    .submitWithReason("Approve", reason -> model.approve(ids, reason), "Approved."))));
        }
        if (memory.status() != Status.QUARANTINED) {
            actions.getChildren()
                    .add(context.forOfficer(Ui.button(
                            "Mark as poison",
                            () -> context.modal("Mark as poison")
                                    .text(
                                            "It goes into quarantine with all that was derived from it, and what it displaced comes back. You can take this back in Threats.")
                                    .submitWithReason(
                                            "Quarantine", reason -> model.markAsPoison(ids, reason), "Quarantined."))));
        }
        return Ui.column(of(score), actions);
    }
}
