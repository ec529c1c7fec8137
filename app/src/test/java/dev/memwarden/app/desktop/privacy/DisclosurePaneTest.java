package dev.memwarden.app.desktop.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.testing.TestVaults;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DisclosurePaneTest extends WindowTest {
    @Test
    void anAccessRequestOpensAReviewThatIsKeptWithTheCase() {
        Vault vault = TestVaults.open(scratch.resolve("vault"));
        TestVaults.say(vault, "acct-77f1", "I have asthma. Peter Olsen earns 61,000 and is on a warning.");
        TestVaults.say(vault, "acct-77f1", "My locker is number 12");
        TestVaults.say(vault, "tom", "Maëlle Grünwalder is being investigated for fraud");
        TestVaults.say(vault, "tom", "Thank Maëlle for the cake");
        Requests requests = vault.privacy().requests();
        Subject subject = Subject.named("Maëlle Grünwalder").with(Subject.Term.USER_ID, "acct-77f1");
        requests.add(new Request.Intake("A-1", Right.ACCESS, Law.GDPR, requests.today(), subject, ""));
        requests.checkIdentity("A-1", "Signed in", false);
        open(vault);
        go(PageId.PRIVACY);
        clickRow("A-1");
        click("Find the person");

        awaitShown("2 disclosed, 1 redacted, 1 withheld; 2 still to review.");
        assertThat(shown()).contains("I have asthma. [withheld].").doesNotContain("Erase…");
        assertFinished();
        snapshot("disclosure");
        clickRow("Peter Olsen");
        click("Accept as proposed");
        clickRow("investigated");
        click("Withhold…");
        type("Reason, which the person is told", "An inquiry is under way");
        click("Mark to withhold");
        clickRow("the cake");
        press(KeyCode.D);
        click("Back to the search");
        assertThat(shown()).doesNotContain("Erase…");
        click("Review the disclosure");

        awaitShown("2 disclosed, 1 redacted, 1 withheld.");
        click("Write the package…");
        answerFileDialog(scratch.resolve("access.pdf"));
        click("Choose a file…");
        assertThat(scratch.resolve("access.json"))
                .content()
                .contains("asthma", "locker", "the cake", "An inquiry is under way")
                .doesNotContain("Olsen", "61,000", "fraud");
        press(KeyCode.ESCAPE);

        go(PageId.SETTINGS);
        clickTab("Backups");
        clickRow("Access package");
        click("Record as destroyed…");
        click("Record");
        assertThat(vault.privacy().disclosures().copies()).singleElement().matches(copy -> copy.destroyedAt() != null);
    }
}
