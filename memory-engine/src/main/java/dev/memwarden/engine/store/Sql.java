package dev.memwarden.engine.store;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.text.Texts;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;

/**
 * One connection, with cached statements. Arguments may be null, strings, numbers, booleans, byte arrays, enums (bound
 * as lower-case words), instants (epoch milliseconds) and collections, which are bound as a JSON array for
 * {@link #LIST}.
 */
public final class Sql implements AutoCloseable {
    /** Follows {@code IN}, and takes a collection of strings, numbers or enums as its argument. */
    public static final String LIST = "(SELECT value FROM json_each(?))";

    private static final int CACHED_STATEMENTS = 200;

    /** Turns the current row into a value. */
    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** Sees each row in turn. */
    public interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    private interface Use<T> {
        T apply(PreparedStatement statement) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> idle = new LinkedHashMap<>();
    private final Deque<Runnable> beforeCommit = new ArrayDeque<>();
    private final Set<Object> putOff = new HashSet<>();
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final Set<String> functions = new HashSet<>();

    private @Nullable Actor author;

    public Sql(Connection connection) {
        this.connection = connection;
    }

    /** Returns the number of rows changed. */
    public int update(String sql, @Nullable Object... arguments) {
        return use(sql, arguments, PreparedStatement::executeUpdate);
    }

    /** Returns the new row's number. */
    public long insert(String sql, @Nullable Object... arguments) {
        update(sql, arguments);
        return number("SELECT last_insert_rowid()");
    }

    public <T> List<T> list(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
        List<T> values = new ArrayList<>();
        each(sql, row -> values.add(mapper.map(row)), arguments);
        return values;
    }

    public <T> Optional<T> first(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
        return use(sql, arguments, statement -> {
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next() ? Optional.ofNullable(mapper.map(rows)) : Optional.empty();
            }
        });
    }

    public void each(String sql, Visitor visitor, @Nullable Object... arguments) {
        use(sql, arguments, statement -> {
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    visitor.visit(rows);
                }
                return true;
            }
        });
    }

    /** The first column of the first row; 0 if there is none, or it is null. */
    public long number(String sql, @Nullable Object... arguments) {
        return first(sql, row -> row.getLong(1), arguments).orElse(0L);
    }

    /** The first column of every row. */
    public List<Long> numbers(String sql, @Nullable Object... arguments) {
        return list(sql, row -> row.getLong(1), arguments);
    }

    /** Whether the query gives any row. */
    public boolean exists(String sql, @Nullable Object... arguments) {
        return first(sql, row -> true, arguments).isPresent();
    }

    /** Runs statements that take no arguments, and keeps no copy of them. */
    public void script(String statements) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        } catch (SQLException e) {
            throw SqlFaults.translate(e);
        }
    }

    /** Gives this connection an SQL function. */
    public void define(String name, Function function) {
        try {
            Function.create(connection, name, function);
            functions.add(name);
        } catch (SQLException e) {
            throw SqlFaults.translate(e);
        }
    }

    public boolean defines(String function) {
        return functions.contains(function);
    }

    /** Whose transaction this is, if it is a caller's and not the vault's own upkeep. */
    public Optional<Actor> author() {
        return Optional.ofNullable(author);
    }

    <T> T as(Actor caller, java.util.function.Function<Sql, T> work) {
        Actor outer = author;
        author = caller;
        try {
            return work.apply(this);
        } finally {
            author = outer;
        }
    }

    /** Runs the action as the last part of the current transaction, for work that is cheaper done once a batch. */
    public void beforeCommit(Runnable action) {
        beforeCommit.add(action);
    }

    /** {@link #beforeCommit}, unless an action with an equal key is waiting already. */
    public void onceBeforeCommit(Object key, Runnable action) {
        if (putOff.add(key)) {
            beforeCommit(() -> {
                putOff.remove(key);
                action.run();
            });
        }
    }

    /** Does now what was put off by {@link #beforeCommit}. */
    public void flush() {
        for (Runnable action = beforeCommit.poll(); action != null; action = beforeCommit.poll()) {
            action.run();
        }
    }

    /** Runs the action once the current transaction has committed, and not at all if it is rolled back. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** The instant in a column of epoch milliseconds. */
    public static @Nullable Instant instant(ResultSet row, int column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    List<Runnable> takeAfterCommit() {
        List<Runnable> actions = List.copyOf(afterCommit);
        beforeCommit.clear();
        putOff.clear();
        afterCommit.clear();
        return actions;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw SqlFaults.translate(e);
        }
    }

    // A statement leaves the cache while it is in use, so that a visitor may run the same query.
    private <T> T use(String sql, @Nullable Object[] arguments, Use<T> use) {
        try {
            PreparedStatement cached = idle.remove(sql);
            PreparedStatement statement = cached != null ? cached : connection.prepareStatement(sql);
            boolean reusable = false;
            try {
                for (int i = 0; i < arguments.length; i++) {
                    statement.setObject(i + 1, bindable(arguments[i]));
                }
                T result = use.apply(statement);
                statement.clearParameters();
                reusable = idle.putIfAbsent(sql, statement) == null;
                evictOldest();
                return result;
            } finally {
                if (!reusable) {
                    discard(statement);
                }
            }
        } catch (SQLException e) {
            throw SqlFaults.translate(e);
        }
    }

    private void evictOldest() {
        if (idle.size() > CACHED_STATEMENTS) {
            Iterator<PreparedStatement> oldest = idle.values().iterator();
            discard(oldest.next());
            oldest.remove();
        }
    }

    private static void discard(PreparedStatement statement) {
        try {
            statement.close();
        } catch (SQLException e) {
            // Closing repeats the statement's last error, which has been thrown already.
        }
    }

    private static @Nullable Object bindable(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return Texts.word(constant);
        }
        if (value instanceof Instant instant) {
            return instant.toEpochMilli();
        }
        if (value instanceof Collection<?> values) {
            return FlatJson.array(values.stream().map(Sql::bindable).toList());
        }
        return value;
    }
}
