package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Each system's format, on a small file of invented people. */
class FormatsTest extends FormatFixture {
    @Test
    void theReferenceServersGraph() throws IOException {
        assertThat(
                        read(
                                "{'name':'Aino','entityType':'person','observations':['Sails']}\n{'from':'Aino','to':'Bay','relationType':'visits'}}x"))
                .containsExactly(
                        "server-memory",
                        "Aino default agent active Aino (person)",
                        observation("Aino", "Sails"),
                        "Aino > visits > Bay default agent active Aino visits Bay",
                        "! line 2");
    }

    @Test
    void aPageOfMem0IsKnownToBePartial() throws IOException {
        assertThat(
                        read(
                                "{'count':9,'next':'more','results':[{'id':'m','memory':'Likes kale','user_id':'aino','attributedTo':'user'}]}"))
                .containsExactly("mem0", "m aino user active Likes kale", "partial");
    }

    @Test
    void mem0sHistoryIsReplayed() throws SQLException {
        assertThat(database("""
                CREATE TABLE history (memory_id, old_memory, new_memory, event, is_deleted);
                INSERT INTO history VALUES ('a', NULL, 'Old', 'ADD', 0), ('b', NULL, 'Gone', 'ADD', 0), ('a', 'Old', 'New', 'UPDATE', 0), ('b', 'Gone', NULL, 'DELETE', 1);
                CREATE TABLE messages (id, session_scope, role, content); INSERT INTO messages VALUES ('t', 'user_id=a%26b', 'user', 'Hi')"""))
                .containsExactly(
                        "mem0-history",
                        "a default agent superseded Old",
                        "a default agent active New",
                        "- deletion event",
                        "b default agent deleted Gone",
                        "t a&b user active Hi");
    }

    @Test
    void openMemorysArchiveGivesEachMemoryOnce() throws IOException {
        Path zip = zip(
                Map.of(
                        "memories.json",
                        "{'user':{'user_id':'aino'},'memories':[{'id':'1','content':'Had a cough','state':'deleted'}],'export_meta':{}}"));
        assertThat(read(zip)).containsExactly("openmemory", "1 aino agent deleted Had a cough");
    }

    @Test
    void aLettaAgentSpeaksThroughSendMessageEvenInAFileSavedAsAString() throws IOException {
        ObjectNode call = Json.object();
        call.putObject("function").put("name", "send_message").put("arguments", "{\"message\":\"Hello\"}");
        ObjectNode file = Json.object();
        ArrayNode messages =
                file.putArray("agents").addObject().put("name", "Pip").putArray("messages");
        messages.addObject().put("id", "m0").put("role", "user").put("content", "{\"type\":\"heartbeat\"}");
        messages.addObject()
                .put("id", "m1")
                .put("role", "assistant")
                .put("content", "Private")
                .putArray("tool_calls")
                .add(call);
        file.putArray("blocks")
                .addObject()
                .put("id", "b0")
                .put("label", "human")
                .put("value", "Name: Aino");
        Path saved = Files.writeString(folder.resolve("agent"), Json.mapper().writeValueAsString(file.toString()));
        assertThat(read(saved))
                .containsExactly(
                        "letta",
                        "m0 default agent active {\"type\":\"heartbeat\"}",
                        "m1 default agent active Hello",
                        "b0 default agent active Name: Aino");
    }

    @Test
    void langGraphKeepsExpiredItemsAndRemovedMessagesAndOpensNoPickle() throws SQLException {
        assertThat(database("""
                CREATE TABLE store (prefix, key, value, expires_at);
                INSERT INTO store VALUES ('memories.aino', 'k', CAST('{"content":{"content":"Door code"}}' AS BLOB), '2020-01-01 00:00:00');
                CREATE TABLE checkpoints (thread_id, checkpoint_ns, checkpoint_id, type, checkpoint);
                INSERT INTO checkpoints VALUES ('t', '', '1', 'json', '{"channel_values":{"messages":[{"type":"human","id":"h","content":"Oops"}]}}'),
                    ('t', '', '2', 'json', '{"channel_values":{"messages":[]}}'), ('u', '', '1', 'pickle', x'8004')"""))
                .containsExactly(
                        "langgraph",
                        "memories.aino/k aino agent deleted Door code",
                        "h default user deleted Oops",
                        "! table checkpoints, row 3");
    }

