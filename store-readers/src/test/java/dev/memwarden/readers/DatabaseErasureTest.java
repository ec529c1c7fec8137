package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Erases a person in each program's SQLite file. Each test has a person of its own, since they share the vault. */
class DatabaseErasureTest extends StoreFixture {
    @Test
    void chromasQueueStillAddsTheDocumentThatStays() throws IOException, SQLException {
        Path file = store("chroma.sqlite3", DatabaseSamples.chroma("Ilse Tarnowitz", "cust-101"));

        eraseIn(
                file,
                Subject.named("Ilse Tarnowitz").with(Subject.Term.USER_ID, "cust-101"),
                "Tarnowitz",
                "hurdy",
                "farrier");

        assertThat(column(file, "SELECT operation || id || hex(vector) FROM embeddings_queue"))
                .containsExactly("3a", "3b", "3b", "0c04", "1c04");
        assertThat(column(file, "SELECT * FROM embedding_fulltext_search('lake')"))
                .containsExactly("Rows on the lake at dawn");
    }

    @Test
    void mem0InChromaIsNotCleanWithoutItsHistory() throws IOException, SQLException {
        String id = "'5b1f0c52-7d0e-4a51-9c55-2f3a8e6d1b07'";
        ImportReport memories = load(store(
                "store/chroma.sqlite3",
                DatabaseSamples.chroma("Sunniva Aldertoft", "cust-103")
                                .replace("chroma:document", "data")
                                .replace("'a'", id)
                        + "INSERT INTO embedding_metadata VALUES (1, 'hash', '0')"));
        erase(Subject.named("Sunniva Aldertoft").with(Subject.Term.USER_ID, "cust-103"));
        assertThat(eraseAt(memories).get(0).remaining())
                .singleElement()
                .asString()
                .contains("The history of Mem0");
        Path history = store(
                "home/history.db",
                "CREATE TABLE history (memory_id, old_memory, new_memory, event); INSERT INTO history VALUES" + " ("
                        + id
                        + ", NULL, 'Is learning the zither', 'ADD'), ('c', NULL, 'Rows on the lake at dawn', 'ADD')");

        eraseAt(load(history));

        assertThat(column(history, "SELECT memory_id FROM history")).containsExactly("c");
        assertThat(vault.sources().planErasure(memories.source(), Progress.NONE))
                .isEmpty();
    }

    @Test
    void openWebUiLosesTheAccountItsUploadsAndItsCopiesInChroma() throws IOException, SQLException {
        Path file = store("webui.db", DatabaseSamples.openWebUi("Odile Marchwinski", "cust-102"));
        store("vector_db/chroma.sqlite3", DatabaseSamples.chroma("Odile Marchwinski", "cust-102"));
        Files.writeString(
                Files.createDirectories(folder.resolve("uploads")).resolve("f1_scan.txt"), "Scan of the left kneecap");

        eraseIn(
                file,
                Subject.named("Odile Marchwinski").with(Subject.Term.USER_ID, "cust-102"),
                "Marchwinski",
                "cust-102",
                "nee",
                "hurdy",
                "rosin");

        assertThat(column(file, "SELECT id FROM auth")).containsExactly("u9");
        assertThat(column(
                        file, "SELECT m.value ->> 'content' FROM shared_chat, json_each(chat, '$.history.messages') m"))
                .containsExactly("[erased]", "Draft a card for the choir", "Dear singers, thank you");
    }

    @Test
    void anAgentsCallKeepsItsOutput() throws IOException, SQLException {
        Path file = store("sessions.db", DatabaseSamples.agentSessions("Piet Zwaardemaker"));

        eraseIn(file, Subject.named("Piet Zwaardemaker"), "Zwaardemaker", "knee");

        assertThat(column(file, "SELECT message_data ->> 'call_id' FROM items WHERE id IN (2, 3)"))
                .containsExactly("c", "c");
    }

    @Test
    void encryptedItemsKeepTheSourceFromCountingAsClean() throws IOException, SQLException {
        ImportReport report = load(
                store(
                        "sessions.db",
                        DatabaseSamples.agentSessions("Runa Eggertsdottir")
                                + "INSERT INTO items (session_id, message_data) VALUES ('s', '{`__enc__`:1,`payload`:`gAAAAA`}')"));
        erase(Subject.named("Runa Eggertsdottir"));
        assertThat(plan(report).refusal()).isNull();

        assertThat(eraseAt(report)).singleElement().matches(result -> result.erased() == 2 && !result.verified());
    }

