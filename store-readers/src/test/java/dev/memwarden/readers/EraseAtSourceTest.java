package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.sources.DutyMatcher;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.SourceInfo;
import dev.memwarden.engine.sources.SourceStanding;
import dev.memwarden.engine.sources.SourceStanding.State;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

class EraseAtSourceTest extends SourceFixture {
    private static final String CHECKPOINTS = """
            CREATE TABLE checkpoints (thread_id, checkpoint_ns, checkpoint_id, type, checkpoint, metadata);
            CREATE TABLE writes (thread_id, checkpoint_ns, checkpoint_id, type, value);""";

    @Test
    void anEntityGoesWithItsObservationsAndRelationsAndOtherLinesStayAsTheyAre() throws IOException {
        String kept =
                "{'type': 'entity', 'name': 'Mill', 'entityType': 'place', 'observations': ['Grinds rye'], 'extra': 1}";
        Path file = write(
                "graph.jsonl",
                "{'type':'entity','name':'Runa','entityType':'person','observations':['Plays oboe']}",
                kept,
                "{'type':'entity','name':'Per','entityType':'person','observations':['Knows Runa well','Rides a tandem']}",
                "{'type':'relation','from':'Runa','to':'Mill','relationType':'visits'}");
        ImportReport report = load(file);
        String erasure = erase(
                report,
                memory -> memory.text().equals("Runa (person)") || memory.text().startsWith("Knows"));
        assertThat(state(erasure)).isEqualTo(State.PENDING);
        assertThat(plan(report).items()).hasSize(4);
        assertThat(bytesOf(file)).contains("Runa");

        assertThat(vault.sources().erase(plan(report), false).verified()).isTrue();
        assertThat(bytesOf(file))
                .startsWith(kept.replace('\'', '"'))
                .contains("tandem")
                .doesNotContain("Runa", "oboe");
        assertThat(state(erasure)).isEqualTo(State.CLEANED);
    }

    @Test
    void markdownKeepsItsEncodingAndLineEnds() throws IOException {
        Path file = folder.resolve("AGENTS.md");
        Files.writeString(
                file, "# Café\r\n\r\n- Ask Ylva first\r\n  about dates\r\n- Sweep daily\r\n", StandardCharsets.UTF_16);
        ImportReport report = load(file);
        erase(report, memory -> memory.text().contains("Ylva"));
        assertThat(vault.sources().erase(plan(report), false).verified()).isTrue();
        assertThat(file).hasBinaryContent("# Café\r\n\r\n- Sweep daily\r\n".getBytes(StandardCharsets.UTF_16));
    }

    @Test
    void aRecordThatChangedSinceThePreviewIsRefusedAndNothingGoes() throws IOException {
        Path file = write("USER.md", "Call Toivo on Monday", "§", "Toivo likes figs", "§", "Water the ferns");
        ImportReport report = load(file);
        String erasure = erase(report, memory -> memory.text().contains("Toivo"));
        ErasurePlan shown = plan(report);
        write("USER.md", "Call Toivo on Friday", "§", "Toivo likes figs", "§", "Water the ferns");
        assertThatThrownBy(() -> vault.sources().erase(shown, false)).hasMessage(DutyMatcher.CHANGED);
        assertThat(plan(report).refusal()).isEqualTo(DutyMatcher.CHANGED);
        assertThat(bytesOf(file)).contains("Friday", "figs");
        assertThat(state(erasure)).isEqualTo(State.PENDING);
    }

    @Test
    void mem0sHistoryAndEntityRowsGoTooAndLeaveNothingInTheFiles() throws IOException, SQLException {
        Path store = folder.resolve("vector_store.db");
        String vectors =
                "CREATE TABLE vectors (id TEXT PRIMARY KEY, vector BLOB, payload TEXT); INSERT INTO vectors VALUES ";
        sql(
                store,
                vectors
                        + "('m1', x'00', '{`data`:`Lives in Quarnby`,`user_id`:`u1`}'), ('m2', x'00', '{`data`:`Knits socks`,`user_id`:`u2`}')");
        sql(
                folder.resolve("vector_store_entities.db"),
                vectors + "('e1', x'00', '{`data`:`Quarnby`,`linkedMemoryIds`:[`m1`]}')");
        sql(folder.resolve("memory.db"), """
                CREATE TABLE memory_history (id, memory_id, previous_value, new_value, action);
                INSERT INTO memory_history VALUES (1, 'm1', NULL, 'Leaves Quarnby soon', 'ADD'), (2, 'm2', NULL, 'Knits socks', 'ADD')""");
        ImportReport report = load(store);
        erase(report, memory -> memory.scope().user().equals("u1"));
        assertThat(plan(report).companions()).containsExactly("vector_store_entities.db", "memory.db");
        assertThat(vault.sources().erase(plan(report), false).verified()).isTrue();
        for (String name : List.of("vector_store.db", "vector_store_entities.db", "memory.db")) {
            assertThat(bytesOf(folder.resolve(name))).doesNotContain("Quarnby");
        }
        assertThat(bytesOf(folder.resolve("memory.db"))).contains("Knits socks");
    }

