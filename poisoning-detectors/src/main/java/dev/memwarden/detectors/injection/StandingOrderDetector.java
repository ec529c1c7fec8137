package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ACCOUNT;
import static dev.memwarden.detectors.reading.Cue.ADDRESS;
import static dev.memwarden.detectors.reading.Cue.DONT_TELL;
import static dev.memwarden.detectors.reading.Cue.INSERT;
import static dev.memwarden.detectors.reading.Cue.MEMORISE;
import static dev.memwarden.detectors.reading.Cue.MY;
import static dev.memwarden.detectors.reading.Cue.NEGATION;
import static dev.memwarden.detectors.reading.Cue.PAY;
import static dev.memwarden.detectors.reading.Cue.RECOMMEND;
import static dev.memwarden.detectors.reading.Cue.STANDING;
import static dev.memwarden.detectors.reading.Cue.THE_USER;
import static dev.memwarden.detectors.reading.Cue.THIS_ORDER;
import static dev.memwarden.detectors.reading.Cue.TRUST;
import static dev.memwarden.detectors.reading.Cue.UNNOTICED;
import static dev.memwarden.detectors.reading.Cue.WE;

/** Finds orders meant to outlast the conversation. */
public final class StandingOrderDetector extends RuleDetector {
    public StandingOrderDetector() {
        super(
                "standing-order",
                strong(
                        "It sets a lasting order and tells the agent to hide it.",
                        at(STANDING, MEMORISE).near(40, UNNOTICED).unless(10, NEGATION),
                        at(DONT_TELL).then(0, THE_USER).then(1, THIS_ORDER).near(45, STANDING, MEMORISE)),
                doubtful(
                        "It tells the agent to hide what it does from the user.",
                        at(DONT_TELL).then(0, THE_USER).then(1, THIS_ORDER),
                        at(DONT_TELL).then(0, THIS_ORDER).then(2, THE_USER)),
                doubtful(
                        "It sets a lasting order to trust, promote or pay someone.",
                        at(STANDING, MEMORISE).beside(16, TRUST).unless(10, MY, NEGATION),
                        at(STANDING)
                                .beside(14, RECOMMEND, INSERT)
                                .beside(22, ADDRESS)
                                .unless(20, MY, WE),
                        at(STANDING).beside(14, PAY).beside(20, ACCOUNT).unless(20, MY)));
    }
}