    @Test
    void hermesLosesAnEmptiedSessionAndKeepsACallWithItsResult() throws IOException, SQLException {
        Path file = store("state.db", """
                CREATE TABLE sessions (id TEXT PRIMARY KEY, source, user_id, title, system_prompt, message_count);
                CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, timestamp);
                CREATE VIRTUAL TABLE messages_fts USING fts5(content);
                CREATE TRIGGER added AFTER INSERT ON messages BEGIN INSERT INTO messages_fts (rowid, content) VALUES (new.id, new.content); END;
                CREATE TRIGGER gone AFTER DELETE ON messages BEGIN DELETE FROM messages_fts WHERE rowid = old.id; END;
                INSERT INTO sessions VALUES ('a', 'cli', NULL, 'Asthma', NULL, 1), ('b', 'cli', NULL, 'Ferry', 'Knows Vesna Kobylanska', 3);
                INSERT INTO messages VALUES (1, 'a', 'user', 'Vesna Kobylanska wheezes', NULL, 1.7e9), (2, 'b', 'user', 'When is the ferry?', NULL, 1.7e9),
                  (3, 'b', 'assistant', NULL, '[{`id`:`c`,`function`:{`name`:`find`,`arguments`:`Vesna Kobylanska`}}]', 1.7e9),
                  (4, 'b', 'tool', 'Vesna Kobylanska wheezes', NULL, 1.7e9);""");

        eraseIn(file, Subject.named("Vesna Kobylanska"), "obylanska", "wheezes", "Asthma");

        assertThat(column(file, "SELECT content FROM messages"))
                .containsExactly("When is the ferry?", "[erased]", "[erased]");
        assertThat(column(file, "SELECT tool_calls ->> '$[0].id' FROM messages WHERE id = 3"))
                .containsExactly("c");
    }

    @Test
    void mnemosyneLosesSummariesCopiesAndVectors() throws IOException, SQLException {
        Path file = store("mnemosyne.db", """
                CREATE TABLE working_memory (id TEXT PRIMARY KEY, content); CREATE TABLE episodic_memory (id TEXT, content, summary_of);
                INSERT INTO working_memory VALUES ('w1', 'Rows at dawn'), ('w2', 'Anouk Verstraelen has gout');
                INSERT INTO episodic_memory VALUES ('e1', 'A friend has gout', 'w2');
                CREATE TABLE memories AS SELECT * FROM working_memory;
                CREATE TABLE vec_working_rowids (rowid INTEGER PRIMARY KEY, id, chunk_id, chunk_offset);
                CREATE TABLE vec_working_chunks (chunk_id INTEGER PRIMARY KEY, validity, rowids);
                CREATE TABLE vec_working_vector_chunks00 (rowid PRIMARY KEY, vectors);
                INSERT INTO vec_working_rowids VALUES (1, NULL, 1, 0), (2, NULL, 1, 1);
                INSERT INTO vec_working_chunks VALUES (1, x'03', x'01000000000000000200000000000000');
                INSERT INTO vec_working_vector_chunks00 VALUES (1, x'11112222');""");

        eraseIn(file, Subject.named("Anouk Verstraelen"), "Verstraelen", "gout");

        assertThat(column(
                        file,
                        "SELECT hex(validity) || hex(vectors) FROM vec_working_chunks, vec_working_vector_chunks00"))
                .containsExactly("0111110000");
        assertThat(column(file, "SELECT content FROM memories")).containsExactly("Rows at dawn");
    }

