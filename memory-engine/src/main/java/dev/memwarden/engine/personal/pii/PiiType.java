package dev.memwarden.engine.personal.pii;

/** A kind of personal data. Where two kinds claim the same text, the one declared first wins. */
public enum PiiType {
    CREDENTIAL("Credential"),
    EMAIL_ADDRESS("E-mail address"),
    IBAN_CODE("IBAN"),
    CREDIT_CARD("Payment card"),
    IP_ADDRESS("IP address"),
    US_DRIVER_LICENSE("Driving licence"),
    US_SSN("US Social Security number"),
    NATIONAL_ID("National id or passport"),
    PHONE_NUMBER("Phone number"),
    DATE_OF_BIRTH("Date of birth"),
    STREET_ADDRESS("Street address"),
    PERSON("Name"),
    HEALTH("Health (hint)"),
    RELIGION("Religion or belief (hint)"),
    POLITICS("Political opinion (hint)"),
    UNION_MEMBERSHIP("Union membership (hint)"),
    SEX_LIFE("Sex life or orientation (hint)"),
    ETHNICITY("Ethnic origin (hint)"),
    GENETIC_OR_BIOMETRIC("Genetic or biometric data (hint)"),
    CONVICTION("Conviction or offence (hint)");

    private final String label;

    PiiType(String label) {
        this.label = label;
    }

    /** Its name for people. */
    public String label() {
        return label;
    }

    /** Whether it hints at a special category of GDPR Article 9, or at an offence (Article 10). Finding none proves nothing. */
    public boolean special() {
        return switch (this) {
            case HEALTH, RELIGION, POLITICS, UNION_MEMBERSHIP, SEX_LIFE, ETHNICITY, GENETIC_OR_BIOMETRIC, CONVICTION ->
                true;
            default -> false;
        };
    }
}
