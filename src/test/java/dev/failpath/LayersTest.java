package dev.failpath;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the structure that docs/architecture.md describes. */
class LayersTest {
    private static final int MOST_CLASSES = 25;
    private static final List<String> LAYERS = packages(
            "source yaml hcl eval shell command secret flow consequence host ignore cloudinit terraform packer terragrunt harness project simulate rule check report lsp cli");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.failpath");

    private static List<String> packages(String names) {
        return Stream.of(names.split(" ", -1))
                .map(name -> "dev.failpath." + name + "..")
                .toList();
    }

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(PRODUCT);
    }

    @Test
    void aLayerUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(i + 1, LAYERS.size()).toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    @Test
    void theStartingPointKnowsNothingOfTheDeploymentThatIsBuiltOnIt() {
        noClasses()
                .that()
                .resideInAPackage("dev.failpath.terraform.prior")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.failpath.terraform.deploy")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.failpath.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noPackageIsLarge() {
        Map<String, Long> sizes = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        assertThat(sizes)
                .isNotEmpty()
                .allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(MOST_CLASSES));
    }

    @Test
    void whatWorksOnAScriptHostKnowsNoInputFormat() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("rule.script check.fix check.baseline report.findings")
                        .toArray(String[]::new))
                .or()
                .resideInAPackage("dev.failpath.rule")
                .or()
                .haveSimpleName("IgnoreFilter")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("cloudinit terraform packer terragrunt harness")
                        .toArray(String[]::new))
                .check(PRODUCT);
    }

    @Test
    void aReportRunsNoSimulation() {
        noClasses()
                .that()
                .resideInAPackage("dev.failpath.report..")
                .should()
                .dependOnClassesThat()
                .haveSimpleNameEndingWith("Simulator")
                .check(PRODUCT);
    }

    @Test
    void nothingComparesEnumsByTheirOrder() {
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getMethodCallsFromSelf().stream())
                        .filter(call -> call.getName().equals("compareTo")
                                && call.getTargetOwner().isAssignableTo(Enum.class))
                        .map(Object::toString))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "org.antlr.., hcl shell",
        "com.fasterxml.jackson.core.., hcl terraform.plan check.baseline report",
        "com.fasterxml.jackson.databind.., report",
        "org.yaml.., yaml",
        "org.eclipse.lsp4j.., lsp",
        "com.google.gson.., lsp",
        "picocli.., cli"
    })
    void aLibraryStaysInItsLayers(String library, String layers) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(layers).toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }
}
