package dev.memwarden.engine.wiring;

import dev.memwarden.engine.backup.Backups;
import dev.memwarden.engine.health.Health;
import dev.memwarden.engine.hosts.Hosts;
import dev.memwarden.engine.integrity.Integrity;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.slots.Keys;

/** Builds keys, health, integrity and hosts. */
public final class OperationsWiring {
    private final Engine engine;
    private final Parts parts;

    OperationsWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Keys keys(Caller caller) {
        return parts.get(Keys.class, () -> new Keys(engine));
    }

    public Pipeline pipeline() {
        return parts.get(Pipeline.class, () -> new Pipeline(engine));
    }

    public Hosts hosts(Caller caller) {
        return parts.get(Hosts.class, () -> new Hosts(engine));
    }

    public Health health(Caller caller) {
        return parts.get(Health.class, () -> new Health(engine));
    }

    public Integrity integrity(Caller caller) {
        return parts.get(Integrity.class, () -> new Integrity(engine));
    }

    public Backups backups(Caller caller) {
        return parts.get(Backups.class, () -> new Backups(engine));
    }
}
