package dev.memwarden.benchmarks.faults;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a vault must hold, going by what its writers were told. */
final class Promises {
    private final Set<String> expected = new HashSet<>();
    private List<String> inDoubt = List.of();
    private String effect = "";

    long acknowledged;

    /** Follows what a {@link Victim} said, and returns the effect of the step that it died in, if any. */
    String hear(List<String> lines) {
        effect = "";
        inDoubt = List.of();
        for (String line : lines) {
            List<String> words = List.of(line.strip().split(" ", -1));
            if (words.get(0).equals("try")) {
                effect = words.get(1);
                inDoubt = words.subList(2, words.size());
            } else if (line.equals("ack")) {
                acknowledged += effect.equals("add") ? inDoubt.size() : 0;
                settle(effect.equals("add"));
            }
        }
        return effect;
    }

    /** The unacknowledged step may have happened or not, but only as a whole. */
    void check(Set<String> present) {
        long there = inDoubt.stream().filter(present::contains).count();
        Rig.require(there == 0 || there == inDoubt.size(), "A step is half there: " + inDoubt);
        settle(there > 0);
        List<String> lost =
                expected.stream().filter(key -> !present.contains(key)).toList();
        List<String> extra =
                present.stream().filter(key -> !expected.contains(key)).toList();
        Rig.require(lost.isEmpty(), "Acknowledged writes were lost: " + lost);
        Rig.require(extra.isEmpty(), "Writes whose removal was acknowledged are back: " + extra);
    }

    void forget() {
        expected.clear();
    }

    private void settle(boolean there) {
        inDoubt.forEach(there ? expected::add : expected::remove);
        inDoubt = List.of();
        effect = "";
    }
}
