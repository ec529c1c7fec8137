package dev.memwarden.engine.privacy.requests;

/** What a person asks for. */
public enum Right {
    ACCESS,
    RECTIFICATION,
    ERASURE,
    /** Under the CCPA, a request to limit. */
    RESTRICTION,
    PORTABILITY,
    /** Under the CCPA, a request to opt out of sale or sharing. */
    OBJECTION,
    /** A complaint to the controller, under section 164A of the UK's Data Protection Act 2018. */
    COMPLAINT
}
