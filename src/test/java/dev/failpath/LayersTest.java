package dev.failpath;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
    private static final List<String> LAYERS = Stream.of(
                    "source",
                    "yaml",
                    "hcl",
                    "eval",
                    "shell",
                    "command",
                    "secret",
                    "flow",
                    "host",
                    "ignore",
                    "terraform",
                    "harness",
                    "project",
                    "simulate",
                    "rule",
                    "check",
                    "report",
                    "cli")
            .map(name -> "dev.failpath." + name + "..")
            .toList();

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.failpath");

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

    @ParameterizedTest
    @CsvSource({
        "org.antlr.., dev.failpath.hcl.. dev.failpath.shell..",
        "com.fasterxml.jackson.core.., dev.failpath.hcl.. dev.failpath.check.. dev.failpath.report..",
        "com.fasterxml.jackson.databind.., dev.failpath.report..",
        "org.yaml.., dev.failpath.yaml..",
        "picocli.., dev.failpath.cli.."
    })
    void aLibraryStaysInItsLayers(String library, String layers) {
        noClasses()
                .that()
                .resideOutsideOfPackages(layers.split(" "))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }
}
