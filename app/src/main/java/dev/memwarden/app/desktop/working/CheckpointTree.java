package dev.memwarden.app.desktop.working;

import dev.memwarden.engine.working.Checkpoints.Checkpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.TreeItem;

/** Lays a thread out so that its latest line runs straight down, and only abandoned branches are indented. */
final class CheckpointTree {
    private final Map<String, List<Checkpoint>> children = new HashMap<>();
    private final Map<String, Integer> newestBelow = new HashMap<>();
    private final List<Checkpoint> roots = new ArrayList<>();

    /** Takes them oldest first, so that each parent comes before its children. */
    CheckpointTree(List<Checkpoint> checkpoints) {
        for (Checkpoint one : checkpoints) {
            children.getOrDefault(one.parentId(), roots).add(one);
            children.put(one.id(), new ArrayList<>());
        }
        for (int i = checkpoints.size() - 1; i >= 0; i--) {
            Checkpoint one = checkpoints.get(i);
            int newest = newestBelow.merge(one.id(), i, Math::max);
            newestBelow.merge(String.valueOf(one.parentId()), newest, Math::max);
        }
    }

    TreeItem<Checkpoint> root() {
        TreeItem<Checkpoint> root = new TreeItem<>();
        roots.forEach(first -> addLine(root, first));
        return root;
    }

    private void addLine(TreeItem<Checkpoint> level, Checkpoint first) {
        for (Checkpoint at = first; at != null; ) {
            TreeItem<Checkpoint> item = new TreeItem<>(at);
            item.setExpanded(true);
            level.getChildren().add(item);
            List<Checkpoint> next = new ArrayList<>(children.getOrDefault(at.id(), List.of()));
            next.sort(Comparator.comparing(child -> newestBelow.getOrDefault(child.id(), 0)));
            at = next.isEmpty() ? null : next.remove(next.size() - 1);
            next.forEach(abandoned -> addLine(item, abandoned));
        }
    }
}
