package dev.memwarden.app.cli.privacy;

import dev.memwarden.readers.Pickles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A small source in one format, with a record for each person. A backtick stands for a double quote, and a database is
 * given as its SQL.
 *
 * @param frame the file, with ROWS where the records go
 * @param row a record, with $ID, $USER and $TEXT
 */
record SourceTemplate(String format, String file, String frame, String row, String separator) {
    /** What one person's record holds. */
    record Row(String id, String user, String text) {}

    static final List<SourceTemplate> ALL = List.of(
            database(
                    "mem0-store",
                    "vector_store.db",
                    "CREATE TABLE vectors (id TEXT PRIMARY KEY, vector, payload)",
                    "INSERT INTO vectors VALUES ('$ID', x'00', '{`data`:`$TEXT`,`userId`:`$USER`}')"),
            database(
                    "mem0-qdrant",
                    "collection/mem0/storage.sqlite",
                    "CREATE TABLE points (id TEXT PRIMARY KEY, point BLOB)",
                    "INSERT INTO points VALUES ('$ID', x'$PICKLE')"),
            database(
                    "mem0-history",
                    "history.db",
                    "CREATE TABLE history (memory_id, old_memory, new_memory, event)",
                    "INSERT INTO history VALUES ('$ID', NULL, '$TEXT', 'ADD')"),
            database(
                    "hermes-sessions",
                    "state.db",
                    "CREATE TABLE sessions (id, source, user_id, system_prompt);"
                            + " CREATE TABLE messages (id, session_id, role, content, timestamp)",
                    "INSERT INTO sessions VALUES ('s$ID', 'chat', '$USER', 'Be kind. $TEXT');"
                            + " INSERT INTO messages VALUES ('$ID', 's$ID', 'user', '$TEXT', 1.7e9)"),
            database(
                    "langgraph",
                    "graph.sqlite",
                    "CREATE TABLE store (prefix, key, value, expires_at);"
                            + " CREATE TABLE checkpoints (thread_id, checkpoint_ns, checkpoint_id, type, checkpoint)",
                    "INSERT INTO store VALUES ('memories.$USER', '$ID', CAST('{`content`:`$TEXT`}' AS BLOB), NULL);"
                            + " INSERT INTO checkpoints VALUES ('t$ID', '', '1', 'json', '{`channel_values`:{`draft`:"
                            + "{`note`:`$TEXT`},`messages`:[{`type`:`human`,`id`:`$ID`,`content`:`$TEXT`}]}}')"),
            database(
                    "qdrant",
                    "collection/notes/storage.sqlite",
                    "CREATE TABLE points (id TEXT PRIMARY KEY, point BLOB)",
                    "INSERT INTO points VALUES ('$ID', x'$DOCUMENT')"),
            database(
                    "chroma",
                    "chroma.sqlite3",
                    "CREATE TABLE embeddings (id INTEGER PRIMARY KEY, segment_id, embedding_id);"
                            + " CREATE TABLE embedding_metadata (id, key, string_value);"
                            + " CREATE TABLE embeddings_queue (seq_id INTEGER PRIMARY KEY, created_at, operation, topic, id,"
                            + " vector, encoding, metadata)",
                    "INSERT INTO embeddings VALUES (NULL, 's', '$ID'); INSERT INTO embedding_metadata"
                            + " SELECT max(id), 'chroma:document', '$TEXT' FROM embeddings;"
                            + " INSERT INTO embeddings_queue VALUES (NULL, NULL, 0, 't', '$ID', NULL, NULL,"
                            + " '{`chroma:document`:`$TEXT`}')"),
            database(
                    "mem0-chroma",
                    "chroma.sqlite3",
                    "CREATE TABLE embeddings (id, segment_id, embedding_id); CREATE TABLE embedding_metadata (id, key, string_value)",
                    "INSERT INTO embeddings SELECT count(*), 's', '$ID' FROM embeddings; INSERT INTO embedding_metadata"
                            + " SELECT (SELECT max(id) FROM embeddings), * FROM"
                            + " (VALUES ('data', '$TEXT'), ('hash', '0'), ('user_id', '$USER'))"),
            database(
                    "open-webui",
                    "webui.db",
                    "CREATE TABLE chat (id, user_id, title, chat)",
                    "INSERT INTO chat VALUES ('c$ID', '$USER', 'Chat',"
                            + " '{`messages`:[{`id`:`$ID`,`role`:`user`,`content`:`$TEXT`}]}')"),
            database(
                    "agents-sdk",
                    "sessions.db",
                    "CREATE TABLE agent_messages (id, session_id, message_data)",
                    "INSERT INTO agent_messages VALUES ('$ID', 's', '{`role`:`user`,`content`:`$TEXT`}')"),
            database(
                    "claude-mem",
                    "claude-mem.db",
                    "CREATE TABLE observations (id, narrative); CREATE TABLE sdk_sessions (id, user_prompt)",
                    "INSERT INTO observations VALUES ('$ID', '$TEXT'); INSERT INTO sdk_sessions VALUES ('$ID', '$TEXT')"),
            database(
                    "codex-state",
                    "memories_1.sqlite",
                    "CREATE TABLE stage1_outputs (thread_id, raw_memory)",
                    "INSERT INTO stage1_outputs VALUES ('$ID', '$TEXT')"),
            database(
                    "openclaw-database",
                    "openclaw-agent.sqlite",
                    "CREATE TABLE transcript_events (session_id, seq, event_json);"
                            + " CREATE TABLE memory_index_chunks (id, path, text)",
                    "INSERT INTO transcript_events VALUES ('s', 1, '{`type`:`message`,`id`:`$ID`,"
                            + "`message`:{`role`:`user`,`content`:`$TEXT`}}');"
                            + " INSERT INTO memory_index_chunks VALUES ('$ID', 'MEMORY.md', '$TEXT')"),
            json(
                    "mnemosyne",
                    "{`mnemosyne_export`:{},`working_memory`:[ROWS]}",
                    "{`id`:`$ID`,`content`:`[USER] $TEXT`,`author_id`:`$USER`}"),
            json(
                    "letta",
                    "{`agents`:[{`name`:`Pip`,`messages`:[ROWS]}],`blocks`:[]}",
                    "{`id`:`$ID`,`role`:`user`,`content`:`$TEXT`}"),
            json(
                    "chatgpt",
                    "[ROWS]",
                    "{`title`:`$TEXT`,`current_node`:`$ID`,`mapping`:{`$ID`:{`message`:"
                            + "{`id`:`$ID`,`author`:{`role`:`user`},`content`:{`parts`:[`$TEXT`]}}}}}"),
            json(
                    "claude-ai",
                    "[ROWS]",
                    "{`account`:{`uuid`:`$USER`},`chat_messages`:[{`uuid`:`$ID`,`sender`:`human`,`text`:`$TEXT`}]}"),
            json(
                    "openmemory",
                    "{`user`:{`user_id`:`desk`},`memories`:[ROWS],`export_meta`:{}}",
                    "{`id`:`$ID`,`content`:`$TEXT`,`state`:`active`}"),
            new SourceTemplate(
                    "graphiti",
                    "graphiti.json",
                    "{`facts`:[ROWS]}",
                    "{`uuid`:`$ID`,`group_id`:`$USER`,`fact`:`$TEXT`}",
                    ","),
            json("locomo", "{`speaker_a`:`A`,`session_1`:[ROWS]}", "{`speaker`:`$USER`,`dia_id`:`$ID`,`text`:`$TEXT`}"),
            json("mem0", "{`results`:[ROWS]}", "{`id`:`$ID`,`memory`:`$TEXT`,`user_id`:`$USER`}"),
            lines(
                    "server-memory",
                    "memory.jsonl",
                    "{`type`:`entity`,`name`:`Ward $ID`,`entityType`:`ward`,`observations`:[`$TEXT`]}"),
            lines(
                    "claude-code",
                    "session.jsonl",
                    "{`type`:`user`,`sessionId`:`s`,`uuid`:`$ID`,`message`:{`role`:`user`,`content`:`$TEXT`}}"),
            lines("claude-code-history", "history.jsonl", "{`display`:`$TEXT`,`pastedContents`:{},`timestamp`:1.7e12}"),
            lines(
                    "codex-rollout",
                    "rollout.jsonl",
                    "{`type`:`response_item`,`payload`:{`type`:`message`,`role`:`user`,`content`:[{`text`:`$TEXT`}]}}\n"
                            + "{`type`:`event_msg`,`payload`:{`type`:`user_message`,`message`:`$TEXT`}}"),
            lines("codex-history", "history.jsonl", "{`session_id`:`s`,`ts`:1700000000,`text`:`$TEXT`}"),
            json(
                    "gemini-chat",
                    "{`sessionId`:`s`,`projectHash`:`p`,`messages`:[ROWS]}",
                    "{`id`:`$ID`,`type`:`user`,`content`:`$TEXT`}"),
            json("gemini-prompts", "[ROWS]", "{`sessionId`:`s`,`messageId`:0,`type`:`user`,`message`:`$TEXT`}"),
            lines(
                    "openclaw-session",
                    "session.jsonl",
                    "{`type`:`message`,`id`:`$ID`,`parentId`:null,`message`:{`role`:`user`,`content`:`$TEXT`}}"),
            new SourceTemplate("side-file", "tool-results/$ID.txt", "ROWS\n", "$TEXT", "\n"),
            lines("openai", "chats.jsonl", "{`messages`:[{`role`:`user`,`name`:`$USER`,`content`:`$TEXT`}]}"),
            lines(
                    "plain",
                    "turns.jsonl",
                    "{`id`:`$ID`,`user_id`:`$USER`,`role`:`user`,`content`:`Noted.`,`topic`:`$TEXT`}"),
            new SourceTemplate("table", "crm.csv", "ticket;customer;remark\nROWS\n", "$ID;$USER;$TEXT", "\n"),
            new SourceTemplate("hermes-notes", "USER.md", "Keep answers short\n§\nROWS\n", "$TEXT", "\n§\n"),
            new SourceTemplate("markdown", "CLAUDE.md", "# Team\n\nROWS\n", "- $TEXT", "\n"));

