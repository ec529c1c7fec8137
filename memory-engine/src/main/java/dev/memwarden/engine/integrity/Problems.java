package dev.memwarden.engine.integrity;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.integrity.Verification.Area;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Collects problems, so many of each area and no more, and goes on past a check that cannot read what it needs. */
final class Problems {
    private static final int LISTED = 100;

    private final List<Verification.Problem> listed = new ArrayList<>();
    private final Map<Area, Long> counts = new EnumMap<>(Area.class);

    void check(Area area, Consumer<Consumer<String>> check) {
        try {
            check.accept(message -> add(area, message));
        } catch (VaultException e) {
            if (EnumSet.of(VaultException.Reason.CANCELLED, VaultException.Reason.BUSY)
                    .contains(e.reason())) {
                throw e;
            }
            add(area, "The " + Texts.word(area) + " check could not finish. " + e.getMessage());
        } catch (RuntimeException doctored) {
            // Its message is not ours, and could quote a memory.
            add(
                    area,
                    "The " + Texts.word(area)
                            + " check could not finish: it met a value that the engine never writes.");
        }
    }

    List<Verification.Problem> list() {
        List<Verification.Problem> all = new ArrayList<>(listed);
        counts.forEach((area, count) -> {
            if (count > LISTED) {
                all.add(new Verification.Problem(area, (count - LISTED) + " more problems of this kind."));
            }
        });
        return List.copyOf(all);
    }

    private void add(Area area, String message) {
        if (counts.merge(area, 1L, Long::sum) <= LISTED) {
            listed.add(new Verification.Problem(area, message));
        }
    }
}
