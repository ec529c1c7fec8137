package dev.memwarden.engine.personal.pii;

import dev.memwarden.engine.models.Encoder;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Finds and masks personal data. Thread-safe, and linear in the length of the text. Rules find what has a fixed shape. The
 * model, which takes milliseconds a sentence, runs only when a name, an address, a date of birth or a hint is asked for.
 */
public final class PiiFinder {
    private static final Set<PiiType> ALL = Collections.unmodifiableSet(EnumSet.allOf(PiiType.class));

    private PiiFinder() {}

    /** All personal data, in order and without overlaps. */
    public static List<PiiSpan> find(String text) {
        return find(text, ALL);
    }

    /** The personal data of those kinds, in order and without overlaps. */
    public static List<PiiSpan> find(String text, Set<PiiType> types) {
        return find(text, types, Encoder::isInstalled);
    }

    /** Names what finds personal data now, so that what an earlier or a weaker finder found can be read again. */
    public static String edition() {
        return Encoder.isInstalled() ? "model-1" : "rules-2";
    }

    /** All that a build without the model finds. */
    static List<PiiSpan> findByRules(String text) {
        return find(text, ALL, () -> false);
    }

    private static List<PiiSpan> find(String text, Set<PiiType> types, BooleanSupplier hasModel) {
        Spans spans = new Spans(text);
        // Kinds that come earlier run even if they are not wanted, so that a card is never taken for a phone.
        PiiType last = types.stream().max(Comparator.naturalOrder()).orElse(PiiType.CREDENTIAL);
        Credentials.find(spans);
        if (last != PiiType.CREDENTIAL) {
            Identifiers.find(spans);
        }
        if (last.compareTo(PiiType.PHONE_NUMBER) >= 0) {
            Phones.find(spans);
        }
        if (!Collections.disjoint(types, PersonalDataModel.TYPES)) {
            BirthDates.find(spans);
            if (hasModel.getAsBoolean()) {
                PersonalDataModel.find(spans);
            } else {
                Addresses.find(spans);
                PersonNames.find(spans);
                SpecialCategories.find(spans);
            }
        }
        return spans.inOrder(types);
    }

    /** Passwords, tokens and private keys alone. */
    public static List<PiiSpan> credentials(String text) {
        return find(text, EnumSet.of(PiiType.CREDENTIAL));
    }

    /** The text with all personal data replaced by its kind, such as {@code [EMAIL_ADDRESS]}. */
    public static String mask(String text) {
        return mask(text, ALL);
    }

    /** The text with those kinds of personal data replaced by their kind. */
    public static String mask(String text, Set<PiiType> types) {
        return mask(text, find(text, types));
    }

    /** The text with these spans, which are in order and do not overlap, replaced by their kind. */
    public static String mask(String text, List<PiiSpan> spans) {
        StringBuilder masked = new StringBuilder(text.length());
        int at = 0;
        for (PiiSpan span : spans) {
            masked.append(text, at, span.start())
                    .append('[')
                    .append(span.type())
                    .append(']');
            at = span.end();
        }
        return masked.append(text, at, text.length()).toString();
    }

    /** The text with credentials replaced by {@code [CREDENTIAL]}. */
    public static String maskCredentials(String text) {
        return mask(text, credentials(text));
    }
}
