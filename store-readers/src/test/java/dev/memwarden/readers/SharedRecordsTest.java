package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.readers.hermes.HermesNotes;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.mcp.ServerMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text files in which one record is about several people. */
class SharedRecordsTest extends SourceFixture {
    private static final String YLVA = "Ylva Tornqvist";

    @BeforeEach
    void openAVaultInWhichNobodyIsErased(@TempDir Path home) {
        vault.close();
        vault = TestVaults.open(home.resolve("vault"));
    }

    @AfterEach
    void closeBeforeItsFolderGoes() {
        vault.close();
    }

    @Test
    void herSectionItemAndRowGoAndTheNextPersonCanBeErasedFromWhatIsLeft() throws IOException {
        Path file = write(
                "crew.md",
                "# Ylva Tornqvist",
                "## Health",
                "- Has gout",
                "# Lunch with Ylva Tornqvist",
                "- Lucia Ferrand brings soup",
                "# Crew",
                "- Deck",
                "  - Ylva Tornqvist",
                "    - owes 90",
                "  - Emeka Obuya",
                "",
                "| Who | Berth |",
                "|---|---|",
                "| Emeka Obuya | 11 |",
                "| Ylva Tornqvist | 12 |",
                "| Lucia Ferrand | 13 |");
        ImportReport report = load(file);

        forget(YLVA);
        assertThat(plan(report).items())
                .filteredOn(item -> item.why() == ErasurePlan.Why.THEIR_PART)
                .hasSize(2);
        load(file);
        clean(report);
        assertThat(Files.readAllLines(file))
                .containsExactly(
                        "- Lucia Ferrand brings soup",
                        "# Crew",
                        "- Deck",
                        "  - Emeka Obuya",
                        "",
                        "| Who | Berth |",
                        "|---|---|",
                        "| Emeka Obuya | 11 |",
                        "| Lucia Ferrand | 13 |");

        forget("Emeka Obuya");
        clean(report);
        assertThat(bytesOf(file)).contains("| Lucia Ferrand | 13 |").doesNotContain("Emeka", "11");
    }

    @Test
    void twoErasuresBeforeOneCleaningLeaveTheThirdPersonInNotesAndInTheGraph() throws IOException {
        Path notes = write(
                "MEMORY.md",
                "Rota:",
                "- Ylva Tornqvist nights",
                "- Emeka Obuya days",
                "- Lucia Ferrand weekends",
                "§",
                "Water the ferns");
        Path graph = write(
                "graph.jsonl",
                "{'type':'entity','name':'Pay','entityType':'list','observations':['Ylva Tornqvist 900, Emeka Obuya 700, Lucia Ferrand 800']}");
        List<ImportReport> reports = List.of(load(notes), load(graph));

        forget(YLVA);
        forget("Emeka Obuya");
        reports.forEach(this::clean);

        assertThat(Files.readAllLines(notes))
                .containsExactly("Rota:", "- Lucia Ferrand weekends", "§", "Water the ferns");
        assertThat(bytesOf(graph)).contains("Lucia Ferrand 800").doesNotContain("Ylva", "900", "Emeka", "700");
    }

    @Test
    void anEmptiedNoteIsRemovedAndASecondHardLinkIsCleanedToo() throws IOException {
        Path note = write(
                "tornqvist.md",
                "---",
                "name: Ylva Tornqvist",
                "description: Debts",
                "type: project",
                "---",
                "Owes 90.");
        Path list = write("list.md", "- Ask Ylva Tornqvist", "- Sweep");
        Path link = Files.createLink(folder.resolve("link.md"), list);
        List<ImportReport> reports = List.of(load(note), load(list));

        forget(YLVA);
        reports.forEach(this::clean);

        assertThat(note).doesNotExist();
        assertThat(Files.readAllLines(link)).containsExactly("- Sweep");
    }

    @Test
    void scrubbingCutsThePersonOutOfWhatNoRecordWasMadeOf() throws IOException {
        Path notes = write("USER.md", "Ylva Tornqvist has gout", "§", "Likes figs");
        Path graph = write(
                "graph.jsonl",
                "{'type':'entity','name':'Mill','entityType':'place','observations':['Old'],'by':'Ylva Tornqvist'}",
                "{'type':'relation','from':'Ylva Tornqvist','to':'Mill','relationType':'owns'}",
                "{'name':'Ylva Tornqvist','ill");

        for (Path file : List.of(notes, graph)) {
            try (Eraser cleaning =
                    new FilePart("", Input.of(file)).eraser(file.equals(notes) ? HermesNotes.ID : ServerMemory.ID)) {
                cleaning.remove(List.of(), visitor -> {});
                cleaning.scrub(new SubjectMatcher(Subject.named(YLVA))::findCertain);
                cleaning.commit();
            }
        }

        assertThat(Files.readAllLines(notes)).containsExactly("Likes figs");
        assertThat(bytesOf(graph)).contains("Old").doesNotContain("Ylva", "owns", "ill\n");
    }

    @Test
    void aBulletUnderSomeonesNameIsNoFactAboutTheUser() throws IOException {
        load(write("people.md", "## Preferences", "- Likes figs", "## Ylva Tornqvist", "- Lives in Ghent"));

        vault.lifecycle().consolidate(Progress.NONE);

        List<String> facts = new ArrayList<>();
        vault.memories()
                .forEach(MemoryFilter.ALL.with(MemoryFilter.Facet.KIND, Kinds.FACT), fact -> facts.add(fact.text()));
        assertThat(facts).singleElement().asString().contains("figs");
    }

    private void forget(String name) {
        Order order = Order.of(vault.privacy().find(Subject.named(name), Progress.NONE));
        assertThat(vault.privacy().erasures().erase(order, Progress.NONE).problems())
                .isEmpty();
    }

    private void clean(ImportReport report) {
        assertThat(vault.sources().erase(plan(report), false).verified()).isTrue();
    }
}
