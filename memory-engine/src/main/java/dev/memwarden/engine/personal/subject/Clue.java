package dev.memwarden.engine.personal.subject;

/** Why a memory is thought to be about the subject, from the strongest reason to the weakest. */
public enum Clue {
    OWN_ACCOUNT(true, "It is in the subject's own account"),
    USER_ID(true, "It holds the subject's user id"),
    EMAIL(true, "It holds the subject's e-mail address"),
    PHONE(true, "It holds the subject's phone number"),
    FULL_NAME(true, "It holds the subject's full name"),
    INITIAL_AND_SURNAME(true, "It holds the subject's initial and surname"),
    DERIVED(true, "It was derived from a certain match"),
    EARLIER_VERSION(true, "It is an earlier version of a certain match"),
    CAME_BACK(true, "It came again after the subject was erased, and was held"),
    OTHER_HOLDER(false, "It is in the account of someone who has the same name and another user id"),
    NAMESAKE(false, "It holds the name, but the vault shows that two people have that name"),
    LIKELY_ACCOUNT(false, "It is in an account whose id or owner gives one of the subject's identifiers"),
    SHARED_CONTACT(false, "It holds a mailbox or a number that other people use too"),
    ID_IN_OTHER_CASE(false, "It holds the user id with other capitals or accents, which may be another account's"),
    NAME_IN_ADDRESS(false, "It holds the name that the subject's e-mail address spells"),
    ENCODED(false, "It holds Base64 that names the subject"),
    NEAR_SPELLING(false, "It holds a near spelling of the name"),
    LONGER_NAME(false, "It holds the name as part of a longer one"),
    ORDINARY_WORDS(false, "It holds the name in lower case, where it could be ordinary words"),
    PART_OF_NUMBER(false, "It holds the phone number among other digits"),
    SHORT_USER_ID(false, "It holds the user id, which could be an ordinary word or number"),
    SURNAME(false, "It holds the surname alone"),
    GIVEN_NAME(false, "It holds a given name alone"),
    INITIALS(false, "It holds the subject's initials"),
    LATER_VERSION(false, "An earlier version of it is a certain match"),
    DESCRIPTION(false, "It says \"my sister\" or the like, as this account calls the subject elsewhere"),
    PRONOUN(false, "It follows a match and says only \"she\", \"he\" or the like"),
    ECHO(false, "An agent wrote it later, and it echoes a match"),
    SHARED_NAME_PART(false, "It names someone who shares part of the name");

    private final boolean certain;
    private final String why;

    Clue(boolean certain, String why) {
        this.certain = certain;
        this.why = why;
    }

    /** Whether this reason is enough to erase without a person's decision. */
    public boolean certain() {
        return certain;
    }

    /** The reason in words, which quote nothing. */
    public String why() {
        return why;
    }
}