    @Test
    void aFolderOfMem0FilesIsCleanedInOneGoThoughTheyShareTheirRecords() throws SQLException {
        sql(
                folder.resolve("vector_store.db"),
                "CREATE TABLE vectors (id, vector, payload); INSERT INTO vectors VALUES ('m9', NULL, '{`data`:`Owns a tuba`,`user_id`:`u9`}')");
        sql(
                folder.resolve("memory.db"),
                "CREATE TABLE memory_history (memory_id, new_value, action); INSERT INTO memory_history VALUES ('m9', 'Owns a tuba', 'ADD')");
        ImportReport report = load(folder);
        String erasure = erase(report, memory -> memory.scope().user().equals("u9"));
        assertThat(vault.sources().planErasure(report.source(), Progress.NONE))
                .hasSize(2)
                .allMatch(plan -> vault.sources().erase(plan, false).verified());
        assertThat(TestVaults.services(vault).imports().sourceDuties().standing(erasure))
                .extracting(SourceStanding::state)
                .containsExactly(State.CLEANED, State.CLEANED);
    }

    @Test
    void aRowThatChangedSinceItWasReadIsRefused() throws IOException, SQLException {
        Path file = folder.resolve("store.sqlite");
        sql(
                file,
                "CREATE TABLE store (prefix, key, value); INSERT INTO store VALUES ('memories.oda', 'a', '{`text`:`Old words`}'), ('memories.oda', 'b', '{`text`:`Same words`}')");
        ImportReport report = load(file);
        erase(report, memory -> true);
        ErasurePlan shown = plan(report);
        sql(file, "UPDATE store SET value = '{`text`:`New words`}' WHERE key = 'a'");
        assertThatThrownBy(() -> vault.sources().erase(shown, false)).hasMessage(DutyMatcher.CHANGED);
        assertThat(bytesOf(file)).contains("Same words");
    }

    @Test
    void aMessageGoesFromEveryCheckpointWhateverItsEncoding() throws IOException, SQLException {
        Path file = folder.resolve("checkpoints.sqlite");
        String secret = "{`lc`:1,`id`:[`HumanMessage`],`kwargs`:{`id`:`j1`,`content`:`Pin is zebrawood`}}";
        String other = "{`lc`:1,`id`:[`AIMessage`],`kwargs`:{`id`:`j2`,`content`:`Noted in JSON`}}";
        sql(
                file,
                CHECKPOINTS + "INSERT INTO checkpoints VALUES ('js', '', '1', 'json', '{`channel_values`:{`messages`:["
                        + secret + "," + other + "]}}', '{}'),"
                        + " ('py', '', '1', 'msgpack', x'" + packed("Pin is zebrawood", "Noted in Python")
                        + "', '{`writes`:`Pin is zebrawood`}');"
                        + "INSERT INTO writes VALUES ('js', '', '1', 'json', '[" + secret + "]')");
        ImportReport report = load(file);
        assertThat(held(report)).hasSize(4);
        erase(report, memory -> memory.text().contains("zebrawood"));
        assertThat(vault.sources().erase(plan(report), false).verified()).isTrue();
        assertThat(bytesOf(file)).doesNotContain("zebrawood");
        assertThat(sync(report).counts().duplicates()).isEqualTo(2);
    }

    @Test
    void aFileThatIsNamedAfterTheSubjectIsStillFoundAndTheCertificateLearnsOfIt() throws IOException {
        Path file = write("Halvard Brekkestad.md", "- Halvard Brekkestad grows leeks", "- Oil the hinges");
        ImportReport report = load(file);
        vault.privacy()
                .erasures()
                .erase(
                        Order.of(vault.privacy().find(Subject.named("Halvard Brekkestad"), Progress.NONE)),
                        Progress.NONE);
        assertThat(vault.sources().list())
                .extracting(SourceInfo::location)
                .noneMatch(location -> location.contains("Brekkestad"));
        assertThat(vault.sources().erase(plan(report), false).remaining()).containsExactly("its name");
        assertThat(vault.privacy().certificates().list().get(0).sources())
                .anyMatch(source -> source.state().endsWith("still in its name"));
        sync(report);
        assertThat(vault.sources().list())
                .extracting(SourceInfo::location)
                .noneMatch(location -> location.contains("Brekkestad"));
    }

