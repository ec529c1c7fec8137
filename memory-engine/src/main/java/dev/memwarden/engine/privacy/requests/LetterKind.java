package dev.memwarden.engine.privacy.requests;

/** A document with a template of its own. */
public enum LetterKind {
    ACKNOWLEDGEMENT,
    /** Asks the person to prove who they are. */
    IDENTITY,
    /** Asks the person what the request is about. */
    CLARIFICATION,
    EXTENSION,
    REPLY,
    REFUSAL,
    /** Tells those who received the data of its correction, erasure or restriction (GDPR Article 19). */
    NOTICE,
    /** A controller's record of processing activities (GDPR Article 30(1)). */
    RECORD,
    /** A processor's (Article 30(2)). */
    PROCESSOR_RECORD;

    /** Whether it is about the whole vault, and so needs no request. */
    public boolean isRecord() {
        return this == RECORD || this == PROCESSOR_RECORD;
    }
}
