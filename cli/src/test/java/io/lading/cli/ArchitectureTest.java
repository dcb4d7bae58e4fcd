package io.lading.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.implement;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.lading.common.definition.Source;
import io.lading.common.source.SourceConnector;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.Receipts;
import io.lading.engine.support.Io;
import io.lading.engine.support.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            // The engine's test support, which comes as a jar once that module is packaged.
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("io.lading");
    private static final Pattern SYSTEM_TIME = Pattern.compile(String.join(
            "|",
            "java\\.time\\..*\\.now\\((java\\.time\\.ZoneId)?\\)",
            "java\\.time\\.(Clock|InstantSource)\\.(system|tick[MS]).*",
            "java\\.lang\\.System\\.currentTimeMillis\\(\\)",
            "java\\.util\\.Date\\.<init>\\(\\)"));
    private static final String[] DIALECTS = {"..database.sqlserver..", "..database.postgresql.."};

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        Map<String, List<String>> below = Map.of(
                "common",
                List.of(),
                "embedded",
                List.of(),
                "sources",
                List.of(),
                "engine",
                List.of(),
                "coordinator",
                List.of(),
                "worker",
                List.of("engine.api", "engine.spi", "sources.blob", "sources.export"),
                "server",
                List.of("engine.api", "engine.spi", "sources.files", "sources.blob"),
                "selftest",
                List.of("engine.api", "engine.spi", "coordinator.schedule", "worker", "sources"));
        below.forEach((module, used) -> usesOnly(
                module, Stream.concat(Stream.of("common"), used.stream()).toList()));
        noClasses()
                .that()
                .resideInAPackage("io.lading.cli..")
                .should()
                .dependOnClassesThat(resideInAPackage("io.lading.engine..")
                        .and(resideOutsideOfPackages("..engine.api", "..engine.spi")))
                .check(CODE);
    }

    @Test
    void eachPackageOfTheEngineUsesOnlyThoseBeforeIt() {
        List<String> order = List.of(
                "common",
                "engine.spi",
                "engine.ledger",
                "engine.staging",
                "engine.write",
                "engine.undo",
                "engine.validate",
                "engine.dialect",
                "engine.lifecycle",
                "engine.api");
        for (int place = 1; place < order.size(); place++) {
            usesOnly(order.get(place), order.subList(0, place));
        }
    }

    @Test
    void loadsKnowNeitherTheBrokerNorTheControlStore() {
        noClasses()
                .that()
                .resideInAnyPackage("io.lading.engine..", "io.lading.sources..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "..common.event..", "..common.control..")
                .check(CODE);
    }

    @Test
    void theEngineNamesNoKindOfSource() {
        noClasses()
                .that()
                .resideInAPackage("io.lading.engine..")
                .should()
                .dependOnClassesThat(belongTo(implement(Source.class)))
                .check(CODE);
    }

    @Test
    void theLifecycleReadsAndWritesNothing() {
        noClasses()
                .that()
                .resideInAPackage("..engine.lifecycle")
                .should()
                .dependOnClassesThat(resideInAnyPackage("..common.database..", "java.io..", "java.sql..")
                        .or(belongToAnyOf(LoadLedger.class, Receipts.class, SourceConnector.class, Clock.class)))
                .check(CODE);
    }

    @Test
    void theEngineNamesADatabaseOnlyInItsDialects() throws IOException {
        Pattern database = Pattern.compile("(?i)postgres|sql ?server|babelfish");
        try (Stream<Path> files = Files.walk(ProjectFolder.CHECKOUT.resolve("engine/src/main"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> !file.getParent().endsWith("dialect")))
                    .isNotEmpty()
                    .noneMatch(file -> database.matcher(Io.get(() -> Files.readString(file)))
                            .find());
        }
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

    private static void usesOnly(String part, List<String> others) {
        noClasses()
                .that()
                .resideInAPackage("io.lading." + part + "..")
                .should()
                .dependOnClassesThat(resideInAPackage("io.lading..")
                        .and(resideOutsideOfPackages(Stream.concat(Stream.of(part), others.stream())
                                .map(name -> "io.lading." + name + "..")
                                .toArray(String[]::new))))
                .check(CODE);
    }
}
