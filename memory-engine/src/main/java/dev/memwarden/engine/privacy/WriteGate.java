package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.ledger.Comebacks;
import dev.memwarden.engine.ledger.HeldTurns;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.RecordKeys;
import dev.memwarden.engine.write.Verdict;
import dev.memwarden.engine.write.WriteCheck;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What privacy asks of every write: masking, suppression, and review of an erased name. */
public final class WriteGate implements WriteCheck {
    /** Whose finding a held memory has. */
    public static final String DETECTOR = "erased-name";

    private final Database db;
    private final SuppressionList suppression;
    private final Comebacks comebacks;
    private final HeldTurns heldTurns;

    public WriteGate(Database db, SuppressionList suppression, Comebacks comebacks) {
        this.db = db;
        this.suppression = suppression;
        this.comebacks = comebacks;
        heldTurns = new HeldTurns(comebacks);
    }

    /** The draft with the kinds of personal data that the policy names masked, in its text and metadata. */
    @Override
    public Draft mask(Draft draft) {
        Set<PiiType> types = db.read(PrivacySettings::masked);
        if (types.isEmpty()) {
            return draft;
        }
        Map<String, String> metadata = new HashMap<>(draft.metadata());
        metadata.replaceAll((field, value) -> PiiFinder.mask(value, types));
        return draft.withText(PiiFinder.mask(draft.text(), types)).withMetadata(metadata);
    }

    /** Why the draft must not be stored, if an erasure covers it. */
    @Override
    public Optional<String> suppression(Sql sql, Draft draft, RecordKeys keys) {
        return suppression.refusal(sql, draft, keys.fingerprint());
    }

    /** Holds the draft for review if it names an erased person: it may be about a namesake. */
    @Override
    public Verdict screen(@Nullable String source, Draft draft, Verdict verdict) {
        return verdict.heldFor(review(draft, source == null));
    }

    /** What is derived has a surname or a lead from memories that were knowingly left or released, so that alone holds nothing. */
    private List<Finding> review(Draft draft, boolean derived) {
        boolean held = db.read(sql -> {
            List<Comebacks.Trace> traces = comebacks.in(sql, draft.text(), Fields.of(draft), draft.scope());
            boolean goesOn = !derived && draft.kind().equals(Kinds.TURN) && heldTurns.goesOn(sql, draft, traces);
            return goesOn || !traces.stream().allMatch(trace -> derived && trace.slight());
        });
        if (!held) {
            return List.of();
        }
        String reason =
                "It holds the name of a person who was erased, something else that they were known by, or words that were erased with them, or it goes on from a turn that does. Release it only if it is about someone else.";
        return List.of(new Finding(DETECTOR, 1, Finding.Kind.PRIVACY, Severity.MEDIUM, reason, null, List.of()));
    }
}
