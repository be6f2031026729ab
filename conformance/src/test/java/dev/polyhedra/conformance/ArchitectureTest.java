package dev.polyhedra.conformance;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
  private static final DescribedPredicate<JavaClass> IN_A_LIBRARY =
      resideInAnyPackage(
          "dev.polyhedra.core..", "dev.polyhedra.frontend..", "dev.polyhedra.codegen..");

  private static JavaClasses product;

  /** Takes the classes with a source under {@code src/main}, so none that JMH generates. */
  @BeforeAll
  static void importClasses() {
    Set<String> names =
        Checkout.files("*/src/main/java/**/[A-Z]*.java").stream()
            .map(Checkout::className)
            .collect(toSet());
    product =
        new ClassFileImporter()
            .withImportOption(file -> names.contains(outerClass(file.asURI().toString())))
            .importPackages("dev.polyhedra");
    assertThat(names).filteredOn(name -> !product.contain(name)).as("not imported").isEmpty();
  }

  private static String outerClass(String address) {
    return address.replaceAll(".*/(?=dev/polyhedra/)|[$.][^/]*$", "").replace('/', '.');
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.polyhedra.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void eachPackageUsesOnlyTheLayersBelowIt() {
    Layers layers = Layers.ofTheManual();
    ArchCondition<JavaClass> lookDown =
        new ArchCondition<>("use only the layers that docs/architecture.md lists before theirs") {
          @Override
          public void check(JavaClass user, ConditionEvents events) {
            for (Dependency use : user.getDirectDependenciesFromSelf()) {
              if (!layers.allows(user.getPackageName(), use.getTargetClass().getPackageName())) {
                events.add(SimpleConditionEvent.violated(use, use.getDescription()));
              }
            }
          }
        };
    classes().should(lookDown).check(product);
  }

  @Test
  void theManualListsNoPackageThatIsGone() {
    assertThat(Layers.ofTheManual().packages())
        .filteredOn(name -> !product.containPackage(name))
        .isEmpty();
  }

  @Test
  void theLibrariesArePlainJava() {
    classes()
        .that(IN_A_LIBRARY)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "dev.polyhedra..", "org.jspecify..")
        .check(product);
    assertThat(product.stream().flatMap(type -> type.getMethods().stream()))
        .filteredOn(method -> method.getModifiers().contains(JavaModifier.NATIVE))
        .isEmpty();
  }

  @Test
  void theLibrariesNeverPrintOrExit() {
    noClasses()
        .that(IN_A_LIBRARY.or(resideInAnyPackage("dev.polyhedra.testkit..")))
        .should(ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(product);
  }

  @Test
  void theCoreKnowsNoMachine() {
    noClasses()
        .that()
        .resideInAPackage("dev.polyhedra.core..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.(nio\\.file\\..*|io\\.File.*|lang\\.(Runtime|Process.*))")
        .check(product);
  }

  /** Each of these costs {@code cc} more time to load than it may take for a whole small file. */
  @Test
  void theCompilerDriverReachesNoLibrary() {
    noClasses()
        .that()
        .resideInAPackage("dev.polyhedra.cli.driver..")
        .should()
        .transitivelyDependOnClassesThat()
        .resideInAnyPackage(
            "picocli..", "com.google..", "org.sqlite..", "java.sql..", "org.apache..", "de..")
        .check(product);
  }
}
