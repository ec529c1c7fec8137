package dev.memwarden.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.memwarden.engine.Internal;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the engine to its promise. {@code public-api.txt} lists every promised type and member: a line may be added,
 * and never changed or removed. Run with {@code -Dmemwarden.recordApi} to add what is new.
 */
class PublicApiTest {
    private static final Path RECORD = Path.of("src/test/resources/public-api.txt");
    private static final Pattern ENGINE_TYPE = Pattern.compile("dev\\.memwarden\\.engine\\.[\\w.$]+");
    private static final String ROOT = "dev.memwarden.engine.";
    private static final String TO_IMPLEMENT = "abstract ";

    private final SortedSet<String> current = ProductClasses.ALL.stream()
            .filter(type -> type.getName().startsWith(ROOT) && ProductClasses.isApi(type))
            .map(JavaClass::reflect)
            .flatMap(PublicApiTest::describe)
            .collect(Collectors.toCollection(TreeSet::new));

    @Test
    void nothingThatWasPromisedHasChanged() throws IOException {
        List<String> promised = Files.readAllLines(RECORD);
        List<String> offered = current.stream().map(PublicApiTest::shortened).toList();
        List<String> added =
                offered.stream().filter(line -> !promised.contains(line)).toList();

        assertThat(promised.stream().filter(line -> !offered.contains(line)))
                .as("removed or changed")
                .isEmpty();
        assertThat(added.stream()
                        .filter(line -> line.contains(": " + TO_IMPLEMENT)
                                && promised.contains(line.split(":")[0] + ": interface")))
                .as("methods that existing implementations lack")
                .isEmpty();
        if (System.getProperty("memwarden.recordApi") != null) {
            Files.write(RECORD, offered);
        } else {
            assertThat(added)
                    .as("new API: hide it, or record it with -Dmemwarden.recordApi")
                    .isEmpty();
        }
    }

    @Test
    void theApiMentionsNoInternalType() {
        assertThat(current.stream()
                        .filter(line -> ENGINE_TYPE
                                .matcher(line)
                                .results()
                                .anyMatch(name -> !ProductClasses.isApi(ProductClasses.ALL.get(name.group())))))
                .isEmpty();
    }

    private static Stream<String> describe(Class<?> type) {
        List<String> lines = new ArrayList<>();
        lines.add(type.isInterface() ? "interface" : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class");
        Arrays.stream(type.getGenericInterfaces()).forEach(parent -> lines.add("implements " + parent.getTypeName()));
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isPublic(field.getModifiers())) {
                lines.add(field.getName() + " " + field.getGenericType().getTypeName());
            }
        }
        Stream.concat(Arrays.stream(type.getDeclaredConstructors()), Arrays.stream(type.getDeclaredMethods()))
                .filter(PublicApiTest::isPromised)
                .forEach(member -> lines.add(signature(member)));
        return lines.stream().map(line -> type.getName() + ": " + line);
    }

    private static boolean isPromised(Executable member) {
        boolean generated = Set.of("equals", "hashCode", "toString", "values", "valueOf")
                        .contains(member.getName())
                && (member.getDeclaringClass().isEnum() || !member.getName().startsWith("value"));
        return Modifier.isPublic(member.getModifiers())
                && !member.isSynthetic()
                && !member.isAnnotationPresent(Internal.class)
                && !generated;
    }

    private static String signature(Executable member) {
        String parameters = Arrays.stream(member.getGenericParameterTypes())
                .map(type -> type.getTypeName())
                .collect(Collectors.joining(", ", "(", ")"));
        String thrown = Arrays.stream(member.getExceptionTypes())
                .map(type -> " throws " + type.getName())
                .collect(Collectors.joining());
        if (!(member instanceof Method method)) {
            return "new" + parameters + thrown;
        }
        String kind = Modifier.isStatic(method.getModifiers())
                ? "static "
                : Modifier.isAbstract(method.getModifiers()) ? TO_IMPLEMENT : "";
        return kind + method.getName() + parameters + " "
                + method.getGenericReturnType().getTypeName() + thrown;
    }

    private static String shortened(String line) {
        return line.replace(ROOT, "").replaceAll("java\\.(lang|util|time)\\.(?=[A-Z])", "");
    }
}
