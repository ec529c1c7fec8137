package dev.memwarden.app.messages;

import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.approval.Proposal;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Lead;
import dev.memwarden.engine.privacy.search.Learned;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.OtherPerson;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.Collectors;

/** How the window and the command line word matches and proposals. */
public final class PrivacyWords {
    /** The grounds for erasure in GDPR Article 17(1), to choose from. */
    public static final String ERASURE_GROUNDS = """
            Art. 17(1)(a): no longer needed
            Art. 17(1)(b): consent withdrawn
            Art. 17(1)(c): objection upheld
            Art. 17(1)(d): unlawfully processed
            Art. 17(1)(e): a law demands it
            Art. 17(1)(f): collected from a child
            CCPA 1798.105: right to delete""";

    private PrivacyWords() {}

    /** Why the memory was matched. It quotes nothing. */
    public static String why(Match match) {
        boolean elsewhere = match.mentions().isEmpty()
                && switch (match.clue()) {
                    case USER_ID, EMAIL, PHONE, OTHER_ID, FULL_NAME, INITIAL_AND_SURNAME -> true;
                    default -> false;
                };
        String leads = match.leads().stream()
                .map(lead -> kind(lead).toLowerCase(Locale.ROOT))
                .distinct()
                .collect(Collectors.joining(" and "));
        if (match.clue() == Clue.LEAD && !leads.isEmpty()) {
            return "It holds the subject's " + leads;
        }
        return why(match.clue())
                + (elsewhere ? ", outside its text" : "")
                + (leads.isEmpty() || match.certain() || match.clue() == Clue.DESCRIPTION
                        ? ""
                        : ". It also holds their " + leads);
    }

    public static String kind(Lead lead) {
        return switch (lead.kind()) {
            case NICKNAME -> "Nickname";
            case OTHER_NAME -> "Former or other name";
            case EMAIL -> "Other e-mail address";
            case PHONE -> "Other phone number";
            case HANDLE -> "Handle";
            case NUMBER -> "Reference number";
            case BIRTH_DATE -> "Date of birth";
            case ADDRESS -> "Postal address";
            case RELATION -> "Relationship";
            case DESCRIPTION -> "Description";
        };
    }

    /** What came of following it. */
    public static String followed(Learned learned) {
        return learned.tooCommon()
                ? "Too common (" + learned.matches() + ")"
                : Texts.count(learned.matches(), "match", "matches");
    }

    /** How this one differs from the subject. */
    public static String who(OtherPerson person) {
        SearchResult.Account account = person.account();
        return account == null
                ? "Has another name"
                : (person.holdsAccount() ? "Holds the account " : "Named in the account ") + account.user();
    }

    public static String unlisted(SearchResult preview) {
        return "Not listed: " + Texts.count(preview.unlisted(), "memory", "memories")
                + " with only a part of the name, as someone else's or in an account that never names the person.";
    }

    public static String act(Act act) {
        return switch (act) {
            case ADD_OFFICER -> "Add an officer";
            case SET_PASSPHRASE -> "Set another person's passphrase";
            case UNDO_IMPORT -> "Undo an import";
            case ERASE_AT_SOURCE -> "Erase at a source";
            case RECTIFY -> "Rectify memories";
            case RETENTION -> "Put a retention rule in force";
            case RELEASE_HOLD -> "Release a legal hold";
            case RESTORE -> "Restore a backup";
            case DELETE_COPY -> "Delete a replaced vault";
            case END_RULE -> "End the second-officer rule";
            case ERASURE -> "Erase a person";
            case DISCLOSE -> "Give a person their data";
            case END_DISCLOSURE_RULE -> "Let one officer disclose alone";
        };
    }

    public static String state(Proposal proposal) {
        Instant aloneFrom = proposal.aloneFrom();
        if (aloneFrom != null) {
            return "One officer suffices from " + aloneFrom.truncatedTo(ChronoUnit.SECONDS);
        }
        return proposal.approver() == null ? "Waits for approval" : "Approved by " + proposal.approver();
    }

    private static String why(Clue clue) {
        return switch (clue) {
            case OWN_ACCOUNT -> "It is in the subject's own account";
            case USER_ID -> "It holds the subject's user id";
            case EMAIL -> "It holds the subject's e-mail address";
            case PHONE -> "It holds the subject's phone number";
            case OTHER_ID -> "It holds a number or handle of the subject's";
            case SHORT_FORM -> "It holds a short form or a part of the name, with the surname";
            case SPLIT_NAME -> "It holds the given name and the surname apart, as in two fields";
            case LEAD -> "It holds something else by which the subject is known";
            case NICKNAME -> "It holds a short form of the given name alone";
            case BY_HAND -> "An officer added it by hand";
            case FULL_NAME -> "It holds the subject's full name";
            case INITIAL_AND_SURNAME -> "It holds the subject's initial and surname";
            case DERIVED -> "It was derived from a certain match";
            case EARLIER_VERSION -> "It is an earlier version of a certain match";
            case CAME_BACK -> "It came again after the subject was erased, and was held";
            case OTHER_HOLDER -> "It is in the account of someone who has the same name and another user id";
            case NAMESAKE -> "It holds the name, but the vault shows that two people have that name";
            case LIKELY_ACCOUNT -> "It is in an account whose id or owner gives one of the subject's identifiers";
            case SHARED_CONTACT -> "It holds a mailbox or a number that other people use too";
            case ID_IN_OTHER_CASE ->
                "It holds the user id with other capitals or accents, which may be another account's";
            case NAME_IN_ADDRESS -> "It holds the name that the subject's e-mail address spells";
            case ENCODED -> "It names the subject in Base64, in garbled letters or in a disguised address";
            case NEAR_SPELLING -> "It holds a near spelling of the name";
            case LONGER_NAME -> "It holds the name as part of a longer one";
            case ORDINARY_WORDS -> "It holds the name in lower case, where it could be ordinary words";
            case PART_OF_NUMBER -> "It holds the phone number among other digits";
            case SHORT_USER_ID -> "It holds the user id, which could be an ordinary word or number";
            case SURNAME -> "It holds the surname alone";
            case GIVEN_NAME -> "It holds a given name alone";
            case INITIALS -> "It holds the subject's initials";
            case LATER_VERSION -> "An earlier version of it is a certain match";
            case DESCRIPTION ->
                "It says \"my sister\", \"our treasurer\" or the like, as the subject is called elsewhere";
            case IN_TITLE -> "The title of its chat names the subject. The title is erased even if the message stays";
            case PRONOUN -> "It goes on from a match, with \"she\", \"he\" or the like";
            case ECHO -> "An agent wrote it later, and it echoes a match";
            case SHARED_NAME_PART -> "It names someone who shares part of the name";
        };
    }
}
