package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A .NET project of the workspace. */
public final class CSharpPackage extends Subproject {
  private static final Pattern EXTENDS_OR_PARTIAL =
      Pattern.compile("\\(\\s*this |\\bextension\\s*[(<]|\\bpartial ");
  private static final Pattern PROJECT = Pattern.compile(".*\\.csproj");

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.C_SHARP),
          PROJECT,
          Pattern.compile(
              "(?i)Directory\\.\\w+\\.(props|targets)|global\\.json|nuget\\.config"
                  + "|packages\\.(lock\\.json|config)|.*\\.(slnx?|runsettings)"),
          Set.of("GetTypes", "GetExportedTypes", "CreateInstance"),
          List.of("Process.Start", "ProcessStartInfo", "Microsoft.Playwright", "OpenQA.Selenium"),
          CSharpPackage::new);

  private static final Pattern TEST_ATTRIBUTE =
      Pattern.compile(
          "[\\[,]\\s*[\\w.]*(Fact|Theory|Test|TestCase\\w*|Test(Method|Fixture|Class))\\s*[\\](,]");
  private static final Pattern RUNNER =
      Pattern.compile("(?i)[xnt]unit|mstest|Test\\.Sdk|IsTestProject");
  private static final Pattern PROGRAM =
      Pattern.compile("(?i)<OutputType>\\s*(Win)?Exe|Sdk\\.(Web|Worker|BlazorWebAssembly)");

  /** What ASP.NET, Entity Framework and the usual containers look for in an assembly. */
  private static final Pattern SCANNED =
      Pattern.compile(
          "\\[ModuleInitializer|\\[assembly\\s*:|\\[(ApiController|Generator)\\b|\\bglobal using\\b"
              + "|\\b(class|record)\\s+\\w+[^{;=]*:[^{;=]*\\b(\\w*Controller(Base)?|PageModel|Migration"
              + "|Profile|I\\w*Handler|AbstractValidator|IEntityTypeConfiguration|IConsumer|TagHelper"
              + "|ViewComponent|ComponentBase)\\b");

  private final List<ProjectFile> projects = new ArrayList<>();
  private final boolean isProgram;
  private final boolean hasRunner;

  private CSharpPackage(Site site) {
    super(site);
    StringBuilder all = new StringBuilder();
    for (Path path : files(PROJECT)) {
      String text = inventory.text(path);
      projects.add(new ProjectFile(path, text));
      all.append(text);
    }
    hasRunner = RUNNER.matcher(all).find();
    isProgram = PROGRAM.matcher(all).find();
  }

  @Override
  public Collection<String> names() {
    return files(PROJECT).stream()
        .map(path -> Inventory.nameOf(path).replace(ProjectFile.ENDING, ""))
        .toList();
  }

  @Override
  public Collection<String> dependencies() {
    List<String> all = new ArrayList<>();
    for (ProjectFile project : projects) {
      all.addAll(project.assemblies);
      project.references.forEach(path -> all.add(Inventory.folderOf(path).toString()));
    }
    return all;
  }

  /** A class may inherit all its tests, so its name counts too. */
  @Override
  public boolean isTest(SourceFile file) {
    return (file.stem().matches(".*Tests?")
            && (isAmongTests(file) || projects.isEmpty() || hasRunner))
        || TEST_ATTRIBUTE.matcher(text(file)).find();
  }

  @Override
  public boolean isDiscovered(SourceFile file) {
    return (isProgram && isEntryPoint(file)) || SCANNED.matcher(text(file)).find();
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    return declaresFunction(file, "Main")
        || Set.of("Program", "Startup").contains(file.stem())
        || file.stem().matches(".*\\.(xaml|razor|cshtml|aspx|Designer)");
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return !isProgram;
  }

  /** Extension methods are called without their class, and an attribute without its ending. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return decl.name().endsWith("Attribute")
        || decl.supertypeExprs().length > 0
        || holds(decl.file(), EXTENDS_OR_PARTIAL);
  }
}
