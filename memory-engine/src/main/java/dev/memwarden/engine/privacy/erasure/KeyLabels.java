package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.personal.subject.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names and scopes of the vault's keys, which lie outside the database and may name a person. */
public interface KeyLabels {

    /** The texts in which an erasure in that tenant, or in all if it is null, must leave no identifier. */
    List<String> labels(@Nullable String tenant);

    /** Revokes the keys that are bound to the subject, and cuts the subject out of the others' names. */
    void forget(Caller.Officer officer, Subject subject);
}
