package dev.memwarden.engine.keys;

/** What the window and the command line ask of a passphrase that a person chooses. Unlocking asks nothing of it. */
public final class Passphrases {

    public static final int SHORTEST = 8;
    public static final String TOO_SHORT =
            "The passphrase needs at least " + SHORTEST + " characters. Four unrelated words are better.";

    private Passphrases() {}

    public static boolean isLongEnough(CharSequence passphrase) {
        return passphrase.codePoints().count() >= SHORTEST;
    }
}
