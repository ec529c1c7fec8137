package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.Comebacks;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.privacy.rights.Inventory;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.RetentionRunner;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.write.RecordKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What privacy asks of every write: masking, suppression, review of an erased name, and holds on new memories. */
public final class WriteGate implements MemoryListener {
    private static final String DETECTOR = "erased-name";

    private final Engine engine;

    public WriteGate(Engine engine) {
        this.engine = engine;
    }

    /** The draft with the kinds of personal data that the policy names masked, in its text and metadata. */
    public Draft mask(Draft draft) {
        Set<PiiType> types = engine.db().read(PrivacySettings::masked);
        if (types.isEmpty()) {
            return draft;
        }
        Map<String, String> metadata = new HashMap<>(draft.metadata());
        metadata.replaceAll((field, value) -> PiiFinder.mask(value, types));
        return draft.withText(PiiFinder.mask(draft.text(), types)).withMetadata(metadata);
    }

    /** Why the draft must not be stored, if an erasure covers it. */
    public Optional<String> suppression(Sql sql, Draft draft, RecordKeys keys) {
        return engine.privacy().suppressionList().refusal(sql, draft, keys.fingerprint());
    }

    /** A finding that holds the draft for review, if it names an erased person: it may be about a namesake. */
    public List<Finding> review(Draft draft) {
        Comebacks comebacks = new Comebacks(engine.privacy().identifierHashes(), engine.clock());
        if (engine.db()
                .read(sql -> comebacks.in(sql, draft.text(), Fields.of(draft), draft.scope()))
                .isEmpty()) {
            return List.of();
        }
        String reason =
                "It holds the name of a person who was erased, or words that were erased with them. Release it only if it is about someone else.";
        return List.of(new Finding(DETECTOR, 1, Finding.Kind.PRIVACY, Severity.MEDIUM, reason, null, List.of()));
    }

    /** Narrows a filter to memories that hold a {@link PiiType}, or "any". */
    public void narrowToPersonalData(Conditions where, String value) {
        new Inventory(engine).narrow(where, value);
    }

    @Override
    public void stored(Sql sql, MemoryRow row) {
        Measures.of(engine).coverNew(sql, row);
    }

    @Override
    public void opened() {
        try {
            Measures.of(engine).finishUpgrade();
        } catch (VaultException fault) {
            engine.warn("Holds and restrictions could not be brought up to date. " + fault.getMessage());
        }
        engine.privacy().recovery().onOpen();
        startRetention(engine.privacy().retention());
    }

    // The vault must still open on a full disk, so that the fault can be seen and mended.
    private void startRetention(RetentionRunner retention) {
        try {
            if (engine.options().retentionOnOpening()) {
                retention.catchUp();
            }
            if (engine.actor().role() != Actor.Role.HOST && retention.unconfirmed() > 0) {
                engine.warn("A retention rule from release 1 does not run by itself until it is confirmed, in"
                        + " Settings › Retention or with \"memwarden retention confirm\".");
            }
        } catch (VaultException fault) {
            engine.warn("What is past its retention could not be removed. " + fault.getMessage());
        }
        if (engine.options().background()) {
            retention.startThread();
        }
    }
}
