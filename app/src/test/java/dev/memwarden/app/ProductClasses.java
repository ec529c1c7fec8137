package dev.memwarden.app;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.memwarden.engine.Api;
import java.util.regex.Pattern;

/** The shipped classes of all three modules, read once. */
final class ProductClasses {
    static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(
                    location -> !location.matches(Pattern.compile(".*(/test-classes/|/test/dev/|-tests\\.jar).*")))
            .importPackages("dev.memwarden");

    private ProductClasses() {}

    /** Whether later releases promise to keep the type working. */
    static boolean isApi(JavaClass type) {
        JavaClass base = type.getBaseComponentType();
        if (!base.getModifiers().contains(JavaModifier.PUBLIC)) {
            return false;
        }
        return base.getEnclosingClass()
                .map(ProductClasses::isApi)
                .orElse(base.getPackageName().equals("dev.memwarden.engine") || base.isAnnotatedWith(Api.class));
    }
}
