package dev.memwarden.engine.privacy.requests;

/** What a person asks for. */
public enum Right {
    ACCESS(15),
    RECTIFICATION(16),
    ERASURE(17),
    RESTRICTION(18),
    PORTABILITY(20),
    OBJECTION(21);

    private final int article;

    Right(int article) {
        this.article = article;
    }

    /** Its article of the GDPR. */
    public int article() {
        return article;
    }
}
