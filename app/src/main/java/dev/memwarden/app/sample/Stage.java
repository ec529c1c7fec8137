package dev.memwarden.app.sample;

import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** What the parts of the sample share: the vault, and dates counted back from today so that it never looks stale. */
record Stage(Vault vault) {
    /** Mid-morning, that many days ago. */
    Instant daysAgo(int days) {
        return vault.options()
                .clock()
                .instant()
                .truncatedTo(ChronoUnit.DAYS)
                .minus(Duration.ofDays(days))
                .plus(Duration.ofHours(10));
    }

    /** An agent at work for a user. */
    MemoryProvider agent(String user, String agent, String session) {
        return vault.provider(Scope.ofUser(user).withAgent(agent).withSession(session));
    }
}
