package dev.memwarden.app.hosts.hook;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** Tells whether a folder, or a text that names files, touches a path that the user has excluded. */
final class ExcludedPaths {
    private static final int LONGEST_PATH = 4096;
    private static final String BETWEEN_PATHS = " \t\r\n\"'`;|&<>()=,";

    private final List<Path> places = new ArrayList<>();
    private final List<PathMatcher> patterns = new ArrayList<>();
    private final Path home;

    ExcludedPaths(List<String> rules, Path home) {
        this.home = home;
        for (String rule : rules) {
            if (isPattern(rule)) {
                patterns.add(matcher(rule));
            } else {
                places.add(Path.of(rule));
                places.add(real(Path.of(rule)));
            }
        }
    }

    /** A pattern as it is, and a path made absolute. */
    static String rule(String given) {
        try {
            if (given.isBlank()) {
                throw VaultException.badInput("Name a file, a folder or a pattern such as *.env.");
            }
            if (!isPattern(given)) {
                return Path.of(given).toAbsolutePath().normalize().toString();
            }
            matcher(given);
            return given;
        } catch (IllegalArgumentException e) {
            throw VaultException.badInput("That is neither a path nor a pattern such as *.env.");
        }
    }

    /** Whether the path is excluded, or lies in a folder that is. */
    boolean covers(Path path) {
        if (places.stream().anyMatch(path::startsWith)) {
            return true;
        }
        for (Path at = path; at != null && at.getFileName() != null; at = at.getParent()) {
            for (PathMatcher pattern : patterns) {
                if (pattern.matches(at) || pattern.matches(at.getFileName())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the text is such a path or has one among its words, as a command or a search result may. */
    boolean namedIn(String text, Path workingFolder) {
        if (places.isEmpty() && patterns.isEmpty()) {
            return false;
        }
        if (is(text, workingFolder) || places.stream().anyMatch(place -> text.contains(place + "/"))) {
            return true;
        }
        StringTokenizer words = new StringTokenizer(text, BETWEEN_PATHS);
        while (words.hasMoreTokens()) {
            String word = words.nextToken();
            // A search prints "file:line:text". A colon in second place belongs to a Windows drive.
            int colon = word.indexOf(':', 2);
            if (is(colon < 0 ? word : word.substring(0, colon), workingFolder)) {
                return true;
            }
        }
        return false;
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }

    private boolean is(String word, Path workingFolder) {
        try {
            return word.length() <= LONGEST_PATH
                    && covers((word.startsWith("~/") ? home.resolve(word.substring(2)) : workingFolder.resolve(word))
                            .normalize());
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static boolean isPattern(String rule) {
        return rule.contains("*") || rule.contains("?");
    }

    /** A pattern that is not absolute may start in any folder. */
    private static PathMatcher matcher(String pattern) {
        String glob = pattern.replace('\\', '/');
        boolean floats = glob.contains("/") && !glob.startsWith("/") && !glob.startsWith("**") && !glob.contains(":");
        return FileSystems.getDefault().getPathMatcher("glob:" + (floats ? "**/" : "") + glob);
    }
}
