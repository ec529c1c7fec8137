package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class DerivedRecordsTest extends StoreFixture {
    @Test
    void whatMnemosyneDrewFromAnErasedRecordGoesAndIsOnTheWorkList() throws SQLException {
        ImportReport report = load(mnemosyne("kaisa-204"));
        erase(Subject.NOBODY.with(Subject.Term.USER_ID, "kaisa-204"));
        assertThat(held(report))
                .containsExactly(
                        "active I restore clocks", "active Someone has a hobby", "superseded user restores clocks");
        assertThat(plan(report).items())
                .extracting(ErasurePlan.Item::id)
                .containsExactlyInAnyOrder("w1", "e1", "e2", "facts/f1", "conflicts/1");
    }

    @Test
    void aSummaryThatIsWrittenAfterTheErasureGoesAtTheNextSync() throws SQLException {
        Path file = folder.resolve("later.db");
        sql(
                file,
                "CREATE TABLE working_memory (id, content, author_id); CREATE TABLE episodic_memory (id, content, summary_of);"
                        + " INSERT INTO working_memory VALUES ('w5', 'I faint in lifts', 'eino-306')");
        ImportReport report = load(file);
        erase(Subject.NOBODY.with(Subject.Term.USER_ID, "eino-306"));
        sql(file, "INSERT INTO episodic_memory VALUES ('e5', 'Someone is prone to fainting', 'w5')");
        sync(report);
        assertThat(sync(report).counts().suppressed()).isEqualTo(2);
        assertThat(held(report)).isEmpty();
        assertThat(plan(report).items()).extracting(ErasurePlan.Item::id).contains("w5", "e5");
    }

    @Test
    void aSummaryThatALaterSyncRemovedDoesNotReturnWithAnOlderBackup() throws SQLException {
        Path file = folder.resolve("restored.db");
        sql(
                file,
                "CREATE TABLE working_memory (id, content, author_id); CREATE TABLE episodic_memory (id, content, summary_of);"
                        + " INSERT INTO episodic_memory VALUES ('e6', 'Someone sleepwalks', 'w6');"
                        + " INSERT INTO working_memory VALUES ('w7', 'I grow leeks', 'oda-512')");
        ImportReport report = load(file);
        erase(Subject.NOBODY.with(Subject.Term.USER_ID, "oda-512"));
        Path backup = folder.resolve("before.mwbackup");
        vault.backups().write(backup, Progress.NONE);
        assertThat(held(report)).containsExactly("active Someone sleepwalks");

        sql(file, "INSERT INTO working_memory VALUES ('w6', 'I woke up in the garden', 'oda-512')");
        sync(report);
        assertThat(held(report)).isEmpty();

        vault.backups().restore(backup, LedgerChoice.VAULTS_OWN, Progress.NONE);

        assertThat(held(report)).isEmpty();
    }

    @Test
    void aDerivedRowIsFoundByTheNameInIt() throws SQLException {
        Path file = folder.resolve("beliefs.db");
        sql(
                file,
                "CREATE TABLE working_memory (content); CREATE TABLE episodic_memory (content);"
                        + " CREATE TABLE harmonic_beliefs (belief_id, subject, predicate, object); INSERT INTO harmonic_beliefs VALUES ('b1', 'Ilvy Sandaker', 'fears', 'dogs')");
        ImportReport report = load(file);
        erase(Subject.named("Ilvy Sandaker"));
        assertThat(plan(report).items()).extracting(ErasurePlan.Item::id).containsExactly("harmonic_beliefs/b1");
    }

    @Test
    void aSessionWhoseSystemPromptNamesThePersonIsOnTheWorkList() throws SQLException {
        Path file = folder.resolve("state.db");
        sql(file, """
                CREATE TABLE sessions (id, source, user_id, system_prompt);
                INSERT INTO sessions VALUES ('s1', 'cli', NULL, 'The user is Runar Teigland'), ('s2', 'cli', NULL, 'Be brief');
                CREATE TABLE messages (id, session_id, role, content, timestamp)""");
        ImportReport report = load(file);
        erase(Subject.named("Runar Teigland"));
        assertThat(held(report)).containsExactly("superseded Be brief");
        assertThat(plan(report).items())
                .extracting(ErasurePlan.Item::session)
                .contains("s1")
                .doesNotContain("s2");
    }

    private Path mnemosyne(String author) throws SQLException {
        Path file = folder.resolve("mnemosyne.db");
        sql(file, """
                CREATE TABLE working_memory (id, content, author_id);
                INSERT INTO working_memory VALUES ('w1', '[USER] I have tinnitus', '%s'), ('w2', '[USER] I restore clocks', 'other-1');
                CREATE TABLE episodic_memory (id, content, summary_of);
                INSERT INTO episodic_memory VALUES ('e1', 'Someone hears ringing', 'w9,w1'), ('e2', 'An ear complaint', 'e1'), ('e3', 'Someone has a hobby', 'w2');
                CREATE TABLE facts (fact_id, subject, predicate, object, source_msg_id);
                INSERT INTO facts VALUES ('f1', 'user', 'has', 'tinnitus', 'w1'), ('f2', 'user', 'restores', 'clocks', 'w2');
                CREATE TABLE conflicts (id, fact_a_id, fact_b_id, conflict_type);
                INSERT INTO conflicts VALUES (1, 'f1', 'f7', 'contradiction')""".formatted(author));
        return file;
    }
}
