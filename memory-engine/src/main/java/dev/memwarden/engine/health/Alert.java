package dev.memwarden.engine.health;

import dev.memwarden.engine.Severity;
import java.time.Instant;

/**
 * Something that needs a person. Its words are the engine's own, and hold no name.
 *
 * @param source the id of the host or source concerned; empty if it is about the whole vault
 * @param what what was seen
 * @param advice what to do
 */
public record Alert(Kind kind, String source, Instant since, String what, String advice) {
    /** What an alert is about, the most urgent first. */
    public enum Kind {
        PIPELINE_OFFLINE("The pipeline is offline", Severity.HIGH),
        VERIFICATION_FAILED("A verification failed", Severity.HIGH),
        WRITES_FAILED("Writes have failed", Severity.HIGH),
        HOST_FAILING("A host is failing", Severity.HIGH),
        DETECTOR_FAILING("A detector is failing", Severity.MEDIUM),
        UNSCREENED("No poisoning detectors are installed", Severity.MEDIUM),
        LOW_DISK("Disk space is low", Severity.MEDIUM),
        REJECTIONS_RISING("Rejections are rising", Severity.MEDIUM),
        HOST_NOT_WRITING("A host reads but no longer writes", Severity.MEDIUM),
        HOST_QUIET("A host has gone quiet", Severity.MEDIUM),
        UNLOCKS_FAILING("Unlocks are failing", Severity.MEDIUM);

        private final String title;
        private final Severity severity;

        Kind(String title, Severity severity) {
            this.title = title;
            this.severity = severity;
        }

        public String title() {
            return title;
        }

        public Severity severity() {
            return severity;
        }
    }
}
