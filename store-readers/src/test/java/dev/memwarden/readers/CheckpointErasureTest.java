package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.store.MemoryRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckpointErasureTest extends StoreFixture {
    @Test
    void anObjectLosesAllItsValuesAndItsNeighboursNone() throws IOException, SQLException {
        String other = "{`name`:`Ovid Brannock`,`iban`:`FI2112345600000785`,`age`:40,`note`:`%s`}";
        Path file = saved(
                "{`customers`:[{`name`:`Selka Ruthven`,`age`:63,`vip`:true,`address`:{`street`:`3 Tarn Lane`,`city`:`Kendal`},"
                        + "`contact`:{`email`:`selka@tarn.example`},`visits`:[`Came about a rash`]},"
                        + other.formatted("Nephew of Selka Ruthven") + "],`step`:4,`status`:`open`}");
        assertThat(erased(file, "Selka Ruthven"))
                .containsExactly(
                        "{`customers`:[{`name`:`[erased]`,`age`:0,`vip`:false,`address`:{`street`:`[erased]`,`city`:`[erased]`},"
                                + "`contact`:{`email`:`[erased]`},`visits`:[`[erased]`]}," + other.formatted("[erased]")
                                + "],`step`:4,`status`:`open`}");
    }

    @Test
    void anEarlierValueGoesAndTheLaterOneOfTheSameChannelStays() throws IOException, SQLException {
        Path file = saved("{`draft`:`Dear Imre Falkenrath, pay up`}", "{`draft`:`Dear Noor Aldana, thanks`}");
        assertThat(held(load(file)))
                .containsExactly("superseded Dear Imre Falkenrath, pay up", "active Dear Noor Aldana, thanks");
        assertThat(erased(file, "Imre Falkenrath"))
                .containsExactly("{`draft`:`[erased]`}", "{`draft`:`Dear Noor Aldana, thanks`}");
    }

    @Test
    void channelsThatDescribeOnePersonGoTogetherWithTheirLoneWrites() throws IOException, SQLException {
        Path file = saved(
                "{`customer_first_name`:`Wenna`}",
                "{`customer_first_name`:`Wenna`,`customer_last_name`:`Trevaskis`,`customer_age`:58,`iban`:`EE382200221020145685`,"
                        + "`agent_name`:`Piet Roelofs`,`topic`:`late parcel`}");
        sql(
                file,
                "INSERT INTO writes VALUES ('t', '', '0', 'iban', 'json', '`EE382200221020145685`'), ('t', '', '0', 'customer_age', 'json', '58')");
        assertThat(erased(file, "Wenna Trevaskis"))
                .containsExactly(
                        "{`customer_first_name`:`[erased]`}",
                        "{`customer_first_name`:`[erased]`,`customer_last_name`:`[erased]`,`customer_age`:0,`iban`:`[erased]`,"
                                + "`agent_name`:`Piet Roelofs`,`topic`:`late parcel`}");
        assertThat(column(file, "SELECT value FROM writes")).containsExactly("`[erased]`", "0");
    }

    @Test
    void keysInAnotherLanguageAreToldByTheirValues() throws IOException, SQLException {
        Path file =
                saved("{`asiakas`:{`nimi`:`Aune Korpela`,`posti`:`aune@korpi.example`,`vaiva`:`astma`},`tila`:`auki`}");
        assertThat(erased(file, "Aune Korpela"))
                .containsExactly("{`asiakas`:{`nimi`:`[erased]`,`posti`:`[erased]`,`vaiva`:`[erased]`},`tila`:`auki`}");
    }

    @Test
    void aCallAndItsResultAreBlankedSoThatTheThreadResumes() throws IOException, SQLException {
        String messages =
                "{`messages`:[%s{`type`:`ai`,`id`:`b`,`content`:`%s`,`tool_calls`:[{`name`:`find`,`id`:`c1`,`args`:%s}]},"
                        + "{`type`:`tool`,`id`:`c`,`name`:`find`,`tool_call_id`:`c1`,`content`:`%s`,`artifact`:%s},{`type`:`ai`,`id`:`d`,`content`:`Done`}]}";
        Path file = saved(messages.formatted(
                "{`type`:`human`,`id`:`a`,`content`:`Find Joris Quintard`},",
                "",
                "{`who`:`Joris Quintard`}",
                "Joris Quintard has gout",
                "{`pin`:4471}"));
        assertThat(erased(file, "Joris Quintard"))
                .containsExactly(messages.formatted("", "[erased]", "{}", "[erased]", "null"));
    }

    @Test
    void whatIsNoRecordStopsNamingThePerson() throws IOException, SQLException {
        String state = "{`balances`:{%s`Una Prideaux`:12},`messages`:[{`type`:`tool`,`id`:`a`,`content`:`Found one`,"
                + "`artifact`:{`name`:`%s`,`pin`:%d},`response_metadata`:{`query`:`rows of %2$s`}}]}";
        Path file = saved(state.formatted("`Caspar Lindenhof`:7,", "Caspar Lindenhof", 4471));
        sql(file, "UPDATE checkpoints SET metadata = '{`step`:1,`caller`:`Caspar Lindenhof`}'");
        assertThat(erased(file, "Caspar Lindenhof")).containsExactly(state.formatted("", "[erased]", 0));
        assertThat(column(file, "SELECT metadata FROM checkpoints")).containsExactly("{`step`:1,`caller`:`[erased]`}");
    }

    @Test
    void aValueThatIsKeptOnALegalGroundStaysAtTheSource() throws SQLException {
        Path file = saved("{`claim`:{`name`:`Dorte Hallingby`,`owed`:900},`draft`:`Dear Dorte Hallingby, welcome`}");
        ImportReport report = load(file);
        List<String> claim = rows(report).stream()
                .filter(row -> !row.memory().text().startsWith("Dear"))
                .map(MemoryRow::id)
                .toList();
        vault.privacy().measures().place(Measures.Kind.HOLD, new Measures.Cover(List.of(), claim), "Dispute", null);
        erase(Subject.named("Dorte Hallingby"));
        eraseAt(report);
        assertThat(column(file, "SELECT checkpoint -> 'channel_values' FROM checkpoints"))
                .containsExactly("{`claim`:{`name`:`Dorte Hallingby`,`owed`:900},`draft`:`[erased]`}");
    }

    @Test
    void aSecondHardLinkIsCleanedToo() throws IOException, SQLException {
        Path file = saved("{`summary`:`Odile Marrast called twice`}");
        Path link = Files.createLink(folder.resolve("link"), file);
        erased(file, "Odile Marrast");
        assertThat(bytesOf(link)).contains("[erased]").doesNotContain("Marrast");
    }

    @Test
    void theTablesOf2024AreReadAndErased() throws IOException, SQLException {
        Path file = folder.resolve("old.sqlite");
        sql(
                file,
                "CREATE TABLE checkpoints (thread_id, thread_ts, parent_ts, checkpoint, metadata); INSERT INTO checkpoints VALUES"
                        + " ('t', '1', NULL, '{`channel_values`:{`a`:`Bram Ostheide rang`,`b`:`Nobody wrote`}}', '{`writes`:{`node`:{`a`:`Bram Ostheide rang`}}}')");
        assertThat(erased(file, "Bram Ostheide")).containsExactly("{`a`:`[erased]`,`b`:`Nobody wrote`}");
    }

    private Path saved(String... states) throws SQLException {
        Path file = folder.resolve("checkpoints.sqlite");
        sql(file, """
                CREATE TABLE checkpoints (thread_id, checkpoint_ns, checkpoint_id, type, checkpoint, metadata);
                CREATE TABLE writes (thread_id, checkpoint_ns, checkpoint_id, channel, type, value)""");
        for (int at = 0; at < states.length; at++) {
            sql(
                    file,
                    "INSERT INTO checkpoints VALUES ('t', '', '" + at + "', 'json', '{`channel_values`:" + states[at]
                            + "}', '{}')");
        }
        return file;
    }

    /** The states that are left. */
    private static List<String> erased(Path file, String name) throws IOException, SQLException {
        ImportReport report = load(file);
        erase(Subject.named(name));
        assertThat(eraseAt(report)).singleElement().matches(ErasurePlan.Result::verified);
        assertThat(bytesOf(file)).doesNotContain(name.substring(name.indexOf(' ') + 1));
        return column(file, "SELECT checkpoint -> 'channel_values' FROM checkpoints ORDER BY rowid");
    }
}
