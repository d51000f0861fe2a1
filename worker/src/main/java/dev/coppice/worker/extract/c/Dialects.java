package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ACCESS;
import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.COMPOUND;
import static dev.coppice.worker.extract.c.Token.ELSE;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.USING;
import static dev.coppice.worker.extract.c.Token.WORD;

/** Takes out what Qt and CUDA add to C++, or respells it as plain C++. */
final class Dialects {
  /** Qt's macros that declare no name of their arguments, and stand before or among members. */
  private static final String[] QT_MARKERS =
      words(
          "Q_OBJECT Q_GADGET Q_GADGET_EXPORT Q_NAMESPACE Q_NAMESPACE_EXPORT Q_INVOKABLE"
              + " Q_SCRIPTABLE Q_SIGNAL Q_SLOT Q_REVISION Q_PROPERTY Q_PRIVATE_PROPERTY"
              + " Q_PRIVATE_SLOT Q_ENUM Q_ENUMS Q_ENUM_NS Q_FLAG Q_FLAGS Q_FLAG_NS Q_CLASSINFO"
              + " Q_INTERFACES Q_PLUGIN_METADATA Q_MOC_INCLUDE Q_DISABLE_COPY Q_DISABLE_MOVE"
              + " Q_DISABLE_COPY_MOVE Q_DECLARE_METATYPE Q_DECLARE_INTERFACE Q_DECLARE_TYPEINFO"
              + " Q_DECLARE_PRIVATE Q_DECLARE_PUBLIC Q_DECLARE_TR_FUNCTIONS"
              + " Q_DECLARE_OPERATORS_FOR_FLAGS QT_BEGIN_NAMESPACE QT_END_NAMESPACE QML_ELEMENT"
              + " QML_NAMED_ELEMENT QML_ANONYMOUS QML_INTERFACE QML_SINGLETON QML_UNCREATABLE"
              + " QML_VALUE_TYPE QML_ATTACHED QML_EXTENDED QML_FOREIGN QML_ADDED_IN_VERSION");

  private static final String[] CUDA_QUALIFIERS =
      words(
          "__global__ __device__ __host__ __shared__ __constant__ __managed__ __grid_constant__"
              + " __forceinline__ __noinline__");
  private static final String[] CUDA_ATTRIBUTES =
      words("__launch_bounds__ __maxnreg__ __cluster_dims__ __align__");

  private final Tokens tokens;
  private final Edits edits;
  private boolean changed;

  /** The token after the last of Qt's markers; until there is one, {@code signals} is a name. */
  private int afterMarker = -1;

  private boolean emitIsType;

  private Dialects(Tokens tokens, Edits edits) {
    this.tokens = tokens;
    this.edits = edits;
  }

  /** Returns whether the text has changed, so that its tokens must be read again. */
  static boolean repair(Tokens tokens, Edits edits) {
    Dialects dialects = new Dialects(tokens, edits);
    for (int at = 0; at < tokens.count(); at++) {
      int kind = tokens.kind(at);
      if (kind == WORD) {
        dialects.word(at);
      } else if (kind == COMPOUND && tokens.kind(at + 1) == '<') {
        dialects.launch(at);
      }
    }
    return dialects.changed;
  }

  private void word(int at) {
    switch (tokens.source[tokens.start(at)]) {
      case 'Q', 'e', 's', 'f' -> qt(at);
      case '_' -> cuda(at);
      default -> {}
    }
  }

