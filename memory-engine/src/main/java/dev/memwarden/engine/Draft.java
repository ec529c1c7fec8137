package dev.memwarden.engine;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A memory on its way in. Immutable: each {@code with} method returns a changed copy. */
public final class Draft {
    private String text;
    private Tier tier;
    private String kind;
    private Scope scope = Scope.defaults();
    private Audience audience = Audience.USER;
    private Map<String, String> metadata = Map.of();
    private List<Link> links = List.of();
    private Status lifecycle = Status.ACTIVE;
    private @Nullable String key;
    private @Nullable String role;
    private @Nullable String speaker;
    private @Nullable Origin origin;
    private @Nullable String sourceId;
    private @Nullable Instant createdAt;
    private @Nullable Integer importance;
    private @Nullable String replaces;
    private int occurrence;

    private Draft(Tier tier, String kind, String text) {
        this.tier = Objects.requireNonNull(tier);
        this.kind = Objects.requireNonNull(kind);
        this.text = Objects.requireNonNull(text);
    }

    public static Draft of(Tier tier, String kind, String text) {
        return new Draft(tier, kind, text);
    }

    /** One turn of a conversation. */
    public static Draft turn(@Nullable String role, String text) {
        return of(Tier.EPISODIC, Kinds.TURN, text).withRole(role);
    }

    /** Something that was stated in order to be remembered. */
    public static Draft note(String text) {
        return of(Tier.SEMANTIC, Kinds.NOTE, text);
    }

    /** The next version of a memory, alike in all but its text. It names no sources until it is given links. */
    public static Draft revising(Memory memory, String text) {
        return of(memory.tier(), memory.kind(), text)
                .withScope(memory.scope())
                .withAudience(memory.audience())
                .withKey(memory.key())
                .withMetadata(memory.metadata())
                .withRole(memory.role())
                .withSpeaker(memory.speaker())
                .withOrigin(memory.origin())
                .withSourceId(memory.sourceId())
                .withCreatedAt(memory.createdAt())
                .withImportance(memory.importance())
                .replacing(memory.id());
    }

    public Draft withText(String value) {
        return with(copy -> copy.text = Objects.requireNonNull(value));
    }

    public Draft withScope(Scope value) {
        return with(copy -> copy.scope = Objects.requireNonNull(value));
    }

    public Draft withAudience(Audience value) {
        return with(copy -> copy.audience = Objects.requireNonNull(value));
    }

    /** Replaces the metadata, which search, scanning and erasure cover too. Give nested values as JSON text. */
    public Draft withMetadata(Map<String, String> value) {
        Map<String, String> sorted = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(value)));
        return with(copy -> copy.metadata = sorted);
    }

    /** Adds one metadata field. */
    public Draft withMetadata(String field, String value) {
        Map<String, String> more = new HashMap<>(metadata);
        more.put(field, value);
        return withMetadata(more);
    }

    public Draft withLinks(List<Link> value) {
        return with(copy -> copy.links = List.copyOf(new LinkedHashSet<>(value)));
    }

    /** For a record that its source already calls superseded, archived or deleted. */
    public Draft withLifecycle(Status value) {
        Status checked = MemoryState.ACTIVE.withLifecycle(value).lifecycle();
        return with(copy -> copy.lifecycle = checked);
    }

    public Draft withKey(@Nullable String value) {
        return with(copy -> copy.key = value);
    }

    public Draft withRole(@Nullable String value) {
        return with(copy -> copy.role = value);
    }

    public Draft withSpeaker(@Nullable String value) {
        return with(copy -> copy.speaker = value);
    }

    /** Null takes the origin from the role. */
    public Draft withOrigin(@Nullable Origin value) {
        return with(copy -> copy.origin = value);
    }

    /** The writer's own id, and so the idempotency key: the same text again is a duplicate, new text a version. */
    public Draft withSourceId(@Nullable String value) {
        return with(copy -> copy.sourceId = value);
    }

    /** Kept to the millisecond. */
    public Draft withCreatedAt(@Nullable Instant value) {
        return with(copy -> copy.createdAt = value == null ? null : value.truncatedTo(ChronoUnit.MILLIS));
    }

    /** From 1 to 10; null leaves it to the engine's rule. */
    public Draft withImportance(@Nullable Integer value) {
        return with(copy -> copy.importance = value);
    }

    /** Tells apart records with no id that agree in text and time: 0 for the first, 1 for the second, and so on. */
    public Draft withOccurrence(int value) {
        return with(copy -> copy.occurrence = value);
    }

    /** Makes this the next version of a memory. The write fails with a conflict if that one was replaced since. */
    public Draft replacing(@Nullable String memoryId) {
        return with(copy -> copy.replaces = memoryId);
    }

    public String text() {
        return text;
    }

    public Tier tier() {
        return tier;
    }

    public String kind() {
        return kind;
    }

    public Scope scope() {
        return scope;
    }

    public Audience audience() {
        return audience;
    }

    public Map<String, String> metadata() {
        return metadata;
    }

    public List<Link> links() {
        return links;
    }

    public Status lifecycle() {
        return lifecycle;
    }

    public @Nullable String key() {
        return key;
    }

    public @Nullable String role() {
        return role;
    }

    public @Nullable String speaker() {
        return speaker;
    }

    public Origin origin() {
        return origin != null ? origin : Origin.ofRole(role);
    }

    public @Nullable String sourceId() {
        return sourceId;
    }

    public @Nullable Instant createdAt() {
        return createdAt;
    }

    public @Nullable Integer importance() {
        return importance;
    }

    public int occurrence() {
        return occurrence;
    }

    public @Nullable String replaces() {
        return replaces;
    }

    private Draft with(Consumer<Draft> change) {
        Draft copy = new Draft(tier, kind, text);
        copy.scope = scope;
        copy.audience = audience;
        copy.metadata = metadata;
        copy.links = links;
        copy.lifecycle = lifecycle;
        copy.key = key;
        copy.role = role;
        copy.speaker = speaker;
        copy.origin = origin;
        copy.sourceId = sourceId;
        copy.createdAt = createdAt;
        copy.importance = importance;
        copy.replaces = replaces;
        copy.occurrence = occurrence;
        change.accept(copy);
        return copy;
    }
}
