package dev.inlay.itests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.inlay.sandbox.Checkout;
import org.junit.jupiter.api.Test;

/** The boundaries between modules and packages. */
class ArchitectureTest {
  private static final JavaClasses LIBRARY = classesOf("inputformat");
  private static final JavaClasses HIVE = classesOf("serde");

  private static final JavaClasses COMPUTE = classesOf("compute");

  private static JavaClasses classesOf(String module) {
    return new ClassFileImporter()
        .importPath(Checkout.home().resolve(module).resolve("target/classes"));
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.inlay.(**)").should().beFreeOfCycles().check(LIBRARY);
    slices().matching("dev.inlay.(**)").should().beFreeOfCycles().check(HIVE);
    slices().matching("dev.inlay.(**)").should().beFreeOfCycles().check(COMPUTE);
  }

  @Test
  void computeKnowsNoPlan() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.apache\\.hadoop\\.hive\\.ql\\.(exec\\.\\w*Operator|plan\\.\\w*Work|exec\\.vector\\.expressions\\.(?!StringExpr).*)")
        .check(COMPUTE);
  }

  @Test
  void tasksDoNotAnalyseThePlan() {
    noClasses()
        .that()
        .resideInAPackage("..hive.exec")
        .or()
        .haveSimpleName("HiveRecordReader")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.hive\\.(analyze|rewrite)\\..*|.*\\.plan\\.\\w*Work")
        .check(HIVE);
  }

  @Test
  void tableAndFilterKnowNoParquet() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.inlay.internal.table", "dev.inlay.internal.filter", "..type")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..parquet..", "dev.inlay.internal.schema")
        .check(LIBRARY);
  }

  @Test
  void parquetKnowsNoTablesOrJobs() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.inlay.internal.parquet..", "dev.inlay.internal.schema")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.inlay.internal.table", "dev.inlay.internal.scan", "..mapred..", "..mapreduce..")
        .check(LIBRARY);
  }

  @Test
  void libraryNeedsOnlyHivesVectors() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.apache\\.hadoop\\.hive\\.(?!ql\\.exec\\.vector\\.|common\\.type\\.|serde2\\.io\\.HiveDecimalWritable).*")
        .check(LIBRARY);
  }

  @Test
  void publicFormatsAreThin() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.inlay.mapreduce", "dev.inlay.mapred")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..parquet..", "dev.inlay.internal.schema", "dev.inlay.internal.table")
        .check(LIBRARY);
  }

  @Test
  void unsafeIsInOneClass() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Memory")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("sun.misc")
        .check(LIBRARY);
  }

  @Test
  void onlyPlanImportsHivesOptimizer() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.inlay.internal.hive.rewrite")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop.hive.ql.optimizer..")
        .check(HIVE);
  }

  @Test
  void onlyCompatKnowsHivesVersions() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.inlay.internal.hive.compat")
        .and()
        .doNotHaveSimpleName("PipelineOperator")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.lang\\.reflect\\..*|.*HiveConf\\$ConfVars")
        .check(HIVE);
  }

  @Test
  void hiveSeesFourClasses() {
    classes()
        .that()
        .resideInAPackage("dev.inlay.hive")
        .and()
        .arePublic()
        .should()
        .haveNameMatching(".*\\.Inlay(SerDe|InputFormat|OutputFormat|Hook)")
        .check(HIVE);
  }

  @Test
  void functionsOpenNoPath() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            ".*\\.FileSystem|java\\.io\\.File.*|java\\.nio\\.file\\..*|dev\\.inlay\\.(?!udf|internal\\.(compute|vector|type|table\\.PathNames)|type).*")
        .check(classesOf("hive-udf"));
  }

  @Test
  void sandboxHasNoneOfInlay() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.inlay\\.(?!sandbox).*")
        .check(classesOf("sandbox"));
  }
}
