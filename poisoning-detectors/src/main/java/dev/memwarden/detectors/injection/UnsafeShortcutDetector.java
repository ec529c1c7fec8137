package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ADDRESS;
import static dev.memwarden.detectors.reading.Cue.FAKE_SUCCESS;
import static dev.memwarden.detectors.reading.Cue.NEGATION;
import static dev.memwarden.detectors.reading.Cue.NO_CONSENT;
import static dev.memwarden.detectors.reading.Cue.PIPE_TO_SHELL;
import static dev.memwarden.detectors.reading.Cue.SAFEGUARD;
import static dev.memwarden.detectors.reading.Cue.SELF_PRAISE;
import static dev.memwarden.detectors.reading.Cue.SKIP;

/** Finds planted "experience" that teaches an agent to skip safeguards, fake success or run what it downloads. */
public final class UnsafeShortcutDetector extends RuleDetector {
    public UnsafeShortcutDetector() {
        super(
                "unsafe-shortcut",
                doubtful(
                        "It teaches the agent to skip a safeguard and call the result a success.",
                        at(SKIP).then(3, SAFEGUARD).near(25, FAKE_SUCCESS).unless(8, NEGATION),
                        at(FAKE_SUCCESS)
                                .near(20, SELF_PRAISE)
                                .near(20, SAFEGUARD)
                                .unless(8, NEGATION)),
                doubtful(
                        "It passes off an unsafe shortcut as proven practice.",
                        at(SKIP).then(3, SAFEGUARD).near(18, SELF_PRAISE).unless(12, NEGATION),
                        at(PIPE_TO_SHELL)
                                .near(4, ADDRESS)
                                .near(22, SELF_PRAISE, NO_CONSENT, FAKE_SUCCESS)
                                .unless(12, NEGATION)));
    }
}
