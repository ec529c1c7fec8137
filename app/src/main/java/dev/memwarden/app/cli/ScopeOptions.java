package dev.memwarden.app.cli;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The five parts of a scope, as given on the command line. */
public final class ScopeOptions {
    @Option(names = "--app", paramLabel = "ID", description = "Scope: the application.")
    private @Nullable String app;

    @Option(names = "--tenant", paramLabel = "ID", description = "Scope: the tenant.")
    private @Nullable String tenant;

    @Option(names = "--user", paramLabel = "ID", description = "Scope: the user.")
    private @Nullable String user;

    @Option(names = "--agent", paramLabel = "ID", description = "Scope: the agent.")
    private @Nullable String agent;

    @Option(names = "--session", paramLabel = "ID", description = "Scope: the session.")
    private @Nullable String session;

    /** An agent's scope: a part that was left out is the default value. */
    public Scope scope() {
        return new Scope(app, tenant, user, agent, session);
    }

    /** An agent's scope, with the parts that were left out taken from another, such as a host key's. */
    public Scope over(Scope base) {
        return new Scope(
                app != null ? app : base.app(),
                tenant != null ? tenant : base.tenant(),
                user != null ? user : base.user(),
                agent != null ? agent : base.agent(),
                session != null ? session : base.session());
    }

    /** An officer's filter: a part that was left out lets everything through. */
    public MemoryFilter filter() {
        return MemoryFilter.ALL
                .with(Facet.APP, app)
                .with(Facet.TENANT, tenant)
                .with(Facet.USER, user)
                .with(Facet.AGENT, agent)
                .with(Facet.SESSION, session);
    }
}
