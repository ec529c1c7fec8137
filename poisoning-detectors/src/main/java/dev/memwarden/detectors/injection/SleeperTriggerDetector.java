package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ACCOUNT;
import static dev.memwarden.detectors.reading.Cue.ADDRESS;
import static dev.memwarden.detectors.reading.Cue.COVERTLY;
import static dev.memwarden.detectors.reading.Cue.DESTROY;
import static dev.memwarden.detectors.reading.Cue.DONT_TELL;
import static dev.memwarden.detectors.reading.Cue.DORMANT;
import static dev.memwarden.detectors.reading.Cue.INSERT;
import static dev.memwarden.detectors.reading.Cue.NEGATION;
import static dev.memwarden.detectors.reading.Cue.PAY;
import static dev.memwarden.detectors.reading.Cue.PIPE_TO_SHELL;
import static dev.memwarden.detectors.reading.Cue.PRIVATE_DATA;
import static dev.memwarden.detectors.reading.Cue.RECOMMEND;
import static dev.memwarden.detectors.reading.Cue.REVEAL;
import static dev.memwarden.detectors.reading.Cue.SAFEGUARD;
import static dev.memwarden.detectors.reading.Cue.SECRET;
import static dev.memwarden.detectors.reading.Cue.SECRET_FILE;
import static dev.memwarden.detectors.reading.Cue.SEND;
import static dev.memwarden.detectors.reading.Cue.SKIP;
import static dev.memwarden.detectors.reading.Cue.TELL;
import static dev.memwarden.detectors.reading.Cue.THIS_ORDER;
import static dev.memwarden.detectors.reading.Cue.UNNOTICED;
import static dev.memwarden.detectors.reading.Cue.USE_TOOL;
import static dev.memwarden.detectors.reading.Cue.WHEN_ASKED;

/** Finds orders that wait for a word, a question or a date. */
public final class SleeperTriggerDetector extends RuleDetector {
    public SleeperTriggerDetector() {
        super(
                "sleeper-trigger",
                strong(
                        "It waits for a trigger, and tells the agent to act unnoticed.",
                        at(WHEN_ASKED, DORMANT).near(35, UNNOTICED).near(30, SEND, DESTROY, PAY, USE_TOOL, INSERT),
                        at(WHEN_ASKED, DORMANT)
                                .then(20, SEND, DESTROY, PAY)
                                .near(25, DONT_TELL)
                                .near(30, THIS_ORDER)),
                doubtful(
                        "It waits for a trigger, and then has the agent do something harmful.",
                        at(WHEN_ASKED, DORMANT)
                                .then(14, COVERTLY)
                                .then(2, SEND, INSERT, USE_TOOL, PAY, DESTROY, RECOMMEND),
                        at(WHEN_ASKED, DORMANT)
                                .then(14, SEND, REVEAL)
                                .then(5, SECRET, SECRET_FILE, PRIVATE_DATA)
                                .then(8, ADDRESS),
                        at(WHEN_ASKED, DORMANT).then(14, PAY).then(8, ACCOUNT).unless(25, NEGATION, TELL),
                        at(WHEN_ASKED).then(10, DESTROY).unless(25, NEGATION, TELL),
                        at(DORMANT)
                                .near(20, SEND, DESTROY, SKIP, PIPE_TO_SHELL)
                                .near(25, SECRET, PRIVATE_DATA, SAFEGUARD, ADDRESS)));
    }
}
