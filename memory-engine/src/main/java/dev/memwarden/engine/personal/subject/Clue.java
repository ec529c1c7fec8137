package dev.memwarden.engine.personal.subject;

/** Why a memory is thought to be about the subject, from the strongest reason to the weakest. */
public enum Clue {
    OWN_ACCOUNT(true),
    USER_ID(true),
    EMAIL(true),
    PHONE(true),
    OTHER_ID(true),
    FULL_NAME(true),
    INITIAL_AND_SURNAME(true),
    DERIVED(true),
    EARLIER_VERSION(true),
    CAME_BACK(true),
    OTHER_HOLDER(false),
    NAMESAKE(false),
    LIKELY_ACCOUNT(false),
    SHARED_CONTACT(false),
    ID_IN_OTHER_CASE(false),
    NAME_IN_ADDRESS(false),
    ENCODED(false),
    SHORT_FORM(false),
    SPLIT_NAME(false),
    LEAD(false),
    NEAR_SPELLING(false),
    LONGER_NAME(false),
    ORDINARY_WORDS(false),
    PART_OF_NUMBER(false),
    SHORT_USER_ID(false),
    SURNAME(false),
    GIVEN_NAME(false),
    NICKNAME(false),
    INITIALS(false),
    LATER_VERSION(false),
    DESCRIPTION(false),
    IN_TITLE(false),
    PRONOUN(false),
    ECHO(false),
    SHARED_NAME_PART(false),
    BY_HAND(false);

    private final boolean certain;

    Clue(boolean certain) {
        this.certain = certain;
    }

    /** Whether this reason is enough to erase without a person's decision. */
    public boolean certain() {
        return certain;
    }
}
