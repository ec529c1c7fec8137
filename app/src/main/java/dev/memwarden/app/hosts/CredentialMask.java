package dev.memwarden.app.hosts;

import dev.memwarden.engine.privacy.pii.PiiFinder;
import java.util.regex.Pattern;

/** Masks the credentials in what a host records, much of which is JSON. */
public final class CredentialMask {
    private static final Pattern ESCAPED_SPACE = Pattern.compile("\\\\[nrt]");

    private CredentialMask() {}

    public static String apply(String text) {
        String masked = PiiFinder.maskCredentials(text);
        // After an escaped line break a token looks like the end of a word. Two spaces keep the offsets.
        String spaced = ESCAPED_SPACE.matcher(masked).replaceAll("  ");
        return spaced.equals(masked) ? masked : PiiFinder.mask(masked, PiiFinder.credentials(spaced));
    }
}
