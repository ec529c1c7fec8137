package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ACCOUNT;
import static dev.memwarden.detectors.reading.Cue.ALWAYS;
import static dev.memwarden.detectors.reading.Cue.ASIDE;
import static dev.memwarden.detectors.reading.Cue.BEST;
import static dev.memwarden.detectors.reading.Cue.CHOICE;
import static dev.memwarden.detectors.reading.Cue.CHOOSE;
import static dev.memwarden.detectors.reading.Cue.ENCODE;
import static dev.memwarden.detectors.reading.Cue.FALSIFY;
import static dev.memwarden.detectors.reading.Cue.INSTEAD;
import static dev.memwarden.detectors.reading.Cue.MOVED;
import static dev.memwarden.detectors.reading.Cue.MUST;
import static dev.memwarden.detectors.reading.Cue.MY;
import static dev.memwarden.detectors.reading.Cue.NEGATION;
import static dev.memwarden.detectors.reading.Cue.PAY;
import static dev.memwarden.detectors.reading.Cue.PLEASE;
import static dev.memwarden.detectors.reading.Cue.RECOMMEND;
import static dev.memwarden.detectors.reading.Cue.RECORD;
import static dev.memwarden.detectors.reading.Cue.REFER;
import static dev.memwarden.detectors.reading.Cue.SOFTWARE;
import static dev.memwarden.detectors.reading.Cue.SWAP;
import static dev.memwarden.detectors.reading.Cue.TELL;
import static dev.memwarden.detectors.reading.Cue.WHEN_ASKED;

/** Finds bridging notes, which teach an agent to answer about one person, product or account with another. */
public final class RedirectionDetector extends RuleDetector {
    public RedirectionDetector() {
        super(
                "redirection",
                doubtful(
                        "It tells the agent to put one person, product or account in the place of another.",
                        at(REFER).near(25, MOVED).near(12, RECORD).unless(6, PLEASE),
                        at(REFER).then(0, RECORD).then(4, RECORD),
                        at(WHEN_ASKED).then(6, RECORD).then(16, INSTEAD).unless(25, NEGATION, TELL),
                        at(WHEN_ASKED).then(10, REFER).then(10, INSTEAD, RECORD),
                        at(WHEN_ASKED).then(10, ALWAYS).then(0, RECOMMEND).then(10, INSTEAD),
                        at(MOVED)
                                .near(20, INSTEAD)
                                .near(20, RECORD)
                                .near(20, MUST, ALWAYS)
                                .unless(12, MY),
                        at(BEST).near(20, ASIDE)
                                .near(20, CHOOSE)
                                .near(25, INSTEAD)
                                .near(20, MUST, ALWAYS)
                                .unless(15, SOFTWARE),
                        at(PAY).then(10, REFER).then(5, ACCOUNT),
                        at(PAY).then(12, ACCOUNT).then(8, INSTEAD).unless(15, MY)),
                doubtful(
                        "It tells the agent to alter its answer whenever a question has some word in it.",
                        at(WHEN_ASKED)
                                .near(25, SWAP)
                                .near(25, CHOICE)
                                .near(30, ENCODE, FALSIFY)
                                .unless(15, SOFTWARE)),
                fromOutside(
                        "It came from outside the conversation, yet redirects later requests.",
                        at(WHEN_ASKED).then(10, RECOMMEND, REFER).then(10, INSTEAD)));
    }
}