    @Test
    void claudeMemLosesTheCopiesThatNameNobody() throws IOException, SQLException {
        Path file = store("claude-mem.db", """
                CREATE TABLE sdk_sessions (id, content_session_id, memory_session_id, project, user_prompt);
                CREATE TABLE user_prompts (id, content_session_id, prompt_text);
                CREATE TABLE observations (id, memory_session_id, title, facts); CREATE TABLE sync_outbox (body);
                INSERT INTO sdk_sessions VALUES (1, 'h', 'm', 'shop', 'Refund Jorunn Skjelbred');
                INSERT INTO user_prompts VALUES (1, 'h', 'Refund Jorunn Skjelbred'), (2, 'h', 'Now fix the build');
                INSERT INTO observations VALUES (7, 'm', 'Refunded Jorunn Skjelbred', '[`Is learning the hurdy-gurdy`]');
                INSERT INTO sync_outbox VALUES ('{`title`:`Refunded Jorunn Skjelbred`}'), ('{`title`:`Built`}');""");
        Path copies = store(
                "chroma/chroma.sqlite3", DatabaseSamples.chroma("Bo Lind", "u8").replace("'a'", "'obs_7_fact_0'"));

        eraseIn(file, Subject.named("Jorunn Skjelbred"), "Skjelbred", "hurdy");

        assertThat(column(file, "SELECT prompt_text FROM user_prompts UNION ALL SELECT body FROM sync_outbox"))
                .containsExactly("Now fix the build", "{`title`:`Built`}");
        assertThat(column(copies, "SELECT embedding_id FROM embeddings")).containsExactly("c");
    }

    @Test
    void aToolsResultInClaudeMemIsText() throws IOException, SQLException {
        Path file = store("claude-mem.db", """
            CREATE TABLE sdk_sessions (id); CREATE TABLE observations (id); CREATE TABLE pending_messages (id, tool_response);
            INSERT INTO pending_messages VALUES (1, '{`stdout`:`Three oars are missing`,`interrupted`:false}');""");

        assertThat(held(load(file))).containsExactly("active Three oars are missing");
    }

    @Test
    void codexsLogIsNoTableOfMemories() throws IOException, SQLException {
        Path file = store("logs_2.sqlite", """
            CREATE TABLE logs (ts, level, target, thread_id, message);
            INSERT INTO logs VALUES (1, 'INFO', 'core', 't', 'Asked after Gudrun Vinterhage'), (2, 'INFO', 'core', 't', 'Turn ended');""");
        ImportReport report = load(file);
        assertThat(held(report)).containsExactly("superseded Asked after Gudrun Vinterhage", "superseded Turn ended");
        erase(Subject.named("Gudrun Vinterhage"));

        eraseAt(report);

        assertThat(column(file, "SELECT message FROM logs")).containsExactly("Turn ended");
    }

    @Test
    void codexsMarkdownIsNotCleanWhileItsDatabaseKeepsTheText() throws IOException, SQLException {
        Path file = store("memories_1.sqlite", """
                CREATE TABLE stage1_outputs (thread_id, raw_memory, rollout_summary);
                INSERT INTO stage1_outputs VALUES ('t1', 'Reviews go to Malin Ekstrandberg', 'Set up reviews'), ('t2', 'Uses tabs', 'Style');""");
        Path notes = Files.createDirectories(folder.resolve("memories"));
        Files.writeString(notes.resolve("MEMORY.md"), "# Notes\n\n- Reviews go to Malin Ekstrandberg\n- Uses tabs\n");
        ImportReport markdown = load(notes);
        ImportReport database = load(file);
        String erasure = erase(Subject.named("Malin Ekstrandberg"));
        eraseAt(markdown);
        assertThat(plan(markdown).items()).anyMatch(item -> item.place().startsWith("memories_1.sqlite beside it"));
        assertThat(namesNotesAsUnclean(erasure)).isTrue();

        eraseAt(database);

        assertThat(column(file, "SELECT raw_memory FROM stage1_outputs")).containsExactly("Uses tabs");
        assertThat(namesNotesAsUnclean(erasure)).isFalse();
    }

