package dev.coppice.server.language.c;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Locale;
import java.util.Set;

/**
 * Orders the variants of code for several platforms. With no build to ask, the one for GCC or Clang
 * on 64-bit Linux comes first on every machine, so that answers do not depend on where they are
 * made.
 */
final class Platforms {
  /** The scale of how likely a build is to hold some code. Negation mirrors it. */
  static final int NEVER = 0;

  static final int UNLIKELY = 1;
  static final int OPEN = 2;
  static final int LIKELY = 3;
  static final int ALWAYS = 4;

  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf("/_-. "));
  private static final Set<String> USUAL_PATHS = words("linux unix posix x86 amd64");
  private static final Set<String> OTHER_PATHS =
      words("win win32 win64 w32 windows msvc mingw darwin macos osx solaris aix os2 vms amiga");
  private static final Set<String> USUAL_MACROS =
      words(
          "__GNUC__ __linux__ __linux __unix__ __unix __STDC__ __STDC_VERSION__ __GLIBC__ __LP64__ __ELF__ __has_include __has_attribute __has_builtin");
  private static final Set<String> OTHER_MACROS =
      words(
          "_WIN32 _WIN64 WIN32 WIN64 __WIN32__ _WIN32_WCE _WINDOWS _MSC_VER __MINGW32__ __MINGW64__"
              + " __MINGW__ __CYGWIN__ __APPLE__ __MACH__ __FreeBSD__ __NetBSD__ __OpenBSD__"
              + " __DragonFly__ __sun __SUNPRO_CC _AIX __hpux __MVS__ __QNX__ __HAIKU__ __Fuchsia__"
              + " __ANDROID__ __EMSCRIPTEN__ __BORLANDC__ __WATCOMC__ __amigaos4__ __OS2__ __VMS"
              + " DOXYGEN __DOXYGEN__ __ASSEMBLY__ __ASSEMBLER__ __CHECKER__ __OBJC__ __i386__ __i386 _M_IX86 __arm__ __powerpc__ __mips__ __sparc__");

  private Platforms() {}

  /** By the words in a path below the workspace's root. */
  static int likelihood(String path) {
    int likelihood = OPEN;
    for (String word : WORDS.split(path.toLowerCase(Locale.ROOT))) {
      if (OTHER_PATHS.contains(word)) {
        return NEVER;
      }
      likelihood = USUAL_PATHS.contains(word) ? LIKELY : likelihood;
    }
    return likelihood;
  }

  /** How likely the compiler itself is to define a macro. */
  static int predefines(String macro) {
    return USUAL_MACROS.contains(macro) ? ALWAYS : OTHER_MACROS.contains(macro) ? NEVER : OPEN;
  }

  /** How likely a build is to define a macro that no source does. Its name is all there is. */
  static int configures(String macro) {
    if (macro.startsWith("CONFIG_") || macro.contains("HAVE_") || likelihood(macro) == LIKELY) {
      return LIKELY;
    }
    return macro.startsWith("__") ? OPEN : likelihood(macro) == NEVER ? NEVER : UNLIKELY;
  }

  private static Set<String> words(String text) {
    return Set.copyOf(Splitter.on(' ').splitToList(text));
  }
}
