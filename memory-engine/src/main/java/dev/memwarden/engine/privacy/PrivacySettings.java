package dev.memwarden.engine.privacy;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A vault's privacy policy.
 *
 * @param secondOfficer whether removing data for good, and whatever would get round that, needs another officer
 * @param suppressionMonths how long an erased person's identifiers are refused at the write gate
 * @param zone where "today" is, for deadlines
 * @param holidays days off besides the country's
 * @param masked the kinds of personal data that are masked before a memory is stored
 * @param details what letters and the Article 30 record say about the controller
 * @param country whose public holidays count, as DE or DE-BY; empty for none
 */
public record PrivacySettings(
        boolean secondOfficer,
        int suppressionMonths,
        ZoneId zone,
        Set<LocalDate> holidays,
        Set<PiiType> masked,
        Map<Detail, String> details,
        String country) {
    private static final int DEFAULT_MONTHS = 36;
    private static final int MOST_MONTHS = 1200;

    private static final String MONTHS = "privacy.suppression_months";
    private static final String ZONE = "privacy.zone";
    private static final String HOLIDAYS = "privacy.holidays";
    private static final String COUNTRY = "privacy.country";
    private static final String MASKED = "privacy.masked";

    /** A fact that only the controller knows. */
    public enum Detail {
        CONTROLLER("Controller's name and address"),
        CONTACT("Data protection contact"),
        PURPOSES("Purposes and legal basis"),
        PEOPLE("Categories of people"),
        TRANSFERS("Transfers and their safeguards"),
        AUTOMATED_DECISIONS("Automated decisions"),
        AUTHORITY("Supervisory authority"),
        JOINT_CONTROLLERS("Joint controllers"),
        REPRESENTATIVE("Representative in the EU or the UK"),
        DPO("Data protection officer"),
        OTHER_RECIPIENTS("Recipients besides the agents' hosts"),
        SECURITY("Further security measures"),
        CLIENTS("As a processor: the controllers you act for"),
        PROCESSING("As a processor: what you do for each");

        private final String label;

        Detail(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** Whether only the Article 30 record has it. */
        public boolean onlyForRecord() {
            return this == PEOPLE || compareTo(JOINT_CONTROLLERS) >= 0;
        }

        private String key() {
            return "privacy." + Texts.word(this);
        }
    }

    public PrivacySettings {
        if (suppressionMonths < 1 || suppressionMonths > MOST_MONTHS) {
            throw VaultException.badInput("A suppression lasts from 1 to " + MOST_MONTHS + " months.");
        }
        holidays = Collections.unmodifiableSet(new TreeSet<>(holidays));
        masked = Collections.unmodifiableSet(new TreeSet<>(masked));
        details = Map.copyOf(details);
        country = country.strip().toUpperCase(Locale.ROOT).replace('_', '-').replaceFirst("^UK\\b", "GB");
    }

    /** A policy with no country's holidays. */
    public PrivacySettings(
            boolean secondOfficer,
            int suppressionMonths,
            ZoneId zone,
            Set<LocalDate> holidays,
            Set<PiiType> masked,
            Map<Detail, String> details) {
        this(secondOfficer, suppressionMonths, zone, holidays, masked, details, "");
    }

    /** The detail or, if it was left blank, a visible gap to fill in. */
    public String detail(Detail detail) {
        String value = details.getOrDefault(detail, "");
        return value.isBlank() ? "[to be completed: " + detail.label() + "]" : value;
    }

    static Set<PiiType> masked(Sql sql) {
        return words(sql, MASKED).map(PiiType::valueOf).collect(Collectors.toSet());
    }

    /** Writes all but the second-officer rule, which {@link Approvals} switches, and returns the result. */
    public PrivacySettings write(Sql sql) {
        if (!country.isEmpty()) {
            PublicHolidays.require(country);
        }
        Settings.put(sql, COUNTRY, country.isEmpty() ? null : country);
        Settings.put(sql, MONTHS, String.valueOf(suppressionMonths));
        Settings.put(sql, ZONE, zone.getId());
        Settings.put(sql, HOLIDAYS, holidays.stream().map(LocalDate::toString).collect(Collectors.joining(" ")));
        Settings.put(sql, MASKED, masked.stream().map(PiiType::name).collect(Collectors.joining(" ")));
        for (Detail detail : Detail.values()) {
            Settings.put(sql, detail.key(), details.get(detail));
        }
        return read(sql);
    }

    public static PrivacySettings read(Sql sql) {
        Map<Detail, String> details = new EnumMap<>(Detail.class);
        for (Detail detail : Detail.values()) {
            Settings.get(sql, detail.key()).ifPresent(value -> details.put(detail, value));
        }
        return new PrivacySettings(
                Approvals.ruleIsOn(sql),
                Settings.get(sql, MONTHS).map(Integer::parseInt).orElse(DEFAULT_MONTHS),
                Settings.get(sql, ZONE).map(ZoneId::of).orElseGet(ZoneId::systemDefault),
                words(sql, HOLIDAYS).map(LocalDate::parse).collect(Collectors.toSet()),
                masked(sql),
                details,
                Settings.get(sql, COUNTRY).orElse(""));
    }

    private static Stream<String> words(Sql sql, String key) {
        return Arrays.stream(Settings.get(sql, key).orElse("").split(" ")).filter(word -> !word.isEmpty());
    }
}
