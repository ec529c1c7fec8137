package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.privacy.rights.Inventory;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.Retention;
import dev.memwarden.engine.testing.TestVaults;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RightsTest extends PrivacyFixture {
    @Test
    void rectificationCorrectsWhatWasDerivedAndRefusesTheOldRecord() {
        Draft wrong = Draft.turn("user", "I live in Zwickelstadt.")
                .withScope(Scope.ofUser("acct-77f1"))
                .withSourceId("t1");
        TestVaults.store(vault, wrong);
        vault.lifecycle().consolidate(Progress.NONE);

        privacy.rectification()
                .rectify(
                        privacy.rectification().replacing(find(), "zwickelstadt", "Lisbon"),
                        "She told us",
                        Progress.NONE);

        assertThat(texts()).hasSizeGreaterThan(1).allMatch(text -> text.contains("Lisbon"));
        assertThat(pagesOf(vault)).doesNotContain("zwickelstadt");
        assertThat(TestVaults.write(vault, wrong)).isInstanceOf(WriteResult.Suppressed.class);
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void retentionRemovesByKindOfDataSparesHoldsAndSuppressesNoOne() {
        say("ann", "I have asthma");
        say("ann", "I like tea");
        privacy.measures().place(Measures.Kind.HOLD, new Measures.Cover(List.of("bob"), List.of()), "Court case", null);
        Memory held = say("bob", "I have diabetes");
        privacy.retention().add(MemoryFilter.ALL.with(MemoryFilter.Facet.PERSONAL_DATA, PiiType.HEALTH), 30);
        assertThat(privacy.retention().preview())
                .extracting(Retention.Due::expired)
                .containsExactly(0L);
        clock.advance(Duration.ofDays(31));
        assertThat(privacy.retention().preview())
                .extracting(Retention.Due::expired, Retention.Due::held)
                .containsExactly(tuple(1L, 1L));

        privacy.retention().apply(Progress.NONE);

        assertThat(texts()).containsExactly("I like tea", "I have diabetes");
        assertThat(pagesOf(vault)).doesNotContain("asthma");
        assertThat(write("ann", "I have asthma")).isInstanceOf(WriteResult.Stored.class);
        Memory later = say("bob", "I like coffee");
        assertThatThrownBy(() -> vault.provider(held.scope()).delete(later.id()))
                .hasMessageContaining("legal hold");
    }

    @Test
    void aRestrictionCoversLaterWritesUntilItIsReleased() {
        say("acct-77f1", "I like oolong");
        String id = privacy.measures()
                .place(Measures.Kind.RESTRICTION, Measures.Cover.of(find()), "Accuracy disputed", null)
                .id();
        say("acct-77f1", "I like sencha");
        assertThat(find().matches())
                .extracting(match -> match.memory().status())
                .containsExactly(Status.RESTRICTED, Status.RESTRICTED);

        privacy.measures().release(id, "Settled");

        assertThat(find().matches())
                .extracting(match -> match.memory().status())
                .containsOnly(Status.ACTIVE);
    }

    @Test
    void theInventoryCountsWhatTheMaskingPolicyLetThrough() {
        privacy.configure(
                new PrivacySettings(false, 36, ZoneOffset.UTC, Set.of(), Set.of(PiiType.CREDIT_CARD), Map.of()));

        assertThat(say("ann", "Card 4111 1111 1111 1111, mail a@example.org").text())
                .isEqualTo("Card [CREDIT_CARD], mail a@example.org");
        assertThat(privacy.inventory().by(Inventory.By.USER, MemoryFilter.ALL, Progress.NONE))
                .containsExactly(new Inventory.Row("ann", Map.of(PiiType.EMAIL_ADDRESS, 1L)));
    }
}
