package dev.coppice.server.language.c;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The C and C++ of a workspace. Its builds have no packages, and no common way to name tests. */
public final class CPackage extends Subproject {
  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.CPP),
          Pattern.compile("vcpkg\\.json|conanfile\\.(txt|py)|configure\\.ac"),
          Pattern.compile("CMakeLists\\.txt|meson\\.build|Makefile\\.am|conan\\.lock"),
          Set.of(),
          List.of("popen(", "system(", "execv", "execl", "posix_spawn", "CreateProcess"),
          CPackage::new);

  private static final Pattern PASTE = Pattern.compile("##");
  private static final Pattern COMPILED = Pattern.compile(".*\\.(c|C|cc|cpp|cxx|c\\+\\+|cu)");
  private static final Pattern TEST_NAME =
      Pattern.compile("(?i:(unit)?tests?|check)([_-].*)?|.*[._-](unit)?tests?|.*[a-z]Tests?");
  private static final Pattern TEST_MACRO =
      Pattern.compile(
          "(?m)^[ \\t]*+(TEST(_[FP]|_CASE\\w*)?|TYPED_TEST|SCENARIO|BOOST_\\w+_TEST_CASE|START_TEST)\\s*\\(");
  private static final Pattern ADD_TEST = Pattern.compile("(?i)\\badd_test\\s*\\(([^)]*)");
  private static final Pattern ADD_PROGRAM = Pattern.compile("(?i)\\badd_executable\\s*\\(([^)]*)");
  private static final Splitter WORDS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf("\"<>:"))).omitEmptyStrings();

  private final Supplier<Set<Path>> registered = Suppliers.memoize(this::findRegistered);

  private CPackage(Site site) {
    super(site);
  }

  @Override
  public boolean isTest(SourceFile file) {
    if (!COMPILED.matcher(Inventory.nameOf(file.path())).matches()) {
      return false;
    }
    boolean isProgram = isEntryPoint(file);
    return isAmongTests(file)
        || (TEST_NAME.matcher(file.stem()).matches() && (isProgram || file.stem().contains("test")))
        || (isProgram && registered.get().contains(file.path()))
        || hasTestMacro(text(file));
  }

  /** The pattern is slow, and few files hold any of its words. */
  private static boolean hasTestMacro(String text) {
    return (text.contains("TEST") || text.contains("SCENARIO")) && TEST_MACRO.matcher(text).find();
  }

  /** The sources of the programs that CMake's {@code add_test} runs. */
  private Set<Path> findRegistered() {
    Set<String> commands = new HashSet<>();
    ListMultimap<String, Path> programs = ArrayListMultimap.create();
    for (Path list : inventory.below(folder)) {
      String text = list.endsWith("CMakeLists.txt") ? inventory.text(list) : "";
      matches(ADD_TEST, text).forEach(each -> commands.addAll(WORDS.splitToList(each)));
      for (String arguments : matches(ADD_PROGRAM, text)) {
        List<String> words = WORDS.splitToList(arguments);
        words.forEach(
            word -> programs.put(words.get(0), PathProbe.join(Inventory.folderOf(list), word)));
      }
    }
    Set<Path> sources = new HashSet<>();
    commands.forEach(command -> sources.addAll(programs.get(command)));
    return sources;
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    return declaresFunction(file, "main");
  }

  /** Only the linker's input tells what a library exports, and which headers are installed. */
  @Override
  public boolean isPublic(SourceFile file) {
    return true;
  }

  /** A header may test a macro, and a macro may paste a name together. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return decl.kind() != Kind.FUNCTION || holds(decl.file(), PASTE);
  }
}
