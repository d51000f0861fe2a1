package dev.coppice.server.language.c;

import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Host;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.Versions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a compiler's own include folders from where it lies, without running it. */
final class Toolchain {
  private static final Pattern VERSION = Pattern.compile("v?\\d[\\d.]*");

  /** A compiler's file name, with its target and its version if it has them. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?:(.+)-)?(gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+)(?:-([\\d.]+))?(?:\\.exe)?");

  private static final List<String> APPLE_TOOLS =
      List.of(
          "Library/Developer/CommandLineTools",
          "Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain");
  private static final List<String> APPLE_SDKS =
      List.of(
          "Library/Developer/CommandLineTools/SDKs/MacOSX.sdk",
          "Applications/Xcode.app/Contents/Developer/Platforms/MacOSX.platform/Developer/SDKs/MacOSX.sdk");

  /** The folders of the C++ library, the main one first. */
  final List<Path> cppFolders = new ArrayList<>();

  /** The compiler's own folder, and then the system's. */
  final List<Path> folders = new ArrayList<>();

  private final Disk disk;
  private final Host host;
  private final String version;
  private final String target;

  Toolchain(Environment environment, Invocation invocation) {
    disk = environment.disk();
    host = environment.host();
    Path compiler = locate(invocation.compiler());
    Matcher name = NAME.matcher(compiler == null ? "" : String.valueOf(compiler.getFileName()));
    boolean named = name.matches();
    version = named ? Objects.requireNonNullElse(name.group(3), "") : "";

    List<Path> prefixes = new ArrayList<>();
    if (compiler != null) {
      prefixes.add(compiler.resolve("../..").normalize());
    }
    String written = named ? name.group(1) : null;
    Path ownSystem = written == null ? null : prefixes.get(0).resolve(written);
    Path sysroot = sysroot(invocation, ownSystem);
    if (sysroot != null) {
      prefixes.add(sysroot.resolve("usr"));
    }
    APPLE_TOOLS.forEach(tools -> prefixes.add(host.system(tools).resolve("usr")));
    target = written != null ? written : nativeTarget(prefixes);

    List<Path> includes = below(prefixes, target + "/include", "include");
    if (invocation.standardCpp()) {
      addCppLibrary(includes, invocation.libcxx());
    }
    addCompilers(prefixes, named && name.group(2).startsWith("clang"));
    if (sysroot != null) {
      add(folders, sysroot.resolve("usr/local/include"));
      add(folders, sysroot.resolve("opt/homebrew/include"));
    }
    if (ownSystem != null) {
      add(folders, ownSystem.resolve("include"));
    }
    if (sysroot != null) {
      add(folders, sysroot.resolve("usr/include").resolve(target));
      add(folders, sysroot.resolve("usr/include"));
    }
  }

  /** Whether a folder's own name and place say that it holds a C++ library. */
  static boolean isCppLibrary(Path real) {
    return VERSION.matcher(String.valueOf(real.getFileName())).matches()
        && real.getParent() != null
        && real.getParent().endsWith("c++");
  }

  private @Nullable Path locate(String compiler) {
    List<Path> places = new ArrayList<>(host.paths("PATH"));
    places.add(host.system("usr/bin"));
    for (Path folder : places) {
      Path real = disk.real(folder.resolve(compiler));
      // A link may lead to a wrapper, such as ccache, which lies apart from the compiler.
      if (real != null && NAME.matcher(String.valueOf(real.getFileName())).matches()) {
        return real;
      }
    }
    return null;
  }

  /** Null for a cross compiler that brings its own C library, and must not see this machine's. */
  private @Nullable Path sysroot(Invocation invocation, @Nullable Path ownSystem) {
    if (invocation.sysroot() != null) {
      return invocation.sysroot();
    }
    List<Path> roots = new ArrayList<>();
    if (ownSystem != null) {
      if (disk.isFile(ownSystem.resolve("include/stdio.h"))) {
        return null;
      }
      roots.addAll(below(List.of(ownSystem), "sysroot", "libc"));
    }
    roots.addAll(host.paths("SDKROOT"));
    roots.add(host.root());
    APPLE_SDKS.forEach(sdk -> roots.add(host.system(sdk)));
    return roots.stream()
        .filter(root -> disk.isFolder(root.resolve("usr/include")))
        .findFirst()
        .orElse(host.root());
  }

  /** The name of the folders for this machine's architecture, such as x86_64-linux-gnu. */
  private String nativeTarget(List<Path> prefixes) {
    String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
    List<String> names = new ArrayList<>();
    for (Path folder : below(prefixes, "lib/gcc", "lib64/gcc", "include")) {
      for (Path each : disk.list(folder, "")) {
        String name = String.valueOf(each.getFileName());
        if ((folder.endsWith("gcc") || name.contains("-linux-")) && disk.isFolder(each)) {
          names.add(name);
        }
      }
    }
    Preference.keep(names, name -> name.startsWith(architecture));
    return names.isEmpty() ? architecture : names.get(0);
  }

  private void addCppLibrary(List<Path> includes, boolean libcxx) {
    List<Path> versions = versionsIn(below(includes, "c++"));
    Preference.keep(versions, folder -> folder.endsWith("v1") == libcxx);
    if (!versions.isEmpty()) {
      Path main = versions.get(0);
      add(cppFolders, main);
      add(cppFolders, main.resolve(target));
      below(includes, target + "/c++/" + main.getFileName()).forEach(each -> add(cppFolders, each));
      add(cppFolders, main.resolve("backward"));
    }
  }

  private void addCompilers(List<Path> prefixes, boolean isClang) {
    List<Path> gcc =
        below(prefixes, "lib/gcc/" + target, "lib64/gcc/" + target, "lib/gcc-cross/" + target);
    List<Path> clang = below(prefixes, "lib/clang", "lib64/clang");
    List<Path> versions = versionsIn(isClang ? clang : gcc);
    versions.addAll(versionsIn(isClang ? gcc : clang));
    versions.removeIf(folder -> !disk.isFolder(folder.resolve("include")));
    if (!versions.isEmpty()) {
      add(folders, versions.get(0).resolve("include"));
      add(folders, versions.get(0).resolve("include-fixed"));
    }
  }

  /** Those of each folder in turn: the compiler's own version first, and then the newest. */
  private List<Path> versionsIn(List<Path> parents) {
    List<Path> found = new ArrayList<>();
    for (Path parent : parents) {
      disk.list(parent, "").stream()
          .filter(each -> VERSION.matcher(String.valueOf(each.getFileName())).matches())
          .sorted(
              Comparator.comparing((Path each) -> !each.endsWith(version))
                  .thenComparing(
                      each -> String.valueOf(each.getFileName()), Versions.ORDER.reversed()))
          .forEach(found::add);
    }
    return found;
  }

  private static List<Path> below(List<Path> parents, String... names) {
    return parents.stream().flatMap(parent -> Stream.of(names).map(parent::resolve)).toList();
  }

  private void add(List<Path> list, Path folder) {
    Path real = disk.isFolder(folder) ? disk.real(folder) : null;
    if (real != null && !list.contains(real)) {
      list.add(real);
    }
  }
}
