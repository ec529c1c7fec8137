package dev.memwarden.engine.approval;

/** What takes two officers while the second-officer rule is on. An erasure is approved under its request. */
public enum Act {
    ADD_OFFICER("Add an officer"),
    SET_PASSPHRASE("Set another person's passphrase"),
    UNDO_IMPORT("Undo an import"),
    ERASE_AT_SOURCE("Erase at a source"),
    RECTIFY("Rectify memories"),
    RETENTION("Put a retention rule in force"),
    RELEASE_HOLD("Release a legal hold"),
    RESTORE("Restore a backup"),
    DELETE_COPY("Delete a replaced vault"),
    END_RULE("End the second-officer rule");

    private final String words;

    Act(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }
}
