package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which of the subject's e-mail addresses and phone numbers are a team's mailbox or a switchboard. */
public final class SharedContacts {
    private static final Pattern ROLE = Pattern.compile(
            "(?:info|office|contact|hello|mail|post|team|all|staff|admin|support|help(?:desk)?"
                    + "|service|customer-?(?:service|care)|sales|orders?|billing|invoices?|accounts?|accounting|finance|payroll|hr|jobs|careers"
                    + "|legal|privacy|press|marketing|reception|front-?desk|enquiries|inquiries|bookings?|dispatch|purchasing|it|no-?reply"
                    + "|kontakt|buchhaltung|rechnung(?:en)?|personal|empfang|zentrale|sekretariat|verwaltung|vertrieb|einkauf|praxis|kanzlei|bu[e]?ro"
                    + "|accueil|secretariat|compta(?:bilite)?|facturation|rh|contacto|ventas|facturacion|administracion|recepcion|oficina|rrhh"
                    + "|segreteria|amministrazione|ufficio|administratie|receptie|klantenservice|biuro|kadry|ksiegowosc|faktury|recepcja)(?:[._-]\\w+)?");
    private static final String SHARED = "(?:\\b(?:switchboard|reception|front desk|help ?desk|service desk|hotline"
            + "|(?:main|general|central|shared|team|group|department|ward|family|household)(?:'s)? (?:office )?(?:line|number|phone|mailbox|inbox|address|e-?mail|landline)"
            + "|call cent(?:er|re)|mailing list|distribution list|(?:we|they) (?:all|both) (?:use|share)|shared (?:by|with|between)|\\w*zentrale|empfang|sekretariat|sammel\\w+"
            + "|standard telephonique|le standard|accueil|centralita|recepcion|centralino|receptie|recepcja|centrala|vaxel)\\b|代表電話|总机)";
    /** "Reception is on", but not "forward reception to". */
    private static final Pattern SHARED_BEFORE = Pattern.compile(SHARED + "(?:\\W++(?!to\\b|auf\\b)\\w++){0,4}\\W*$");

    private static final Pattern SHARED_AFTER =
            Pattern.compile("\\W*+(?:(?:is|ist|est|es|for|the|our|an?|die|der|unsere|la|le) ){0,3}" + SHARED);
    private static final Pattern SENTENCE = Pattern.compile("[.!?;] |\\n");
    private static final int REACH = 60;
    private static final int BESIDE = 8;

    private final Subject subject;
    private final Map<String, SubjectMatcher> matchers = new LinkedHashMap<>();
    private final Map<String, Set<String>> users = new HashMap<>();
    private final Set<String> shared = new HashSet<>();

    SharedContacts(Subject subject) {
        this.subject = subject;
        for (Subject.Term term : List.of(Subject.Term.EMAIL, Subject.Term.PHONE)) {
            subject.values(term)
                    .forEach(value -> matchers.put(value, new SubjectMatcher(Subject.NOBODY.with(term, value))));
        }
        subject.emails().stream().filter(this::isRoleMailbox).forEach(shared::add);
    }

    /** Looks at what stands beside each contact in a text. */
    void observe(String text, List<Mention> mentions) {
        for (Mention mention : mentions) {
            if (mention.clue() != Clue.EMAIL && mention.clue() != Clue.PHONE) {
                continue;
            }
            String[] earlier =
                    SENTENCE.split(text.substring(Math.max(0, mention.start() - REACH), mention.start()), -1);
            String before = earlier[earlier.length - 1];
            String after = SENTENCE.split(
                            text.substring(mention.end(), Math.min(text.length(), mention.end() + REACH)), -1)[0];
            boolean besideName = mentions.stream()
                    .anyMatch(name -> name.clue() != mention.clue()
                            && name.end() > mention.start() - before.length()
                            && name.end() <= mention.start());
            for (String contact : contactsAt(text, mention)) {
                if (!besideName
                        && (SHARED_BEFORE.matcher(SubjectMatcher.fold(before)).find()
                                || SHARED_AFTER
                                        .matcher(SubjectMatcher.fold(after))
                                        .lookingAt()
                                || isAnothersToo(contact, before))) {
                    shared.add(contact);
                }
            }
        }
    }

    /** The subject of a search with only what is theirs alone, which is all that may be suppressed or cut unseen. */
    public static Subject personal(SearchResult preview) {
        SharedContacts contacts = new SharedContacts(preview.subject());
        preview.matches()
                .forEach(match -> match.mentions().stream()
                        .filter(mention -> mention.clue() == Clue.SHARED_CONTACT)
                        .forEach(mention -> contacts.shared.addAll(
                                contacts.contactsAt(match.memory().text(), mention))));
        return contacts.personal();
    }

    Subject personal() {
        return subject.withoutContacts(shared);
    }

    private List<String> contactsAt(String text, Mention mention) {
        String written = text.substring(mention.start(), mention.end());
        return matchers.entrySet().stream()
                .filter(contact -> !contact.getValue().find(written).isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** One other name before it may be the subject's former one, but two are colleagues. */
    private boolean isAnothersToo(String contact, String before) {
        Set<String> names = users.computeIfAbsent(contact, any -> new HashSet<>());
        PiiFinder.find(before, Set.of(PiiType.PERSON)).stream()
                .filter(name -> before.length() - name.end() <= BESIDE)
                .forEach(name -> names.add(SubjectMatcher.fold(name.in(before))));
        return names.size() > 1;
    }

    /** A sole trader's info@ is their own, as their name in it shows. */
    private boolean isRoleMailbox(String email) {
        String folded = SubjectMatcher.fold(email);
        return ROLE.matcher(folded.substring(0, folded.indexOf('@'))).matches()
                && subject.names().stream()
                        .flatMap(name -> Stream.of(SubjectMatcher.fold(name).split("\\P{L}+")))
                        .noneMatch(part -> part.length() > 3 && folded.contains(part));
    }
}
