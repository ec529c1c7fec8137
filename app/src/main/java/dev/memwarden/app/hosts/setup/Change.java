package dev.memwarden.app.hosts.setup;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What connecting would do to one file, for the user to confirm.
 *
 * @param diff the lines of a unified diff, without its heading; none if the file already says the right thing
 */
public record Change(Path file, boolean isNew, List<String> diff) {
    private static final int CONTEXT_LINES = 2;
    private static final int LONGEST_NEW_FILE = 100;

    /** A heading that names the file, then the diff. */
    public List<String> lines() {
        return Stream.concat(
                        Stream.of((isNew ? "Create " : "Change ") + file),
                        diff.stream().map(line -> "  " + line))
                .toList();
    }

    static Change between(Path file, String before, String after) {
        List<String> old = before.lines().toList();
        List<String> lines = after.lines().toList();
        if (old.isEmpty() && lines.size() > LONGEST_NEW_FILE) {
            return new Change(file, true, List.of("+ (" + lines.size() + " lines of Memwarden's plugin)"));
        }
        List<String> diff =
                UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, lines), CONTEXT_LINES);
        return new Change(file, !Files.exists(file), diff.stream().skip(2).toList());
    }
}
