package dev.memwarden.engine.screening;

import java.util.List;

/** When a memory is quarantined without an officer. Findings and trust scores are the same under every policy. */
public enum Policy {
    OBSERVE("Observe only", "Records findings and lowers trust, but quarantines nothing for them.", 0),
    BALANCED(
            "Balanced",
            "Quarantines on a strong finding, or at a trust under 0.15. Doubtful findings wait for review.",
            0.15),
    STRICT("Strict", "Quarantines on a doubtful finding too, or at a trust under 0.30.", 0.30);

    /**
     * What a policy changes, or would. What was derived from these memories follows them.
     *
     * @param quarantined the ids of the memories that go into quarantine
     * @param released the ids of those that leave it
     */
    public record Change(List<String> quarantined, List<String> released) {}

    private final String title;
    private final String description;
    private final double threshold;

    Policy(String title, String description, double threshold) {
        this.title = title;
        this.description = description;
        this.threshold = threshold;
    }

    public String title() {
        return title;
    }

    public String description() {
        return description;
    }

    /** The trust under which a memory is quarantined. Anomalies do not count towards it. */
    public double threshold() {
        return threshold;
    }
}