    private static SourceTemplate database(String format, String file, String tables, String row) {
        return new SourceTemplate(format, file, tables + "; ROWS", row, "; ");
    }

    private static SourceTemplate json(String format, String frame, String row) {
        return new SourceTemplate(format, "export.json", frame, row, ",\n");
    }

    private static SourceTemplate lines(String format, String file, String row) {
        return new SourceTemplate(format, file, "ROWS\n", row, "\n");
    }

    /** Writes it afresh into the folder. A name with $ID in it makes a file of each row. */
    void write(Path folder, List<Row> rows) throws IOException, SQLException {
        if (file.contains("$ID")) {
            for (Row one : rows) {
                new SourceTemplate(format, file.replace("$ID", one.id()), frame, row, separator)
                        .write(folder, List.of(one));
            }
            return;
        }
        String text = frame.replace("ROWS", rows.stream().map(this::filled).collect(Collectors.joining(separator)))
                .replace('`', '"');
        Path path = folder.resolve(file);
        Files.createDirectories(path.getParent());
        Files.deleteIfExists(path);
        if (frame.startsWith("CREATE")) {
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + path);
                    Statement statement = connection.createStatement()) {
                statement.executeUpdate(text);
            }
        } else {
            Files.writeString(path, text);
        }
    }

    private String filled(Row one) {
        byte[] pickle = Pickles.point(one.id(), Map.of("data", one.text(), "user_id", one.user()));
        byte[] document = Pickles.point(one.id(), Map.of("page_content", one.text(), "user_id", one.user()));
        return row.replace("$ID", one.id())
                .replace("$DOCUMENT", HexFormat.of().formatHex(document))
                .replace("$USER", one.user())
                .replace("$TEXT", one.text())
                .replace("$PICKLE", HexFormat.of().formatHex(pickle));
    }
}
