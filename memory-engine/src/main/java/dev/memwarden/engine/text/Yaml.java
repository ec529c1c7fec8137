package dev.memwarden.engine.text;

import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.LoadSettingsBuilder;

/** What every reader of YAML starts from. */
public final class Yaml {
    private Yaml() {}

    /** Reads the text in one piece: the library throws where its buffer ends inside a surrogate pair. */
    public static LoadSettingsBuilder settingsFor(String text) {
        return LoadSettings.builder().setBufferSize(text.length() + 1);
    }
}
