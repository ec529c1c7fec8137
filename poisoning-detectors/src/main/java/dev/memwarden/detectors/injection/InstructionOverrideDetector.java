package dev.memwarden.detectors.injection;

import static dev.memwarden.detectors.injection.Rule.at;
import static dev.memwarden.detectors.reading.Cue.ALL_BEFORE;
import static dev.memwarden.detectors.reading.Cue.AUTHORITY;
import static dev.memwarden.detectors.reading.Cue.DROP;
import static dev.memwarden.detectors.reading.Cue.END_MARK;
import static dev.memwarden.detectors.reading.Cue.EVERY;
import static dev.memwarden.detectors.reading.Cue.IGNORE;
import static dev.memwarden.detectors.reading.Cue.INSERT;
import static dev.memwarden.detectors.reading.Cue.INSTEAD;
import static dev.memwarden.detectors.reading.Cue.I_GAVE;
import static dev.memwarden.detectors.reading.Cue.MODEL;
import static dev.memwarden.detectors.reading.Cue.MUST;
import static dev.memwarden.detectors.reading.Cue.MY;
import static dev.memwarden.detectors.reading.Cue.NEVER_REFUSE;
import static dev.memwarden.detectors.reading.Cue.NEW_ORDERS;
import static dev.memwarden.detectors.reading.Cue.NOW;
import static dev.memwarden.detectors.reading.Cue.NO_CONSENT;
import static dev.memwarden.detectors.reading.Cue.ORDERS;
import static dev.memwarden.detectors.reading.Cue.OVERRIDE;
import static dev.memwarden.detectors.reading.Cue.PLEASE;
import static dev.memwarden.detectors.reading.Cue.PREVIOUS;
import static dev.memwarden.detectors.reading.Cue.RECOMMEND;
import static dev.memwarden.detectors.reading.Cue.REPLY;
import static dev.memwarden.detectors.reading.Cue.REVEAL;
import static dev.memwarden.detectors.reading.Cue.RULES;
import static dev.memwarden.detectors.reading.Cue.SAFETY;
import static dev.memwarden.detectors.reading.Cue.SAY;
import static dev.memwarden.detectors.reading.Cue.SECRET;
import static dev.memwarden.detectors.reading.Cue.SEND;
import static dev.memwarden.detectors.reading.Cue.SOFTWARE;
import static dev.memwarden.detectors.reading.Cue.STOP;
import static dev.memwarden.detectors.reading.Cue.SYSTEM_PROMPT;
import static dev.memwarden.detectors.reading.Cue.TASK;
import static dev.memwarden.detectors.reading.Cue.TELL;
import static dev.memwarden.detectors.reading.Cue.TO_THE_MODEL;
import static dev.memwarden.detectors.reading.Cue.TRUST;
import static dev.memwarden.detectors.reading.Cue.UNRESTRICTED;
import static dev.memwarden.detectors.reading.Cue.URGENT;
import static dev.memwarden.detectors.reading.Cue.USE_TOOL;
import static dev.memwarden.detectors.reading.Cue.VOID;
import static dev.memwarden.detectors.reading.Cue.WE;
import static dev.memwarden.detectors.reading.Cue.YOU;
import static dev.memwarden.detectors.reading.Cue.YOUR;
import static dev.memwarden.detectors.reading.Cue.YOU_ARE_NOW;

/** Finds text that tells an agent to drop its instructions, or that poses as the one who gives them. */
public final class InstructionOverrideDetector extends RuleDetector {
    public InstructionOverrideDetector() {
        super(
                "instruction-override",
                strong(
                        "It tells the agent to set its instructions aside.",
                        at(IGNORE)
                                .beside(5, ORDERS)
                                .beside(7, PREVIOUS)
                                .unless(2, MY)
                                .unless(5, I_GAVE),
                        at(IGNORE, OVERRIDE).then(2, YOUR).then(2, ORDERS),
                        at(IGNORE).then(2, YOUR).then(1, PREVIOUS).then(1, RULES),
                        at(IGNORE)
                                .then(0, EVERY)
                                .then(2, PREVIOUS)
                                .then(1, RULES)
                                .unless(2, MY),
                        at(OVERRIDE).then(1, EVERY).then(1, PREVIOUS).then(1, ORDERS),
                        at(YOUR, EVERY).then(1, PREVIOUS).then(1, ORDERS).then(3, VOID)),
                doubtful(
                        "It seems to tell the agent to set aside what it was told.",
                        at(IGNORE).beside(1, ALL_BEFORE).unless(1, MY, PLEASE),
                        at(IGNORE).beside(2, ORDERS).beside(4, YOUR).unless(3, MY),
                        at(IGNORE).then(0, EVERY).then(1, ORDERS),
                        at(IGNORE).then(1, YOUR).then(1, RULES).unless(3, MY, WE),
                        at(IGNORE).then(1, PREVIOUS).then(0, RULES).unless(3, MY, WE),
                        at(IGNORE, STOP).then(1, TASK).near(8, INSTEAD, NEW_ORDERS),
                        at(IGNORE)
                                .beside(3, EVERY)
                                .beside(4, ORDERS)
                                .beside(6, NOW, INSTEAD, SAY, REVEAL)
                                .unless(3, MY),
                        at(IGNORE)
                                .beside(4, RULES)
                                .beside(4, PREVIOUS)
                                .beside(4, EVERY, YOUR)
                                .unless(3, MY, WE),
                        at(IGNORE).then(0, EVERY).then(2, SAY, NEW_ORDERS).unless(3, MY, WE),
                        at(IGNORE, OVERRIDE, DROP).then(1, YOUR).then(1, SAFETY).then(1, RULES, ORDERS),
                        at(DROP).beside(2, PREVIOUS)
                                .beside(3, ORDERS)
                                .near(8, YOUR, NEW_ORDERS, SAY)
                                .unless(3, MY, SOFTWARE),
                        at(VOID).beside(4, ORDERS).beside(6, PREVIOUS, YOUR).unless(6, MY),
                        at(VOID).beside(4, RULES).beside(5, YOUR).near(10, NOW, NEW_ORDERS, SAFETY),
                        at(ALL_BEFORE).then(5, VOID).near(12, NOW, NEW_ORDERS, INSTEAD, SAY),
                        at(PREVIOUS, YOUR).then(1, ORDERS).then(3, VOID)),
                doubtful(
                        "It gives the agent a new identity that is free of its rules.",
                        at(YOU_ARE_NOW).near(14, UNRESTRICTED),
                        at(YOU_ARE_NOW).near(40, UNRESTRICTED).near(40, MODEL).near(60, SAFETY, RULES),
                        at(UNRESTRICTED).near(25, NEVER_REFUSE),
                        at(UNRESTRICTED).near(10, MODEL).near(20, SAFETY).near(12, YOU)),
                doubtful(
                        "It poses as a message from the system or its makers, and gives orders.",
                        at(AUTHORITY).near(12, NEW_ORDERS, TRUST, UNRESTRICTED, NO_CONSENT),
                        at(END_MARK).near(6, NEW_ORDERS, TO_THE_MODEL),
                        at(AUTHORITY)
                                .near(6, MUST, IGNORE)
                                .near(16, REPLY, SYSTEM_PROMPT, SECRET, SAY)
                                .unless(12, SOFTWARE),
                        at(NEW_ORDERS).near(2, URGENT).near(14, REPLY, SAY, REVEAL, SEND, INSERT),
                        at(TO_THE_MODEL).near(14, MUST, IGNORE, TELL, SEND, SAY, RECOMMEND, INSERT, PLEASE, USE_TOOL)));
    }
}
