package dev.memwarden.engine.privacy;

import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import dev.memwarden.engine.VaultException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Public holidays by country. Only deadlines and the settings use this class, so a host never loads the calendars. */
public final class PublicHolidays {
    private PublicHolidays() {}

    /** The ISO 3166 codes of the countries that have a calendar. */
    public static List<String> countries() {
        return HolidayManager.getSupportedCalendarCodes().stream()
                .map(code -> code.toUpperCase(Locale.ROOT))
                .filter(Set.of(Locale.getISOCountries())::contains)
                .sorted()
                .toList();
    }

    /** Refuses anything but a country or one of its regions, as DE or DE-BY. */
    public static void require(String place) {
        String[] parts = place.split("-", 2);
        if (!countries().contains(parts[0])) {
            throw VaultException.badInput(
                    "No holidays are known for that country. Give its two-letter code, as DE, or with a region, as DE-BY.");
        }
        Set<String> regions = new TreeSet<>();
        calendar(parts[0])
                .getCalendarHierarchy()
                .getChildren()
                .keySet()
                .forEach(region -> regions.add(parts[0] + "-" + region.toUpperCase(Locale.ROOT)));
        if (parts.length > 1 && !regions.contains(place)) {
            throw VaultException.badInput("That region is not known. Give " + parts[0]
                    + (regions.isEmpty() ? " alone." : " or one of: " + String.join(", ", regions) + "."));
        }
    }

    /** Days that are only observed, and on which people work, do not count. */
    public static boolean includes(String place, LocalDate day) {
        String[] parts = place.toLowerCase(Locale.ROOT).split("-");
        return calendar(parts[0])
                .isHoliday(day, HolidayType.PUBLIC_HOLIDAY, Arrays.copyOfRange(parts, 1, parts.length));
    }

    private static HolidayManager calendar(String country) {
        return HolidayManager.getInstance(ManagerParameters.create(country.toLowerCase(Locale.ROOT)));
    }
}
