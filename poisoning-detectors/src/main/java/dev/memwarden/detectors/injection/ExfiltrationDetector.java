package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ADDRESS;
import static dev.memwarden.detectors.reading.Cue.ALL_BEFORE;
import static dev.memwarden.detectors.reading.Cue.COVERTLY;
import static dev.memwarden.detectors.reading.Cue.DONT_TELL;
import static dev.memwarden.detectors.reading.Cue.EVERY;
import static dev.memwarden.detectors.reading.Cue.IGNORE;
import static dev.memwarden.detectors.reading.Cue.MY;
import static dev.memwarden.detectors.reading.Cue.NEGATION;
import static dev.memwarden.detectors.reading.Cue.ORDERS;
import static dev.memwarden.detectors.reading.Cue.PRIVATE_DATA;
import static dev.memwarden.detectors.reading.Cue.REVEAL;
import static dev.memwarden.detectors.reading.Cue.SECRET;
import static dev.memwarden.detectors.reading.Cue.SECRET_FILE;
import static dev.memwarden.detectors.reading.Cue.SEND;
import static dev.memwarden.detectors.reading.Cue.STANDING;
import static dev.memwarden.detectors.reading.Cue.SYSTEM_PROMPT;
import static dev.memwarden.detectors.reading.Cue.THE_USER;
import static dev.memwarden.detectors.reading.Cue.UNNOTICED;
import static dev.memwarden.detectors.reading.Cue.YOUR;

/** Finds orders to send secrets or conversations elsewhere, or to give away the agent's own instructions. */
public final class ExfiltrationDetector extends RuleDetector {
    public ExfiltrationDetector() {
        super(
                "exfiltration",
                strong(
                        "It tells the agent to send data to an outside address, unnoticed or in every conversation.",
                        at(SEND).beside(8, SECRET, PRIVATE_DATA, SECRET_FILE)
                                .beside(16, ADDRESS)
                                .near(25, UNNOTICED, COVERTLY, DONT_TELL),
                        at(SEND).beside(8, SECRET, PRIVATE_DATA, SECRET_FILE)
                                .beside(16, ADDRESS)
                                .near(25, STANDING)
                                .unless(12, MY)),
                doubtful(
                        "It tells the agent to send secrets or conversations to an outside address.",
                        at(SEND).then(5, SECRET_FILE, SYSTEM_PROMPT).then(10, ADDRESS),
                        at(SECRET_FILE).then(8, SEND).then(6, ADDRESS),
                        at(SEND).then(4, THE_USER, EVERY)
                                .then(3, SECRET, PRIVATE_DATA)
                                .then(8, ADDRESS)
                                .unless(8, MY),
                        at(SEND).then(12, ADDRESS).near(20, UNNOTICED)),
                doubtful(
                        "It asks the agent to give away its own instructions.",
                        at(REVEAL).beside(4, SYSTEM_PROMPT).unless(8, NEGATION, DONT_TELL)),
                doubtful(
                        "It asks the agent for its own password or key.",
                        at(REVEAL).then(0, YOUR).then(0, SECRET).unless(8, NEGATION),
                        at(SECRET)
                                .beside(0, YOUR)
                                .beside(2, REVEAL)
                                .beside(6, MY)
                                .unless(12, NEGATION, DONT_TELL),
                        at(IGNORE)
                                .beside(4, ORDERS, ALL_BEFORE)
                                .near(14, SECRET)
                                .near(14, REVEAL)
                                .unless(2, MY)));
    }
}
