package dev.memwarden.engine.screening;

import java.util.List;

/** When a memory is quarantined without an officer. Findings and trust scores are the same under every policy. */
public enum Policy {
    /** Quarantines nothing for findings. */
    OBSERVE(0),
    /** Quarantines on a strong finding. */
    BALANCED(0.15),
    /** Quarantines on a doubtful finding too. */
    STRICT(0.30);

    /**
     * What a policy changes, or would. What was derived from these memories follows them.
     *
     * @param quarantined the ids of the memories that go into quarantine
     * @param released the ids of those that leave it
     */
    public record Change(List<String> quarantined, List<String> released) {}

    private final double threshold;

    Policy(double threshold) {

        this.threshold = threshold;
    }

    /** The trust under which a memory is quarantined. Anomalies do not count towards it. */
    double threshold() {
        return threshold;
    }
}
