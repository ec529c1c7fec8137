package dev.memwarden.app.desktop.map;

import dev.memwarden.engine.Vault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads the planted clusters and outliers that scans have found. */
final class Standouts {
    private static final String CLUSTER_DETECTOR = "planted-cluster";
    private static final String OUTLIER_DETECTOR = "topic-outlier";
    private static final int MOST_CLUSTERS = 20;

    private Standouts() {}

    static List<MeaningMap.Standout> in(Vault vault) {
        List<MeaningMap.Standout> standouts = new ArrayList<>();
        Set<String> unplaced = new LinkedHashSet<>(vault.trust().foundBy(CLUSTER_DETECTOR));
        while (!unplaced.isEmpty() && standouts.size() < MOST_CLUSTERS) {
            String member = unplaced.iterator().next();
            Set<String> cluster = new HashSet<>(Set.of(member));
            vault.trust().findings(member).stream()
                    .filter(finding -> finding.detector().equals(CLUSTER_DETECTOR))
                    .forEach(finding -> cluster.addAll(finding.related()));
            unplaced.removeAll(cluster);
            standouts.add(new MeaningMap.Standout(true, cluster));
        }
        standouts.add(new MeaningMap.Standout(false, Set.copyOf(vault.trust().foundBy(OUTLIER_DETECTOR))));
        return standouts;
    }
}
