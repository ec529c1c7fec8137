package dev.memwarden.app;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shipped classes of all modules, read once. */
final class ProductClasses {
    static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(
                    location -> !location.matches(Pattern.compile(".*(/test-classes/|/test/dev/|-tests\\.jar).*")))
            .importPackages(
                    "dev.memwarden.engine", "dev.memwarden.readers", "dev.memwarden.detectors", "dev.memwarden.app");

    private ProductClasses() {}

    /** For each class, those of its package that it uses and that use it, directly or not. */
    static Map<JavaClass, List<JavaClass>> cyclesInsidePackages() {
        Map<JavaClass, Set<JavaClass>> uses = new HashMap<>();
        for (JavaClass type : ALL) {
            type.getDirectDependenciesFromSelf().stream()
                    .map(use -> outermost(use.getTargetClass()))
                    .filter(used -> used.getPackageName().equals(type.getPackageName()))
                    .forEach(uses.computeIfAbsent(outermost(type), unused -> new HashSet<>())::add);
        }
        Map<JavaClass, Set<JavaClass>> reach = uses.keySet().stream()
                .collect(Collectors.toMap(
                        type -> type,
                        type -> reachable(List.of(type), from -> uses.getOrDefault(from, Set.of()).stream())));
        return reach.keySet().stream()
                .collect(Collectors.toMap(
                        type -> type,
                        type -> reach.get(type).stream()
                                .filter(other ->
                                        reach.getOrDefault(other, Set.of()).contains(type))
                                .toList()));
    }

    static Set<JavaClass> reachable(List<JavaClass> start, Function<JavaClass, Stream<JavaClass>> next) {
        Set<JavaClass> reached = new HashSet<>(start);
        Deque<JavaClass> waiting = new ArrayDeque<>(start);
        while (!waiting.isEmpty()) {
            next.apply(waiting.pop()).filter(reached::add).forEach(waiting::add);
        }
        return reached;
    }

    static JavaClass outermost(JavaClass type) {
        return type.getEnclosingClass().map(ProductClasses::outermost).orElse(type);
    }
}
