package dev.memwarden.app;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.regex.Pattern;

/** The shipped classes of all three modules, read once. */
final class ProductClasses {
    static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(
                    location -> !location.matches(Pattern.compile(".*(/test-classes/|/test/dev/|-tests\\.jar).*")))
            .importPackages("dev.memwarden.engine", "dev.memwarden.detectors", "dev.memwarden.app");

    private ProductClasses() {}
}
