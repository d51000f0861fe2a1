package dev.coppice.server.language.c;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;

/** The headers of ISO C and of POSIX, whose names a workspace's own files often share. */
final class StandardHeaders {
  private static final Set<String> STEMS =
      Set.copyOf(
          Splitter.on(' ')
              .splitToList(
                  "aio alloca assert complex cpio ctype direct dirent dlfcn elf endian err errno"
                      + " error fcntl features fenv float fnmatch ftw getopt glob grp iconv ifaddrs"
                      + " inttypes io iso646 langinfo libgen libintl limits link locale malloc math"
                      + " memory monetary mqueue netdb paths poll process pthread pwd regex resolv"
                      + " sched search semaphore setjmp signal spawn stdalign stdarg stdatomic"
                      + " stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string"
                      + " strings syslog tar termios tgmath threads time uchar ucontext unistd"
                      + " utime utmp utmpx wchar wctype windows wordexp"));

  private StandardHeaders() {}

  static List<String> names() {
    return STEMS.stream().sorted().map(stem -> stem + ".h").toList();
  }

  static boolean has(String specifier) {
    return specifier.startsWith("sys/")
        || specifier.startsWith("arpa/")
        || specifier.startsWith("netinet/")
        || (specifier.endsWith(".h")
            && STEMS.contains(specifier.substring(0, specifier.length() - ".h".length())));
  }
}