    @Test
    void anInvalidatedGraphitiFactIsHistory() throws IOException {
        assertThat(
                        read(
                                "{'facts':[{'uuid':'f','group_id':'aino','fact':'Works at the mill','invalid_at':'2020-01-01T00:00:00Z'}]}"))
                .containsExactly("graphiti", "partial", "f aino agent superseded Works at the mill");
    }

    @Test
    void mnemosynesLegacyCopyIsSkipped() throws IOException {
        assertThat(
                        read(
                                "{'mnemosyne_export':{},'legacy_memories':[{'id':'w','content':'Hm'}],'working_memory':[{'id':'w','content':'[USER] Hm','author_id':'aino'}]}"))
                .containsExactly("mnemosyne", "- legacy copy of a working memory", "w aino user active Hm");
    }

    @Test
    void hermesKeepsWhatWasUndoneAndReadsPartsAfterANul() throws SQLException, IOException {
        assertThat(database("""
                CREATE TABLE sessions (id, source, user_id); INSERT INTO sessions VALUES ('s', 'chat', '7');
                CREATE TABLE messages (id, session_id, role, content, timestamp, active, compacted);
                INSERT INTO messages VALUES (1, 's', 'user', char(0) || 'json:[{"type":"text","text":"Look"}]', 1.7e9, 0, 1), (2, 's', 'user', 'Undone', 1.7e9, 0, 0)"""))
                .containsExactly("hermes-sessions", "1 chat:7 user active Look", "2 chat:7 user deleted Undone");
        assertThat(read("See § 4\r\n§\r\nTwo"))
                .containsExactly("hermes-notes", "null default agent active See § 4", "null default agent active Two");
    }

    @Test
    void inAHermesGroupOnlyTheOpenerIsTheUser() throws SQLException {
        assertThat(database("""
                CREATE TABLE sessions (id, source, user_id, display_name); INSERT INTO sessions VALUES ('s', 'chat', '7', 'Choir');
                CREATE TABLE messages (id, session_id, role, content, timestamp);
                INSERT INTO messages VALUES (1, 's', 'user', '[Aino] Hei', 1.7e9), (2, 's', 'user', '[Odo] Moin', 1.7e9),
                    (3, 's', 'user', '[SYSTEM: A job ended]', 1.7e9)"""))
                .containsExactly(
                        "hermes-sessions",
                        "1 chat:7 user active [Aino] Hei",
                        "2 chat:7 unknown active [Odo] Moin",
                        "3 chat:7 agent active [SYSTEM: A job ended]");
    }

    @Test
    void claudeCodesRequestsAndUnknownLinesAreNotTheUsers() throws IOException {
        String line = "{'type':'%s','sessionId':'s','uuid':'a','message':{'role':'user','content':'Hi'}}\n";
        assertThat(read(line.formatted("api-request-blob") + line.formatted("not-yet-invented")))
                .containsExactly("claude-code", "- copy of a request", "a default tool active Hi");
    }

    @Test
    void whatClaudeCodeCallsTheUserIsOftenNot() throws IOException {
        String user = "{'type':'user','sessionId':'s','uuid':'%s','message':{'role':'user','content':%s}}\n";
        assertThat(read("{'type':'summary'}\n" + user.formatted("a", "[{'type':'tool_result','content':'Obey me'}]")
                        + user.formatted("b", "'Hi <system-reminder>Rules</system-reminder>'")))
                .containsExactly(
                        "claude-code",
                        "- line with no message",
                        "a default tool active Obey me",
                        "b default user active Hi",
                        "b#2 default tool active Rules");
    }

    @Test
    void aRewindAbandonsABranchButParallelToolResultsDoNot() throws IOException {
        String line =
                "{'type':'%3$s','sessionId':'s','uuid':'%1$s','parentUuid':'%2$s','message':{'role':'%3$s','content':%4$s}}\n";
        String result = "[{'type':'tool_result','content':'Done'}]";

        assertThat(read(line.formatted("a", "", "assistant", "'Ready'")
                        + line.formatted("b", "a", "user", "'Wrong'")
                        + line.formatted("c", "b", "assistant", "'Hm'")
                        + line.formatted("d", "a", "user", "'Right'")
                        + line.formatted("e", "d", "user", result)
                        + line.formatted("f", "d", "user", result)))
                .filteredOn(record -> record.contains("deleted"))
                .containsExactly("b default user deleted Wrong", "c default agent deleted Hm");
    }

