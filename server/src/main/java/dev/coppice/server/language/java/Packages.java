package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.jvm.ClassPath;
import dev.coppice.server.language.jvm.ClassPaths;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a package's top-level types, for Java and Kotlin alike: in the workspace, which may be the
 * JDK itself, then on the class path, and for want of a JDK among the stubs.
 */
public final class Packages extends RuleSet {
  /** The packages of the types that the stubs name, which they do without imports. */
  private static final List<String> STUBBED =
      List.of(
          JavaResolver.LANG,
          "java.util",
          "java.io",
          "java.util.function",
          "java.util.stream",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.lang.ref",
          "java.lang.reflect");

  private final JavaResolver resolver;
  private final ClassPaths classPaths;

  Packages(Binder binder, JavaResolver resolver) {
    super(binder);
    this.resolver = resolver;
    classPaths = new ClassPaths(binder.snapshot(), binder.budget());
  }

  /** Null for a binder that reads no library. */
  public @Nullable ClassPath classPath(SourceFile from) {
    return binder.readsLibraries() ? classPaths.of(from) : null;
  }

  public Binding type(String packageName, Site site) {
    return inWorkspace(packageName, site).or(() -> inLibraries(packageName, site));
  }

  /** Where equally near modules declare the type, only the build knows which is meant. */
  public Binding inWorkspace(String packageName, Site site) {
    if (!site.wants(Space.TYPE)) {
      return Binding.ABSENT;
    }
    List<Found> types = new ArrayList<>();
    for (SourceFile old : resolver.find(packageName, site.name(), site.file())) {
      SourceFile file = Objects.requireNonNull(binder.snapshot().file(old.id()));
      Binding type = declaredIn(file, site);
      if (type.isAbsent() && old.language() == Language.KOTLIN) {
        return Binding.of(binder.unit(file).root()); // The class that holds its functions.
      }
      if (type.hasDecls() && type.first().has(JvmMark.MULTIPLATFORM)) {
        return type; // Its namesakes are its counterparts.
      }
      type.found().stream().findFirst().ifPresent(types::add);
    }
    return types.size() > 1 ? Binding.of(types).asPossible() : Binding.of(types);
  }

  public Binding inLibraries(String packageName, Site site) {
    ClassPath path = site.wants(Space.TYPE) ? classPath(site.file()) : null;
    return path == null ? Binding.ABSENT : on(path, packageName, site);
  }

  /** A type of {@code java.lang}. Unlike other lookups, a miss does not wait for the project. */
  Binding inLang(Site site) {
    return inJdk(JavaResolver.LANG, site);
  }

  /** The type that a name in the stubs stands for: the real one, or else the stub. */
  public Binding standard(Site site) {
    Binding stub = inStubs(site);
    for (String each : stub.isAbsent() ? List.of(JavaResolver.LANG) : STUBBED) {
      Binding real = inJdk(each, site);
      if (!real.isAbsent()) {
        return real;
      }
    }
    return stub.from(JavaResolver.LANG);
  }

  /** The stub of a type that is named in a package of the JDK, if no JDK is installed. */
  Binding forWantOfJdk(String packageName, Site site) {
    boolean wanted = !binder.readsLibraries() || !classPaths.jdk().hasJdk();
    return wanted && packageName.startsWith("java.")
        ? inStubs(site).from(packageName)
        : Binding.ABSENT;
  }

  /** Whether there is such a package, or one below it. */
  public boolean exists(String path, SourceFile from) {
    if (resolver.hasPackage(path)) {
      return true;
    }
    ClassPath libraries = classPath(from);
    return libraries != null && libraries.hasPackage(path);
  }

  /** The types and packages that libraries have in a package. */
  public List<String> namesIn(String packageName, Site site, Predicate<String> wanted) {
    ClassPath path = classPath(site.file());
    return path == null
        ? List.of()
        : Stream.concat(
                path.typeNames(packageName).stream(),
                path.subpackages(packageName).stream()
                    .filter(name -> !Modules.isInternal(packageName + "." + name)))
            .filter(wanted)
            .toList();
  }

  private Binding inJdk(String packageName, Site site) {
    Binding own = inWorkspace(packageName, site);
    return own.isAbsent() && binder.readsLibraries() && site.wants(Space.TYPE)
        ? on(classPaths.jdk(), packageName, site)
        : own;
  }

  private Binding on(ClassPath path, String packageName, Site site) {
    SourceFile file = site.name().isEmpty() ? null : path.type(packageName, site.name());
    Binding type = file == null ? Binding.ABSENT : declaredIn(file, site);
    if (type.hasDecls() && JvmTypes.isExpected(type.first())) {
      for (SourceFile other : path.kotlinFiles(packageName, site.name())) {
        Binding actual = declaredIn(other, site);
        type = actual.hasDecls() && !JvmTypes.isExpected(actual.first()) ? actual : type;
      }
    }
    return type.hasDecls() && JvmTypes.isHiddenInLibrary(type.first(), site)
        ? Binding.ABSENT
        : type;
  }

  private Binding declaredIn(SourceFile file, Site site) {
    return scopes.declaredIn(binder.unit(file).root(), site, decl -> decl.kind().isType());
  }

  private Binding inStubs(Site site) {
    Unit stubs = Objects.requireNonNull(binder.rules(Language.JAVA).stubs());
    return scopes.declaredIn(stubs.root(), site, decl -> true);
  }
}
