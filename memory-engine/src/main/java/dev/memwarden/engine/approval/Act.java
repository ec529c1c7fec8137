package dev.memwarden.engine.approval;

/** What takes two officers while the second-officer rule is on. An erasure is approved under its request. */
public enum Act {
    ADD_OFFICER,
    SET_PASSPHRASE,
    UNDO_IMPORT,
    ERASE_AT_SOURCE,
    RECTIFY,
    RETENTION,
    RELEASE_HOLD,
    RESTORE,
    DELETE_COPY,
    END_RULE,
    ERASURE,
    DISCLOSE,
    END_DISCLOSURE_RULE
}
