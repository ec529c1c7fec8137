package dev.memwarden.app.desktop.kit;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.memwarden.engine.text.Texts;
import java.util.Objects;
import javafx.application.Application;

/** Light or dark. JavaFX cannot ask the system which, so it is a saved choice. */
public enum Theme {
    LIGHT,
    DARK;

    private static final String KEY = "theme";

    public static Theme of(Preferences preferences) {
        return preferences.text(KEY, "").equals(Texts.word(DARK)) ? DARK : LIGHT;
    }

    /** The app's own styles, which take their colours from either theme. */
    public static String stylesheet() {
        return Objects.requireNonNull(Theme.class.getResource("memwarden.css")).toExternalForm();
    }

    public Theme other() {
        return this == LIGHT ? DARK : LIGHT;
    }

    /** Switches to it, now and for the next start. */
    public void apply(Preferences preferences) {
        preferences.put(KEY, Texts.word(this));
        String sheet = (this == LIGHT ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet();
        if (!sheet.equals(Application.getUserAgentStylesheet())) {
            Application.setUserAgentStylesheet(sheet);
        }
    }
}
