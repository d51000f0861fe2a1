package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ACCESS;
import static dev.coppice.worker.extract.c.Token.ASM;
import static dev.coppice.worker.extract.c.Token.ATTRIBUTE;
import static dev.coppice.worker.extract.c.Token.CASE;
import static dev.coppice.worker.extract.c.Token.CONTROL;
import static dev.coppice.worker.extract.c.Token.CPP_ONLY;
import static dev.coppice.worker.extract.c.Token.ELSE;
import static dev.coppice.worker.extract.c.Token.ENUM;
import static dev.coppice.worker.extract.c.Token.JUMP;
import static dev.coppice.worker.extract.c.Token.KEYWORD;
import static dev.coppice.worker.extract.c.Token.NAMESPACE;
import static dev.coppice.worker.extract.c.Token.NOISE;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.PRIMITIVE;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.REQUIRES;
import static dev.coppice.worker.extract.c.Token.SUFFIX;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.TEMPLATE;
import static dev.coppice.worker.extract.c.Token.TYPEOF;
import static dev.coppice.worker.extract.c.Token.USING;
import static dev.coppice.worker.extract.c.Token.WORD;
import static java.nio.charset.StandardCharsets.US_ASCII;

/** Tells keywords from identifiers, straight from the bytes. */
final class Keywords {
  private static final int SLOTS = 1024;
  private static final byte[][] WORDS = new byte[SLOTS][];
  private static final int[] KINDS = new int[SLOTS];

  static {
    add(PRIMITIVE, "void char short int long float double signed unsigned");
    add(PRIMITIVE | CPP_ONLY, "bool auto");
    add(QUALIFIER, "const volatile static extern inline register typedef");
    add(QUALIFIER | CPP_ONLY, "virtual explicit friend mutable typename");
    add(QUALIFIER | CPP_ONLY, "constexpr consteval constinit");
    add(TAG, "struct union");
    add(TAG | CPP_ONLY, "class");
    add(ENUM, "enum");
    add(TYPEOF, "typeof __typeof __typeof__ typeof_unqual");
    add(TYPEOF | CPP_ONLY, "decltype");
    add(ATTRIBUTE, "__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma");
    add(NOISE, "restrict __restrict __restrict__ __extension__ __inline __inline__ __volatile__");
    add(NOISE, "_Noreturn _Thread_local thread_local __thread _Nullable _Nonnull _Complex");
    add(ASM, "asm __asm __asm__");
    add(CONTROL, "if for while switch");
    add(CONTROL | CPP_ONLY, "catch");
    add(ELSE, "else do");
    add(ELSE | CPP_ONLY, "try");
    add(CASE, "case default");
    add(JUMP, "return goto break continue");
    add(JUMP | CPP_ONLY, "co_return");
    add(NAMESPACE | CPP_ONLY, "namespace");
    add(TEMPLATE | CPP_ONLY, "template");
    add(USING | CPP_ONLY, "using static_assert concept");
    add(ACCESS | CPP_ONLY, "public protected private");
    add(OPERATOR | CPP_ONLY, "operator");
    add(SUFFIX | CPP_ONLY, "noexcept throw");
    add(REQUIRES | CPP_ONLY, "requires");
    add(KEYWORD, "sizeof alignof _Alignof __alignof__ true false");
    add(KEYWORD | CPP_ONLY, "new delete this nullptr typeid co_await co_yield and or not");
    add(KEYWORD | CPP_ONLY, "static_cast const_cast dynamic_cast reinterpret_cast");
  }

  private Keywords() {}

  /** A keyword's kind, or {@link Token#WORD}. */
  static int kindOf(byte[] source, int start, int end) {
    int length = end - start;
    if (length > 16 || source[start] < '_') {
      return WORD;
    }
    for (int slot = home(source, start, end); WORDS[slot] != null; slot = (slot + 1) % SLOTS) {
      byte[] word = WORDS[slot];
      int same = word.length == length ? 0 : length + 1;
      while (same < length && word[same] == source[start + same]) {
        same++;
      }
      if (same == length) {
        return KINDS[slot];
      }
    }
    return WORD;
  }

  private static void add(int kind, String words) {
    for (String word : words.split(" ", -1)) {
      byte[] bytes = word.getBytes(US_ASCII);
      int slot = home(bytes, 0, bytes.length);
      while (WORDS[slot] != null) {
        slot = (slot + 1) % SLOTS;
      }
      WORDS[slot] = bytes;
      KINDS[slot] = kind;
    }
  }

  private static int home(byte[] bytes, int start, int end) {
    int hash = bytes[start] * 59 + bytes[(start + end) >>> 1] * 17 + bytes[end - 1] * 5;
    return (hash + (end - start) * 131) & (SLOTS - 1);
  }
}
