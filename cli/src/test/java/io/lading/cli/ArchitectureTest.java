package io.lading.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.lading");
    private static final Pattern SYSTEM_TIME = Pattern.compile(String.join(
            "|",
            "java\\.time\\..*\\.now\\((java\\.time\\.ZoneId)?\\)",
            "java\\.time\\.(Clock|InstantSource)\\.(system|tick[MS]).*",
            "java\\.lang\\.System\\.currentTimeMillis\\(\\)",
            "java\\.util\\.Date\\.<init>\\(\\)"));
    private static final String[] DIALECTS = {"..database.sqlserver..", "..database.postgresql.."};

    @Test
    void onlyTheCommandWiresThePartsTogether() {
        var modules = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("common")
                .definedBy("io.lading.common..")
                .layer("cli")
                .definedBy("io.lading.cli..")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer();
        for (String part : List.of("coordinator", "server", "embedded")) {
            modules = modules.layer(part)
                    .definedBy("io.lading." + part + "..")
                    .whereLayer(part)
                    .mayOnlyBeAccessedByLayers("cli");
        }
        modules.layer("worker")
                .definedBy("io.lading.worker..")
                .whereLayer("worker")
                .mayOnlyBeAccessedByLayers("server", "cli")
                .check(CODE);
    }

    @Test
    void noPackagesFormACircle() {
        slices().matching("io.lading.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void noFilesFormACircle() {
        slices().assignedFrom(new SourceFiles(CODE)).should().beFreeOfCycles().check(CODE);
    }

    @Test
    void timeComesFromTheClockThatMainHandsDown() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Main.class)
                .should()
                .accessTargetWhere(describe("it reads the system's clock", access -> SYSTEM_TIME
                        .matcher(access.getTarget().getFullName())
                        .matches()))
                .check(CODE);
    }

    @Test
    void onlyADialectKnowsItsDriver() {
        noClasses()
                .that()
                .resideOutsideOfPackages(DIALECTS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.microsoft..", "org.postgresql..")
                .check(CODE);
    }

    @Test
    void onlyOnePlaceNamesTheDialects() {
        noClasses()
                .that()
                .resideOutsideOfPackages(DIALECTS)
                .and()
                .doNotHaveSimpleName("Dialects")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(DIALECTS)
                .check(CODE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CODE.stream()
                        .map(JavaClass::getPackage)
                        .distinct()
                        .filter(each -> !each.isAnnotatedWith(NullMarked.class)))
                .isEmpty();
    }
}
