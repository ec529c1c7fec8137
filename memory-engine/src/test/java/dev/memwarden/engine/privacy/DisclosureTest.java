package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.disclosure.DisclosureReview;
import dev.memwarden.engine.privacy.disclosure.Entry;
import dev.memwarden.engine.privacy.disclosure.Ruling;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.privacy.rights.AccessPackage;
import dev.memwarden.engine.privacy.rights.AccessPackage.Item;
import dev.memwarden.engine.privacy.rights.AccessPackage.Part;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DisclosureTest extends PrivacyFixture {
    @Test
    void unreviewedItHoldsTheirDataWithWhatOthersSaidAndWasInferredAndNobodyElses() {
        say("acct-77f1", "I live in Lisbon. Peter Olsen earns 61,000, IBAN NL91ABNA0417164300.");
        say("tom", "Maëlle Grünwalder is on a warning. I am allergic to latex.");
        say("tom", "Thank Maëlle for the cake");
        vault.lifecycle().consolidate(Progress.NONE);
        privacy.retention().add(MemoryFilter.ALL.with(MemoryFilter.Facet.USER, "tom"), 400);
        privacy.retention().add(MemoryFilter.ALL.with(MemoryFilter.Facet.USER, "ann"), 7);

        AccessPackage access = privacy.disclosures().accessPackage(open(null));

        assertThat(access.items())
                .extracting(Item::part, Item::text)
                .containsExactlyInAnyOrder(
                        tuple(Part.OWN, "I live in Lisbon. [withheld]."),
                        tuple(Part.SAID_BY_OTHERS, "Maëlle Grünwalder is on a warning. [withheld]."),
                        tuple(Part.INFERRED, "The user lives in Lisbon."));
        assertThat(access.withheld())
                .anyMatch(one -> one.reason().contains("may be about someone else") && one.whole() == 1);
        assertThat(access.unreviewed()).isGreaterThanOrEqualTo(3);
        assertThat(access.json())
                .contains("400 days", "for as long as")
                .doesNotContain("Olsen", "NL91", "latex", "cake", "\"tom", " tom", "7 days");
    }

    @Test
    void rulingsStayWithTheCaseAndReachWhatWasInferred() {
        Memory home = say("acct-77f1", "I live in Lisbon.");
        Memory shared = say("acct-77f1", "I share a desk with Peter Olsen.");
        Memory namesake = say("tom", "Thank Maëlle for the cake");
        vault.lifecycle().consolidate(Progress.NONE);
        Request request = privacy.requests()
                .add(new Request.Intake(
                        "A-1", Right.ACCESS, Law.GDPR, privacy.requests().today(), MAELLE, ""));

        privacy.disclosures()
                .reviews()
                .rule(
                        open(request),
                        Map.of(
                                home.id(), Ruling.withhold("Privileged, says Peter Olsen"),
                                shared.id(), Ruling.redactTo("I share a desk with P. Olsen.", ""),
                                namesake.id(), Ruling.SOMEONE_ELSES));
        reopen();

        AccessPackage access = privacy.disclosures().accessPackage(open(request));
        assertThat(access.items()).extracting(Item::text).containsExactly("I share a desk with P. Olsen.");
        assertThat(access.json())
                .contains("Privileged, says [withheld]", "A-1")
                .doesNotContain("Lisbon", "may be about someone else");
        assertThat(open(null).entries()).extracting(Entry::ruling).containsOnlyNulls();
        assertThatThrownBy(() -> privacy.disclosures().reviews().rule(open(request), Map.of("f00d", Ruling.DISCLOSE)))
                .hasMessageContaining("not among");

        assertThat(erase(Order.of(privacy.find(Subject.named("Peter Olsen"), Progress.NONE)))
                        .verified())
                .isTrue();
        assertThat(pagesOf(vault)).doesNotContain("olsen");
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void itNamesTheHostThatWasServedAndItsModelProvider() {
        say("acct-77f1", "I live in Lisbon.");
        Scope scope = Scope.ofUser("acct-77f1");
        Path key = scratch.resolve("host.key");
        vault.keys().addHost("claude-code", scope, key);
        vault.keys().addHost("cursor", scope, scratch.resolve("unused.key"));
        try (Vault host = Vault.open(vault.folder(), Credential.keyFile(key), vault.options())) {
            assertThat(host.provider(scope).recall(Query.of("Lisbon"))).isNotEmpty();
        }

        assertThat(privacy.disclosures().accessPackage(open(null)).recipients())
                .satisfiesExactly(
                        host -> assertThat(host).startsWith("Claude Code"),
                        provider -> assertThat(provider).startsWith("Anthropic"));
    }

    @Test
    void aPossibleMatchThatIsConfirmedLosesOnlyThePersonsPart() {
        Memory loose = say("tom", "Maëlle has gout, and owes 900. I keep bees.");
        Order order = Order.of(find()).deciding(loose.id(), Decision.THEIRS);

        assertThat(privacy.erasures().remaindersOf(order))
                .containsExactly(Map.entry(loose.id(), "[erased]. I keep bees."));
        assertThat(erase(order).verified()).isTrue();
        assertThat(texts()).containsExactly("[erased]. I keep bees.");
    }

    private DisclosureReview open(Request request) {
        return privacy.disclosures().reviews().open(find(), request, Progress.NONE);
    }
}
