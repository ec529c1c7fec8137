package dev.memwarden.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static dev.memwarden.app.ProductClasses.outermost;
import static dev.memwarden.app.ProductClasses.reachable;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Vault;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The order of the app's packages, and what its views may touch. */
class AppLayersTest {
    private static final String APP = "dev.memwarden.app";
    private static final String ENGINE = "dev.memwarden.engine";

    /** Lowest first. A package belongs to the longest name here that it starts with, and uses only earlier ones. */
    private static final List<String> ORDER = List.of(
            ".platform",
            ".messages",
            ".documents",
            ".sample",
            ".hosts",
            ".desktop.kit.text",
            ".desktop.kit.job",
            ".desktop.kit",
            ".desktop.kit.dialog",
            ".desktop.kit.page",
            ".desktop.kit.table",
            ".desktop.kit.chart",
            ".desktop",
            ".cli",
            "");

    /** Classes that are no records, but hold only data. */
    private static final Set<String> DATA = Set.of("VaultOptions", "Certificate");

    private final JavaClasses app = ProductClasses.ALL.that(resideInAPackage(APP + ".."));

    @Test
    void packagesUseOnlyThoseBelowThem() {
        assertThat(app.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> layer(use.getTargetClass()) > layer(use.getOriginClass()))
                        .map(Dependency::getDescription))
                .isEmpty();
        slices().matching("dev.memwarden.(**)").should().beFreeOfCycles().check(app);
    }

    @Test
    void onlyViewModelsCallTheVault() {
        Set<JavaClass> facades = facades();
        assertThat(facades).extracting(JavaClass::getSimpleName).contains("Memories", "Erasures", "Checkpoints");
        assertThat(app.stream()
                        .filter(type -> type.getPackageName().startsWith(APP + ".desktop") && !isViewModel(type))
                        .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                        .filter(call -> facades.contains(call.getTargetOwner()))
                        .map(call -> call.getDescription()))
                .isEmpty();
    }

    @Test
    void onlyTheGateAndTheShellHandTheVaultOn() {
        noClasses()
                .that()
                .resideInAPackage(APP + ".desktop.*..")
                .and()
                .resideOutsideOfPackages("..gate", "..shell")
                .and(describe("are no view-models", type -> !isViewModel(type)))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Vault.class, MemoryProvider.class)
                .check(app);
    }

    @Test
    void viewModelsHoldNoControls() {
        noClasses()
                .that(describe("are view-models", AppLayersTest::isViewModel))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene..", "javafx.stage..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.kit\\.page\\.(PageContext|Screen)")
                .check(app);
    }

    @Test
    void theAppTouchesNoWiringNoStorageAndNoKeyMaterial() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ENGINE + ".wiring..", ENGINE + ".store..", "javax.crypto..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(ENGINE + "\\.keys\\.(?!(KeyInfo|Passphrases|SlotKind|SignedJson\\$Checked)$).*")
                .check(app);
    }

    /** The vault, the provider, and each object of the engine that they hand out and that is more than data. */
    private static Set<JavaClass> facades() {
        return reachable(
                List.of(ProductClasses.ALL.get(Vault.class), ProductClasses.ALL.get(MemoryProvider.class)),
                facade -> facade.getMethods().stream()
                        .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                        .map(JavaMethod::getRawReturnType)
                        .filter(type -> type.getPackageName().startsWith(ENGINE))
                        .filter(type -> !type.getPackageName().startsWith(ENGINE + ".wiring"))
                        .filter(type -> !type.isRecord() && !type.isEnum() && !type.isInterface())
                        .filter(type -> !DATA.contains(type.getSimpleName())));
    }

    private static boolean isViewModel(JavaClass type) {
        return type.getPackageName().startsWith(APP + ".desktop")
                && outermost(type).getSimpleName().endsWith("Model");
    }

    /** Below every layer for a class that is not the app's. */
    private static int layer(JavaClass type) {
        return ORDER.stream()
                .filter(name -> (type.getPackageName() + ".").startsWith(APP + name + "."))
                .max(Comparator.comparingInt(String::length))
                .map(ORDER::indexOf)
                .orElse(-1);
    }
}