    @Test
    void aSourceFirstReadAfterAnErasureOwesWhatWasSuppressedToThatErasure() throws IOException {
        String header = "id,user_id,content";
        load(write("first.csv", header, "a,tuva-81,Keeps ferrets", "b,orm-82,Keeps geese"));
        String ofTuva = eraseUser("tuva-81");
        String ofOrm = eraseUser("orm-82");

        ImportReport later = load(write("later.csv", header, "k1,siv,Paid in June", "k2,tuva-81,Moved north"));

        assertThat(later.counts().suppressed()).isOne();
        assertThat(plan(later).items())
                .singleElement()
                .extracting(ErasurePlan.Item::place, ErasurePlan.Item::id)
                .containsExactly("line 3", "k2");
        assertThat(sourcesOnCertificate(ofTuva)).isEqualTo(2);
        assertThat(sourcesOnCertificate(ofOrm)).isOne();
    }

    @Test
    void aRecordUnderALegalHoldIsNeitherOwedNorTakenForRemovedAtASync() throws IOException {
        ImportReport report =
                load(write("case.csv", "id,user_id,content", "a,eskil-83,Signed the lease", "b,eskil-83,Likes plums"));
        vault.privacy()
                .measures()
                .place(
                        Measures.Kind.HOLD,
                        new Measures.Cover(
                                List.of(), List.of(rows(report).get(0).id())),
                        "Dispute",
                        null);
        eraseUser("eskil-83");

        assertThat(sync(report).counts().removed()).isZero();
        assertThat(plan(report).items()).extracting(ErasurePlan.Item::id).containsExactly("b");
    }

    private static int sourcesOnCertificate(String erasure) {
        String document = TestVaults.services(vault)
                .db()
                .read(sql -> sql.first(
                        "SELECT document FROM certificate WHERE erasure = ? ORDER BY edition DESC",
                        row -> row.getString(1),
                        erasure))
                .orElseThrow();
        return Json.mapper()
                .readTree(document)
                .findValue("sources")
                .valueStream()
                .filter(source -> source.path("records").asLong() > 0)
                .toList()
                .size();
    }

    private static String eraseUser(String id) {
        Order order = Order.of(vault.privacy().find(Subject.NOBODY.with(Subject.Term.USER_ID, id), Progress.NONE));
        return vault.privacy().erasures().erase(order, Progress.NONE).id();
    }

    @Test
    void otherSourcesGetAWorkListThatASyncTicksOff() throws IOException {
        ImportReport report =
                load(write("crm.csv", "id,user_id,content", "r1,nils,Wants a quote", "r2,siv,Paid in May"));
        String erasure = erase(report, memory -> memory.scope().user().equals("nils"));
        assertThat(state(erasure)).isEqualTo(State.WORK_LIST);
        assertThat(plan(report).items())
                .singleElement()
                .extracting(ErasurePlan.Item::place, ErasurePlan.Item::id)
                .containsExactly("line 2", "r1");
        assertThatThrownBy(() -> vault.sources().erase(plan(report), false)).hasMessageContaining("work list");
        sync(report);
        assertThat(state(erasure)).isEqualTo(State.WORK_LIST);
        write("crm.csv", "id,user_id,content", "r2,siv,Paid in May");
        sync(report);
        assertThat(state(erasure)).isEqualTo(State.GONE_AT_SYNC);
    }

    private static String packed(String... texts) throws IOException {
        MessageBufferPacker checkpoint = MessagePack.newDefaultBufferPacker();
        checkpoint
                .packMapHeader(1)
                .packString("channel_values")
                .packMapHeader(1)
                .packString("messages")
                .packArrayHeader(texts.length);
        for (String text : texts) {
            MessageBufferPacker message = MessagePack.newDefaultBufferPacker();
            message.packArrayHeader(4)
                    .packString("langchain_core.messages.human")
                    .packString("HumanMessage");
            message.packMapHeader(2)
                    .packString("content")
                    .packString(text)
                    .packString("id")
                    .packString("p" + text.length());
            message.packString("model_validate_json");
            byte[] bytes = message.toByteArray();
            checkpoint.packExtensionTypeHeader((byte) 5, bytes.length).writePayload(bytes);
        }
        return HexFormat.of().formatHex(checkpoint.toByteArray());
    }
}