  private void qt(int at) {
    int before = tokens.kind(at - 1);
    if (tokens.kind(at + 1) == ':') {
      boolean begins = before == ';' || before == '}' || before == ':' || tokens.startsLine(at);
      if (before == ACCESS && (tokens.reads(at, "slots") || tokens.reads(at, "Q_SLOTS"))) {
        write(at, "");
      } else if (tokens.reads(at, "Q_SIGNALS")
          || (tokens.reads(at, "signals") && afterMarker >= 0 && (begins || at == afterMarker))) {
        write(at, before == ACCESS ? "" : "public");
      }
    } else if (tokens.reads(at, "emit")) {
      emitIsType |= before == TAG || before == USING;
      if (!emitIsType && beginsStatement(at) && namesSignal(at + 1)) {
        write(at, "");
      }
    } else if (tokens.reads(at, "foreach") || tokens.reads(at, "Q_FOREACH")) {
      loop(at);
    } else if (tokens.reads(at, "forever") || tokens.reads(at, "Q_FOREVER")) {
      if (tokens.kind(at + 1) == '{' && beginsStatement(at)) {
        write(at, "");
      }
    } else if (tokens.reads(at, "Q_EMIT")) {
      write(at, "");
    } else if (tokens.source[tokens.start(at)] == 'Q' && isAny(at, QT_MARKERS)) {
      afterMarker = setAside(at);
    }
  }

  private boolean beginsStatement(int token) {
    int before = tokens.kind(token - 1);
    return before == ';'
        || before == '{'
        || before == '}'
        || before == ')'
        || before == ':'
        || before == ELSE;
  }

  private boolean namesSignal(int token) {
    int next = tokens.kind(token + 1);
    return tokens.kind(token) >= WORD
        && (next == '(' || next == '.' || next == ARROW || next == SCOPE || next == '<');
  }

  /** Makes a range-based loop of {@code foreach (Type name, items)}. */
  private void loop(int keyword) {
    int close = tokens.closer(keyword + 1);
    int comma = tokens.endOfItem(keyword + 2, close);
    int beforeName = tokens.kind(comma - 2);
    boolean declares =
        comma > keyword + 3
            && (beforeName >= WORD || beforeName == '>' || Looks.isPointer(beforeName));
    if (declares
        && comma < close
        && tokens.endOfItem(comma + 1, close) == close
        && beginsStatement(keyword)
        && tokens.kind(keyword + 1) == '(') {
      write(keyword, "for");
      edits.overwrite(comma, ':');
    }
  }

  private void cuda(int at) {
    if (tokens.source[tokens.end(at) - 1] != '_'
        || (tokens.kind(at - 2) == '(' && tokens.kind(at - 1) == '(')) {
      return; // After two parentheses it is the name of one of GCC's attributes.
    }
    if (isAny(at, CUDA_QUALIFIERS)) {
      edits.setAside(at, at + 1);
      changed = true;
    } else if (isAny(at, CUDA_ATTRIBUTES)) {
      setAside(at);
    }
  }

  /** Sets aside the {@code <<<...>>>} between a kernel and its arguments. */
  private void launch(int open) {
    if (!tokens.reads(open, "<<") || tokens.kind(open - 1) == OPERATOR) {
      return;
    }
    for (int at = open + 2; at < tokens.count(); at = tokens.after(at)) {
      int kind = tokens.kind(at);
      if (kind == ';' || kind == '}' || (tokens.kind(at + 1) == '<' && kind == COMPOUND)) {
        return;
      }
      if (kind == '>'
          && tokens.kind(at + 1) == '>'
          && tokens.kind(at + 2) == '>'
          && tokens.kind(at + 3) == '(') {
        edits.setAside(open, at + 3);
        changed = true;
        return;
      }
    }
  }

  /** Sets a macro aside with its arguments, and returns the token after them. */
  private int setAside(int macro) {
    int after = tokens.kind(macro + 1) == '(' ? tokens.after(macro + 1) : macro + 1;
    edits.setAside(macro, after);
    changed = true;
    return after;
  }

  private void write(int token, String text) {
    edits.write(token, text);
    changed = true;
  }

  private boolean isAny(int token, String[] words) {
    for (String word : words) {
      if (tokens.reads(token, word)) {
        return true;
      }
    }
    return false;
  }

  private static String[] words(String text) {
    return text.split(" ", -1);
  }
}
