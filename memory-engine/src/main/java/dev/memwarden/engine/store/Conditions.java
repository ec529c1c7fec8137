package dev.memwarden.engine.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a WHERE clause out of optional parts, with every value bound and none spliced in. */
public final class Conditions {
    private final StringJoiner clauses = new StringJoiner(" AND ").setEmptyValue("1");
    private final List<Object> values = new ArrayList<>();

    public Conditions and(String clause, Object... arguments) {
        clauses.add("(" + clause + ")");
        values.addAll(List.of(arguments));
        return this;
    }

    /** Adds the clause unless its one argument is null. */
    public Conditions andIfSet(String clause, @Nullable Object argument) {
        return argument == null ? this : and(clause, argument);
    }

    public String sql() {
        return clauses.toString();
    }

    /** The clause's arguments, then those of what follows it. */
    public Object[] arguments(Object... following) {
        return Stream.concat(values.stream(), Arrays.stream(following)).toArray();
    }
}
