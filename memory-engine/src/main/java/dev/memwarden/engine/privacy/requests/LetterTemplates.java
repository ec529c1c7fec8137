package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.text.Texts;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The organisation's own wording of letters, kept among the vault's settings. */
public final class LetterTemplates {
    private final Caller caller;
    private final Database db;
    private final AuditChain audit;

    LetterTemplates(Caller caller, Database db, AuditChain audit) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
    }

    public Optional<String> find(LetterKind kind, String language) {
        caller.inspector();
        return db.read(sql -> Settings.get(sql, key(kind, language)));
    }

    /** Null goes back to the built-in wording. */
    public void save(LetterKind kind, String language, @Nullable String template) {
        db.run(caller.officer(), sql -> {
            Settings.put(sql, key(kind, language), template == null ? null : Rules.letter(template));
            audit.append(sql, "privacy.template", "", Map.of("kind", kind, "own", template != null));
        });
    }

    private static String key(LetterKind kind, String language) {
        return "privacy.template." + Texts.word(kind) + "." + CaseFile.language(language);
    }
}
