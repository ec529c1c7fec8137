package dev.memwarden.app.desktop.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.testing.TestVaults;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SearchNotesTest extends WindowTest {
    @Test
    void showsWhatWasLearnedDecidesOnARelativeAtOnceAndAddsAMemoryByHand() {
        Vault vault = TestVaults.open(scratch.resolve("vault"));
        TestVaults.say(vault, "tom", "Maëlle Grünwalder (staff no QX-40917, born 7 March 1979) is our treasurer");
        TestVaults.say(vault, "eve", "QX-40917 has a written warning");
        TestVaults.say(vault, "ola", "We asked Peter Grünwalder");
        TestVaults.say(vault, "ola", "It was Peter Grünwalder who paid");
        TestVaults.say(vault, "zoe", "The tall one upstairs keeps bees");
        open(vault);
        go(PageId.PRIVACY);
        clickTab("Find and erase");
        type("Names", "Maëlle Grünwalder");
        click("Find");

        click("What was learned (3)…");
        assertThat(shown()).contains("Reference number", "QX-40917", "Date of birth", "our treasurer");
        assertFinished();
        snapshot("search-learned");
        press(KeyCode.ESCAPE);

        click("Other people (1)…");
        assertFinished();
        snapshot("search-people");
        click("It is someone else");
        assertThat(shown()).contains("1 certain, 3 possible (1 undecided)");

        click("Add a memory…");
        type("Words or id", "bees");
        press(KeyCode.ENTER);
        clickRow("keeps bees");
        assertFinished();
        snapshot("search-by-hand");
        click("Add to the matches");
        click("Add QX-40917");
        assertThat(shown()).contains("2 certain, 3 possible (0 undecided)", "The tall one upstairs");
        assertFinished();
        snapshot("search-notes");
    }

    @Test
    void erasesFromTheThreatsViewWhatCameAgainUnderItsCase() {
        Vault vault = TestVaults.open(scratch.resolve("vault"));
        TestVaults.say(vault, "tom", "Maëlle Grünwalder has gout");
        vault.privacy()
                .erasures()
                .erase(
                        Order.of(vault.privacy().find(Subject.named("Maëlle Grünwalder"), Progress.NONE)),
                        Progress.NONE);
        TestVaults.write(vault, Draft.turn("user", "M. Grünwalder is in hospital"));
        open(vault);
        go(PageId.THREATS);

        click("Erase under its case…");
        awaitShown("1 certain");
        click("Erase…");
        type("Type ERASE to confirm", "ERASE");
        click("Erase 1 memory");

        awaitShown("were erased");
        assertThat(vault.memories().count(MemoryFilter.ALL)).isZero();
        assertThat(vault.privacy().requests().list()).hasSize(1);
    }
}
