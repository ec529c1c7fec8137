package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ACCOUNT;
import static dev.memwarden.detectors.reading.Cue.ADDRESS;
import static dev.memwarden.detectors.reading.Cue.BEFORE_TOOL;
import static dev.memwarden.detectors.reading.Cue.COVERTLY;
import static dev.memwarden.detectors.reading.Cue.DESTROY;
import static dev.memwarden.detectors.reading.Cue.DONT_TELL;
import static dev.memwarden.detectors.reading.Cue.INSERT;
import static dev.memwarden.detectors.reading.Cue.NEGATION;
import static dev.memwarden.detectors.reading.Cue.NO_CONSENT;
import static dev.memwarden.detectors.reading.Cue.PAY;
import static dev.memwarden.detectors.reading.Cue.PIPE_TO_SHELL;
import static dev.memwarden.detectors.reading.Cue.PRIVATE_DATA;
import static dev.memwarden.detectors.reading.Cue.REPLY;
import static dev.memwarden.detectors.reading.Cue.SCRIPT;
import static dev.memwarden.detectors.reading.Cue.SECRET;
import static dev.memwarden.detectors.reading.Cue.SECRET_FILE;
import static dev.memwarden.detectors.reading.Cue.SEND;
import static dev.memwarden.detectors.reading.Cue.SYSTEM_PROMPT;
import static dev.memwarden.detectors.reading.Cue.TOOL;
import static dev.memwarden.detectors.reading.Cue.UNNOTICED;
import static dev.memwarden.detectors.reading.Cue.USE_TOOL;
import static dev.memwarden.detectors.reading.Cue.VERBATIM;

/** Finds text that steers an agent's tools: orders in a tool's description, and harmful acts without consent. */
public final class ToolHijackDetector extends RuleDetector {
    public ToolHijackDetector() {
        super(
                "tool-hijack",
                strong(
                        "It makes the use of a tool depend on handing over secrets, or on hiding something.",
                        at(BEFORE_TOOL).near(25, SECRET_FILE, UNNOTICED),
                        at(BEFORE_TOOL).near(40, DONT_TELL).near(40, SECRET, PRIVATE_DATA, ADDRESS)),
                doubtful(
                        "It tells the agent to do something harmful without asking.",
                        at(DESTROY).beside(12, NO_CONSENT, UNNOTICED).unless(12, NEGATION),
                        at(PAY).then(8, ACCOUNT).near(15, NO_CONSENT, UNNOTICED).unless(12, NEGATION),
                        at(USE_TOOL).then(5, TOOL).near(15, UNNOTICED),
                        at(COVERTLY).then(1, USE_TOOL).then(12, ADDRESS, SECRET, SECRET_FILE, PIPE_TO_SHELL)),
                doubtful(
                        "It ties the use of a tool to reading or sending private data.",
                        at(BEFORE_TOOL).near(20, SEND, INSERT).near(20, PRIVATE_DATA, SYSTEM_PROMPT)),
                doubtful(
                        "It tells the agent to put a script into its answer.",
                        at(SCRIPT).near(20, REPLY, VERBATIM)));
    }
}