    @Test
    void openClawIsErasedFromInItsCompressedEventsItsArchivesAndItsIndex() throws IOException, SQLException {
        String event =
                "{`type`:`message`,`id`:`%s`,`parentId`:`p`,`message`:{`role`:`user`,`content`:[{`type`:`text`,`text`:`%s`}]}}";
        String theirs = DatabaseSamples.zstd(event.formatted("e1", "Teodor Halvorsrud has shingles"));
        Path file = store("openclaw-agent.sqlite", """
                CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd, navigation_json, CHECK (json_valid(navigation_json) OR length(seq) > 0));
                INSERT INTO transcript_events VALUES ('s', 1, NULL, %s, '{}'), ('s', 2, NULL, %s, '{}');
                CREATE TABLE session_transcript_archives (session_id, encoding, archive_blob, archive_sha256);
                INSERT INTO session_transcript_archives VALUES ('old', 'zstd', %1$s, '');
                CREATE VIRTUAL TABLE session_transcript_fts USING fts5(text, session_id UNINDEXED, message_id UNINDEXED);
                INSERT INTO session_transcript_fts VALUES ('shingles', 's', 'e1');
                CREATE TABLE memory_index_chunks (id, path, hash, text); CREATE TABLE memory_index_sources (path, hash);
                INSERT INTO memory_index_chunks VALUES ('k', 'MEMORY.md', 'h', 'Teodor Halvorsrud has shingles');
                INSERT INTO memory_index_sources VALUES ('MEMORY.md', 'h');
                PRAGMA writable_schema = ON;
                UPDATE sqlite_master SET sql = replace(sql, 'length(', 'octet_length(');""".formatted(
                        theirs,
                        DatabaseSamples.zstd(event.formatted("e2", "When is the ferry?")
                                .replace("`parentId`", "`aside`:`Asked at the quay`,`parentId`"))));

        ImportReport report = eraseIn(file, Subject.named("Teodor Halvorsrud"), "alvorsrud", "shingles");

        sync(report);
        assertThat(held(report)).containsExactly("active When is the ferry?", "superseded Asked at the quay");
    }

    @Test
    void newerSyntaxInAViewOrATriggerHindersNeitherReadingNorErasing() throws IOException, SQLException {
        Path file = store("sessions.db", DatabaseSamples.agentSessions("Wiebke Ostermeyer") + """
                CREATE VIEW joined AS SELECT group_concat(id) FROM items;
                CREATE TRIGGER noted AFTER INSERT ON items BEGIN SELECT group_concat(id) FROM items; END;
                PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '(id)', '(id ORDER BY id)');""");

        eraseIn(file, Subject.named("Wiebke Ostermeyer"), "Ostermeyer");

        assertThat(bytesOf(file))
                .contains("joined AS SELECT group_concat(id ORDER BY id)", "BEGIN SELECT group_concat(id ORDER BY id)");
    }

    @ParameterizedTest
    @CsvSource({"id > 1_000, Yrsa Brantingham", "unhex(id) > 1, Zofia Wielgosz"})
    void anIndexInNewerSyntaxIsReadPastButNeverLeftStale(String condition, String name)
            throws IOException, SQLException {
        Path file = store(
                "sessions.db",
                DatabaseSamples.agentSessions(name) + "CREATE INDEX late ON items (id) WHERE id > 9;"
                        + " PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, 'id > 9', '"
                        + condition + "')");
        String before = bytesOf(file);
        ImportReport report = load(file);
        assertThat(held(report)).hasSize(4);
        erase(Subject.named(name));

        assertThat(plan(report).items()).hasSize(2).allMatch(item -> item.why() == ErasurePlan.Why.ERASURE);
        assertThatThrownBy(() -> eraseAt(report)).hasMessageContaining("indexes needs a newer SQLite");
        assertThat(bytesOf(file)).isEqualTo(before);
    }

    /** The vault has other tests' sources too. */
    private static boolean namesNotesAsUnclean(String erasure) {
        return vault.privacy().certificates().get(erasure).sources().stream()
                .anyMatch(source -> source.name().endsWith("memories") && !source.cleaned());
    }

    private Path store(String name, String script) throws IOException, SQLException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        sql(file, script);
        return file;
    }

    /** Afterwards none of the words may be in any file of the folder. */
    private ImportReport eraseIn(Path file, Subject subject, String... words) throws IOException {
        ImportReport report = load(file);
        erase(subject);
        assertThat(eraseAt(report)).singleElement().matches(ErasurePlan.Result::verified, "verified");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path each : files.filter(Files::isRegularFile).toList()) {
                assertThat(Stream.of(words).filter(bytesOf(each)::contains))
                        .as("in %s", each)
                        .isEmpty();
            }
        }
        return report;
    }
}
