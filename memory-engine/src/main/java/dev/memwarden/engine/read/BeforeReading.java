package dev.memwarden.engine.read;

import java.util.List;
import java.util.function.Supplier;

/** Applies the retention rules before each read for an agent, so that nothing past its time is served. */
public interface BeforeReading {
    void expire(Supplier<List<Long>> spaces);
}
