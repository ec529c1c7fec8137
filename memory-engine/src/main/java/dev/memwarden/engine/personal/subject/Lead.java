package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Something beside the subject's name, contacts and accounts by which a text may refer to them. */
public record Lead(Kind kind, String value) {
    private static final int MOST_NAME_WORDS = 6;
    private static final int SHORTEST_UNIQUE = 5;
    private static final int SHORTEST_UNIQUE_NUMBER = 8;
    private static final Pattern BIRTH =
            Pattern.compile("birth(?!.?(?:name|place))|\\bdob\\b|born|geburts(?:datum|tag)");
    private static final Pattern ADDRESS = Pattern.compile("ad+ress|street|anschrift|post|zip|^ip");
    private static final Pattern FORMER = Pattern.compile("former|maiden|previous|married|birth|surname|^name$");

    /** What a lead is. */
    public enum Kind {
        NICKNAME,
        OTHER_NAME,
        EMAIL,
        PHONE,
        HANDLE,
        NUMBER,
        BIRTH_DATE,
        ADDRESS,
        /** A word for a relative, such as "my sister". */
        RELATION,
        DESCRIPTION
    }

    /** Reads an officer's KIND=VALUE. The kind is in their own words, so the value's shape decides where it says little. */
    public static Lead given(String identifier) {
        int sign = identifier.indexOf('=');
        String kind =
                Folded.of(identifier.substring(0, Math.max(0, sign))).text().strip();
        String value = identifier.substring(sign + 1).strip();
        if (kind.isEmpty()
                || value.codePoints().filter(Character::isLetterOrDigit).count() < 2) {
            throw VaultException.badInput(
                    "Another identifier must read KIND=VALUE, such as customer-number=C-1042, with two letters or digits or more in the value.");
        }
        Lead lead = new Lead(kindOf(kind, value), value);
        if (lead.forms().isEmpty()) {
            throw VaultException.badInput(
                    lead.kind == Kind.BIRTH_DATE
                            ? "A date of birth needs a day, a month and a year, such as 1988-03-14."
                            : "Another identifier is too long to search for, or has only words such as \"the\". A number has at most 128 letters and digits.");
        }
        return lead;
    }

    /** As an officer would give it. */
    public String identifier() {
        return Texts.word(kind).replace('_', '-') + "=" + value;
    }

    /** Whether it is a number or handle that nobody else has, and that no quantity or word could be taken for. */
    public boolean isUnique() {
        String code = Codes.of(value);
        if (kind == Kind.HANDLE && !Codes.hasDigit(code)) {
            return value.startsWith("@")
                    && code.length() > SHORTEST_UNIQUE
                    && !Lexicon.isName(code)
                    && !Lexicon.isOrdinary(code);
        }
        boolean letters = code.chars().anyMatch(Character::isLetter);
        return (kind == Kind.NUMBER || kind == Kind.HANDLE)
                && code.length() >= (letters ? SHORTEST_UNIQUE : SHORTEST_UNIQUE_NUMBER);
    }

    /** The forms of which a text that holds it has one. See {@link LeadForms}. */
    public Set<String> forms() {
        return LeadForms.of(this);
    }

    /** The whole names that it makes with the subject's own: "Bob" makes Bob Berg, and a former surname Anna Lind. */
    public List<String> namesWith(List<String> own) {
        if (kind != Kind.NICKNAME && kind != Kind.OTHER_NAME) {
            return List.of();
        }
        int words = Passage.of(value).words().size();
        if (words != 1) {
            return kind == Kind.OTHER_NAME && words > 1 && words <= MOST_NAME_WORDS ? List.of(value) : List.of();
        }
        return own.stream()
                .flatMap(typed -> Name.formsOf(typed).stream())
                .filter(name -> name.size() > 1 && name.size() <= MOST_NAME_WORDS && !name.unspaced())
                .map(name -> kind == Kind.NICKNAME
                        ? value + " " + name.surname().plain()
                        : name.given().plain() + " " + value)
                .distinct()
                .toList();
    }

    /** Safe in a log. */
    @Override
    public String toString() {
        return "Lead[" + kind + "]";
    }

    private static Kind kindOf(String kind, String value) {
        Folded folded = Folded.of(value);
        if (value.matches("[^@\\s]+@[^@\\s]+\\.[^@\\s]+")) {
            return Kind.EMAIL;
        }
        if (BIRTH.matcher(kind).find() || (!Dates.of(value).isEmpty() && !kind.matches(".*(?:number|id|no|nr)"))) {
            return Kind.BIRTH_DATE;
        }
        if (ADDRESS.matcher(kind).find()) {
            return Kind.ADDRESS;
        }
        if (kind.matches(".*(?:phone|mobile|fax).*") && !PhoneForms.in(folded).isEmpty()) {
            return Kind.PHONE;
        }
        if (value.startsWith("@") || kind.matches(".*(?:handle|login|user).*")) {
            return Kind.HANDLE;
        }
        if (Codes.hasDigit(folded.text()) && !kind.contains("descr")) {
            return Kind.NUMBER;
        }
        if (kind.contains("nick") || kind.contains("alias")) {
            return Kind.NICKNAME;
        }
        if (FORMER.matcher(kind).find()) {
            return Kind.OTHER_NAME;
        }
        return Kinship.in(value).isPresent() ? Kind.RELATION : Kind.DESCRIPTION;
    }
}
