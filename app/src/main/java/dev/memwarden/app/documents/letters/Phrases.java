package dev.memwarden.app.documents.letters;

import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.util.ULocale;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.util.ResourceBundle;

/** The sentences, dates and numbers of letters in one language. Arguments are never read as patterns. */
final class Phrases {
    private final ResourceBundle patterns;
    private final ULocale locale;

    Phrases(String language) {
        patterns = ResourceBundle.getBundle(Phrases.class.getPackageName() + "." + language + ".phrases");
        locale = language.equals("en") ? ULocale.UK : new ULocale(language);
    }

    String say(String key, Object... arguments) {
        return new MessageFormat(patterns.getString(key), locale).format(arguments);
    }

    /** In the law's own words, where it has them. */
    String say(Law law, String key, Object... arguments) {
        String own = key + "." + Texts.word(law);
        return say(patterns.containsKey(own) ? own : key, arguments);
    }

    String date(LocalDate day) {
        String date = DateFormat.getDateInstance(DateFormat.LONG, locale).format(day);
        return locale.getLanguage().equals("fr") ? date.replaceFirst("^1 ", "1er ") : date;
    }
}
