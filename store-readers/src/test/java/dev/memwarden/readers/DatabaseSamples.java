package dev.memwarden.readers;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Small stores as SQL, with the given person and one other. A backtick stands for a double quote. */
final class DatabaseSamples {
    private DatabaseSamples() {}

    static String chroma(String name, String user) {
        return """
                CREATE TABLE collections (id TEXT, name TEXT); INSERT INTO collections VALUES ('k', 'notes');
                CREATE TABLE segments (id TEXT, scope TEXT, collection TEXT);
                INSERT INTO segments VALUES ('m', 'METADATA', 'k'), ('v', 'VECTOR', 'k');
                CREATE TABLE max_seq_id (segment_id TEXT, seq_id); INSERT INTO max_seq_id VALUES ('m', x'0000000000000005');
                CREATE TABLE embeddings (id INTEGER PRIMARY KEY, segment_id TEXT, embedding_id TEXT);
                INSERT INTO embeddings VALUES (1, 'm', 'a'), (2, 'm', 'c');
                CREATE TABLE embedding_metadata (id INTEGER, key TEXT, string_value TEXT);
                INSERT INTO embedding_metadata VALUES (1, 'chroma:document', 'Is learning the hurdy-gurdy'), (1, 'user_id', '$USER'),
                  (2, 'chroma:document', 'Rows on the lake at dawn'), (2, 'user_id', 'u9');
                CREATE VIRTUAL TABLE embedding_fulltext_search USING fts5(string_value, tokenize='trigram');
                INSERT INTO embedding_fulltext_search (rowid, string_value) SELECT id, string_value FROM embedding_metadata WHERE key != 'user_id';
                CREATE TABLE embeddings_queue (seq_id INTEGER PRIMARY KEY, created_at, operation, topic, id, vector, encoding, metadata);
                INSERT INTO embeddings_queue (operation, topic, id, vector, metadata) VALUES
                  (0, 'p://d/d/k', 'a', x'01', '{`chroma:document`:`Is learning the hurdy-gurdy`,`user_id`:`$USER`}'),
                  (0, 'p://d/d/k', 'b', x'02', '{`chroma:document`:`Owes the farrier money`,`user_id`:`$USER`}'),
                  (3, 'p://d/d/k', 'b', NULL, NULL),
                  (0, 'p://d/d/k', 'c', x'03', '{`chroma:document`:`Shares a boat with $NAME`,`user_id`:`u9`}'),
                  (1, 'p://d/d/k', 'c', x'04', '{`chroma:document`:`Rows on the lake at dawn`}');
                """.replace("$NAME", name).replace("$USER", user);
    }

    static String openWebUi(String name, String user) {
        return """
                CREATE TABLE user (id, name, email, role);
                INSERT INTO user VALUES ('$USER', '$NAME', '$USER@post.example', 'user'), ('u9', 'Bo Lind', 'bo@post.example', 'admin');
                CREATE TABLE auth (id, email, password); INSERT INTO auth SELECT id, email, 'hash' FROM user;
                CREATE TABLE chat (id, user_id, title, chat, created_at);
                INSERT INTO chat VALUES ('c1', '$USER', 'Knee trouble',
                  '{`messages`:[{`id`:`m1`,`role`:`user`,`content`:`My knee clicks on stairs`}]}', 1700000000),
                  ('c2', 'u9', 'Card', '{`history`:{`currentId`:`m4`,`messages`:{
                    `m2`:{`id`:`m2`,`parentId`:null,`role`:`user`,`content`:`Draft a card for $NAME`},
                    `m3`:{`id`:`m3`,`parentId`:null,`role`:`user`,`content`:`Draft a card for the choir`},
                    `m4`:{`id`:`m4`,`parentId`:`m3`,`role`:`assistant`,`content`:`Dear singers, thank you`,
                      `sources`:[{`document`:[`Roster: $NAME sings alto`]}]}}}}', 1700000000);
                CREATE TABLE shared_chat AS SELECT 's' || id AS id, id AS chat_id, user_id, title, chat FROM chat;
                CREATE TABLE chat_message (id, chat_id, role, content);
                INSERT INTO chat_message VALUES ('c2-m2', 'c2', 'user', '`Draft a card for $NAME`');
                CREATE TABLE memory (id, user_id, content); INSERT INTO memory VALUES ('a', '$USER', 'Is learning the hurdy-gurdy');
                CREATE TABLE note (id, user_id, title, data, created_at);
                INSERT INTO note VALUES ('n1', '$USER', 'List', '{`content`:{`md`:`Buy rosin and strings`}}', 1700000000000000000);
                CREATE TABLE file (id, user_id, filename, data);
                INSERT INTO file VALUES ('f1', '$USER', 'scan.txt', '{`content`:`Scan of the left kneecap`}');
                """.replace("$NAME", name).replace("$USER", user);
    }

    static String agentSessions(String name) {
        return """
                CREATE TABLE items (id INTEGER PRIMARY KEY, session_id, message_data, created_at);
                INSERT INTO items (session_id, message_data) VALUES ('s', '{`role`:`user`,`content`:`When is the ferry?`}'),
                  ('s', '{`type`:`function_call`,`call_id`:`c`,`name`:`find`,`arguments`:`{\\`who\\`: \\`$NAME\\`}`}'),
                  ('s', '{`type`:`function_call_output`,`call_id`:`c`,`output`:`$NAME has a bad knee`}'),
                  ('s', '{`type`:`message`,`role`:`assistant`,`content`:[{`type`:`output_text`,`text`:`At noon.`}]}');
                """.replace("$NAME", name);
    }

    static String zstd(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(bytes)) {
            out.write(text.replace('`', '"').getBytes(StandardCharsets.UTF_8));
        }
        return "x'" + HexFormat.of().formatHex(bytes.toByteArray()) + "'";
    }
}
