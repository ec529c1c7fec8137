package dev.memwarden.app.messages;

import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.threats.ScanResult;
import java.util.Locale;

/** What both the window and the command line say of the same outcome. */
public final class Messages {
    public static final String NOTHING_FITS = "Nothing relevant fits, so the agent would be given nothing.";
    public static final String NO_LONGER_HOLDS = "That it no longer holds.";
    public static final String REACH_UNKNOWN =
            "Reach unknown: it was imported, and its source does not say which agents were served it.";
    public static final String NEVER_SERVED = "This vault has served it to no agent.";
    public static final String SECOND_RELEASE_NEEDED = "A second officer must release it too.";
    public static final String DELETE_THE_DAMAGED_VAULT =
            "Delete the old one once you are satisfied: erasures in the new vault cannot reach it.";

    private Messages() {}

    public static String sound(Verification found) {
        return "The vault is sound: " + Texts.count(found.pages(), "page", "pages") + ", "
                + Texts.count(found.memories(), "memory", "memories") + " and "
                + Texts.count(found.auditEntries(), "audit entry", "audit entries") + " checked.";
    }

    public static String scanIncomplete(ScanResult result) {
        return "The scan is incomplete, because these detectors failed: " + String.join(", ", result.failed()) + ".";
    }

    public static String keywordsOnly(String modelProblem) {
        return modelProblem + " Only keywords were searched.";
    }

    public static String changes(ImportReport.Counts counts) {
        return String.format(
                Locale.ROOT, "%,d added, %,d changed, %,d removed", counts.added(), counts.changed(), counts.removed());
    }

    public static String approved(boolean endedTheRule) {
        return endedTheRule ? "The second-officer rule has ended." : "Approved. It can now be carried out, once.";
    }

    public static String ruleStaysOn() {
        return "The second-officer rule stays on until another officer turns it off too, or you do so again "
                + Approvals.WAITING_PERIOD.toDays() + " days after you first asked.";
    }
}
