package dev.memwarden.engine.recall;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;

/** Counts tokens as cl100k_base does. Its table loads on first use. */
public final class TokenCounter {
    private static final Encoding ENCODING = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);

    private TokenCounter() {}

    /** Markers such as {@code <|endoftext|>} count as the plain text that they are. */
    public static int count(String text) {
        return ENCODING.countTokensOrdinary(text);
    }
}
