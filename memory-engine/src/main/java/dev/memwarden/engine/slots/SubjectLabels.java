package dev.memwarden.engine.slots;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what an erasure does with each key's label. */
final class SubjectLabels {

    /** What connecting a host calls its key. These name nobody, though Claude and Hermes are surnames too. */
    private static final Set<String> PRODUCTS =
            Set.of("claude-code", "claude-desktop", "codex", "gemini", "opencode", "cursor", "vscode", "hermes");

    private final Subject subject;
    private final SubjectMatcher matcher;

    SubjectLabels(Subject subject) {
        this.subject = subject;
        this.matcher = new SubjectMatcher(subject);
    }

    /** The parts of a label that someone chose, and that an erasure in that tenant answers for. */
    static Stream<String> texts(KeyInfo key, @Nullable String tenant) {
        Scope scope = key.scope();
        if (key.kind() == SlotKind.RECOVERY || !isIn(scope, tenant)) {
            return Stream.empty();
        }
        return Stream.concat(Stream.of(key.name()), scope == null ? Stream.empty() : parts(scope))
                .filter(text -> !text.isEmpty() && !PRODUCTS.contains(text));
    }

    /** A scope cannot be reworded without pointing the key at other memory, so a key bound to the person is revoked. */
    boolean isBoundToSubject(KeyInfo key) {
        Scope scope = key.scope();
        return scope != null
                && isIn(scope, subject.tenant())
                && (subject.userIds().contains(scope.user())
                        || parts(scope)
                                .anyMatch(part -> !matcher.findCertain(part).isEmpty()));
    }

    /** A person keeps their key, under a name that still tells them from the others. */
    String nameWithoutSubject(KeyInfo key) {
        String name = key.name();
        if (texts(key, subject.tenant()).noneMatch(name::equals)) {
            return name;
        }
        boolean theirs = isBoundToSubject(key);
        List<Mention> mentions = matcher.find(name).stream()
                .filter(mention -> theirs || namesSubject(name, mention))
                .toList();
        if (mentions.isEmpty()) {
            return name;
        }
        return key.kind().isPerson()
                ? (key.kind() == SlotKind.OFFICER ? "Officer " : "Auditor ")
                        + key.id().substring(0, 6)
                : Mention.redact(name, mentions);
    }

    /** Nobody reviews labels, so a surname or a short user id goes too, unless it could be an ordinary word. */
    private static boolean namesSubject(String name, Mention mention) {
        return mention.clue().certain()
                || ((mention.clue() == Clue.SURNAME || mention.clue() == Clue.SHORT_USER_ID)
                        && !Lexicon.isOrdinary(name.substring(mention.start(), mention.end())));
    }

    private static boolean isIn(@Nullable Scope scope, @Nullable String tenant) {
        return scope == null || tenant == null || scope.tenant().equals(tenant);
    }

    private static Stream<String> parts(Scope scope) {
        return Stream.of(scope.app(), scope.user(), scope.agent(), scope.session());
    }
}
