package dev.memwarden.engine.privacy.requests;

/** What a person asks for. */
public enum Right {
    ACCESS(15),
    RECTIFICATION(16),
    ERASURE(17),
    RESTRICTION(18),
    PORTABILITY(20),
    OBJECTION(21);

    /** The grounds for erasure in GDPR Article 17(1), to choose from. */
    public static final String ERASURE_GROUNDS = """
            Art. 17(1)(a): no longer needed
            Art. 17(1)(b): consent withdrawn
            Art. 17(1)(c): objection upheld
            Art. 17(1)(d): unlawfully processed
            Art. 17(1)(e): a law demands it
            Art. 17(1)(f): collected from a child
            CCPA 1798.105: right to delete""";

    private final int article;

    Right(int article) {
        this.article = article;
    }

    /** Its article of the GDPR. */
    public int article() {
        return article;
    }
}
