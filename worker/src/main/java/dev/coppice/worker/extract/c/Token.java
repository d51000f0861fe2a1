package dev.coppice.worker.extract.c;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coppice.worker.text.Bytes;

/**
 * The kinds of tokens, and the keywords that have them. Punctuation of one character is its own
 * kind.
 */
final class Token {
  static final int END = 0;
  static final int NUMBER = 1;
  static final int STRING = 2;
  static final int CHARACTER = 3;
  static final int SCOPE = 4;
  static final int ARROW = 5;
  static final int ELLIPSIS = 6;
  static final int PASTE = 7;
  static final int AND = 8;
  static final int OR = 9;

  /** Any other operator of several characters. */
  static final int COMPOUND = 10;

  /** An identifier. All kinds above it are keywords, grouped by what they do to a declaration. */
  static final int WORD = 128;

  static final int PRIMITIVE = 129;
  static final int QUALIFIER = 130;
  static final int TAG = 131;
  static final int ENUM = 132;
  static final int TYPEOF = 133;

  /** Takes parentheses, and says nothing of names or types. */
  static final int ATTRIBUTE = 134;

  /** An extension without arguments, which the grammars know in some places or none. */
  static final int NOISE = 135;

  static final int ASM = 136;

  /** Starts a statement with a head in parentheses. */
  static final int CONTROL = 137;

  /** Is followed by a statement. */
  static final int ELSE = 138;

  static final int CASE = 139;
  static final int JUMP = 140;
  static final int NAMESPACE = 141;
  static final int TEMPLATE = 142;

  /** Starts a declaration that has no declarator. */
  static final int USING = 143;

  static final int ACCESS = 144;
  static final int OPERATOR = 145;

  /** Follows a function's parameters. */
  static final int SUFFIX = 146;

  static final int REQUIRES = 147;

  /** Is part of an expression. */
  static final int KEYWORD = 148;

  /** Added to a keyword that is an identifier in C. */
  static final int CPP_ONLY = 256;

  private static final int SLOTS = 1024;
  private static final String[] WORDS = new String[SLOTS];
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

  private Token() {}

  /** A keyword's kind, or {@link #WORD}. */
  static int kindOf(byte[] source, int start, int end) {
    int length = end - start;
    if (length > 16 || source[start] < '_') {
      return WORD;
    }
    for (int slot = home(source, start, end); WORDS[slot] != null; slot = (slot + 1) % SLOTS) {
      if (WORDS[slot].length() == length && Bytes.reads(source, start, WORDS[slot])) {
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
      WORDS[slot] = word;
      KINDS[slot] = kind;
    }
  }

  private static int home(byte[] bytes, int start, int end) {
    int hash = bytes[start] * 59 + bytes[(start + end) >>> 1] * 17 + bytes[end - 1] * 5;
    return (hash + (end - start) * 131) & (SLOTS - 1);
  }
}