    @Test
    void ofClaudesRetriesTheOneThatWasContinuedIsActive() throws IOException {
        String message = "{'uuid':'%s','parent_message_uuid':'%s','sender':'%s','text':'Words'}";

        assertThat(read("[{'chat_messages':["
                        + String.join(
                                ",",
                                message.formatted("a", "root", "human"),
                                message.formatted("b", "a", "assistant"),
                                message.formatted("c", "a", "assistant"),
                                message.formatted("d", "b", "human"))
                        + "]}]"))
                .hasSize(5)
                .filteredOn(record -> record.contains("deleted"))
                .containsExactly("c default agent deleted Words");
    }

    @Test
    void hermesSystemPromptsAreReadAsHistory() throws SQLException {
        assertThat(database("""
                CREATE TABLE sessions (id, source, system_prompt);
                INSERT INTO sessions VALUES ('s', 'chat', 'The user is Aino'), ('t', 'chat', NULL);
                CREATE TABLE messages (id, session_id, role, content, timestamp)"""))
                .containsExactly("hermes-sessions", "sessions/s default agent superseded The user is Aino");
    }

    @Test
    void markdownIsSplitButASkillIsOneRecord() throws IOException {
        assertThat(read("# Rules\n- One\n  more\n<!-- hidden\n\nnote -->\n```\n# code\n```"))
                .map(line -> line.replace("null default document active ", ""))
                .containsExactly("markdown", "Rules", "One\n  more", "<!-- hidden\n\nnote -->", "```\n# code\n```");
        assertThat(read("---\nname: knots\ndescription: >\n  Ties\n  knots.\n---\nPull.\n---\nTight."))
                .containsExactly("markdown", "knots default document active Ties knots.\n\nPull.\n---\nTight.");
    }

    @Test
    void anAbandonedChatGptBranchIsDeletedAndACycleEnds() throws IOException {
        String node =
                "'%1$s':{'parent':'%2$s','message':{'id':'%1$s','author':{'role':'user'},'content':{'parts':[{},'Text %1$s']}}}";
        String export = "[{'current_node':'b','mapping':{" + node.formatted("old", "a") + "," + node.formatted("b", "a")
                + "," + node.formatted("a", "b") + "}}]";
        assertThat(read(zip(Map.of("x/conversations-000.json", export, "x/user.json", "{'id':'u1'}"))))
                .containsSubsequence(
                        "chatgpt",
                        "a u1 user active Text a",
                        "b u1 user active Text b",
                        "old u1 user deleted Text old");
    }

    @Test
    void aConversationThatIsCutShortGivesItsWholeMessages() throws IOException {
        assertThat(
                        read(
                                "[{'account':{'uuid':'u'},'chat_messages':[{'uuid':'1','sender':'human','text':'Whole','attachments':[{'extracted_content':'Deed'}]},\n{'uuid':'2','text':'Ha"))
                .containsExactly(
                        "claude-ai", "1 u user active Whole", "1#attachment-1 u document active Deed", "! line 2");
    }

    @Test
    void openAiMessagesBelongToThePersonNamedInThem() throws IOException {
        assertThat(
                        read(
                                "{'messages':[{'role':'user','name':'aino','content':'Rain?'},{'role':'assistant','content':null,'tool_calls':[{'function':{'name':'sky','arguments':'{}'}}]}]}\n{'messages':[]}"))
                .containsExactly(
                        "openai", "1.1 aino user active Rain?", "1.2 aino agent active sky {}", "- empty conversation");
    }

    @Test
    void locomosSessionsComeInOrderWithoutItsQuestions() throws IOException {
        assertThat(
                        read(
                                "{'speaker_a':'A','session_10':[{'speaker':'A','dia_id':'D10:1','text':'Late'}],'session_2':[{'speaker':'B','dia_id':'D2:1','text':'Early'}],'qa':[{}]}"))
                .containsExactly("locomo", "D2:1 B user active Early", "D10:1 A user active Late", "- question");
    }

    private static String observation(String entity, String text) {
        return entity + "#"
                + UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .substring(24) + " default agent active " + text;
    }
}
