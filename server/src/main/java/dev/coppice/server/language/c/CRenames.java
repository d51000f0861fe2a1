package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.bind.rename.WordIndex;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renaming in C and C++, where macros name things that the binder does not see. */
public final class CRenames extends RenameRules {
  private static final String KEYWORDS =
      """
      alignas alignof and asm auto bitand bitor bool break case catch char char16_t char32_t
      char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
      constinit continue decltype default defined delete do double dynamic_cast else enum explicit
      export extern false float for friend goto if inline int long mutable namespace new noexcept
      not nullptr operator or private protected public register reinterpret_cast requires restrict
      return short signed sizeof static static_assert static_cast struct switch template this
      thread_local throw true try typedef typeid typename typeof union unsigned using virtual void
      volatile wchar_t while xor
      """;

  /** Names that the language and the standard library's templates look for in a class. */
  private static final Set<String> PROTOCOL =
      words(
          """
          begin end cbegin cend rbegin rend size empty data swap get push_back push_front insert
          lock unlock try_lock allocate deallocate value type value_type size_type difference_type
          iterator const_iterator iterator_category pointer reference const_reference element_type
          result_type is_transparent promise_type await_ready await_suspend await_resume
          """);

  private static final Set<String> TEMPLATES =
      words("s S asm def map sym lds ld in y l m mm cmake i pyx pxd");

  private static final Pattern PASTED = Pattern.compile("(\\w*)\\s*##\\s*(?=(\\w+))");

  public CRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    return decl.kind() == Kind.FUNCTION
        ? name.equals("main")
        : name.startsWith("operator") && !isValid(decl, name);
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    if (isLocal(decl)) {
      Decl macro = macroNaming(decl);
      return macro == null ? null : "is named by the macro " + macro.name();
    } else if (decl.has(CMark.PRESUMED)) {
      return "is given to a macro, which may make other names of it";
    } else if (decl.kind() == Kind.MACRO && (decl.name().startsWith("_") || !isUsed(uses))) {
      return "may be read by a library's header";
    } else if (decl.file().language() != Language.C
        && decl.kind() != Kind.FIELD
        && PROTOCOL.contains(decl.name())) {
      return "may be looked for by the language or by a library's template";
    } else if (decl.kind() == Kind.FUNCTION
        && uses.stream()
            .flatMap(use -> use.declared().stream())
            .allMatch(each -> each.has(Flag.BODILESS))) {
      return "is not defined in the workspace";
    }
    String macro = macroPasting(decl.name());
    return macro == null ? null : "may be pasted together by the macro " + macro;
  }

  /** A private method may override too. */
  @Override
  public boolean canOverride(Decl member) {
    return member.kind() == Kind.METHOD
        && !member.has(Flag.STATIC)
        && !member.name().startsWith("~");
  }

  @Override
  public boolean claimsOverride(Decl member) {
    Decls decls = member.unit().decls();
    String head =
        text(member.unit())
            .code(member.nameAt(), Math.max(member.nameAt(), decls.headEnd(member.id())));
    return !new SourceText(head, null).find("override", false).isEmpty();
  }

  /** What other branches of an {@code #if} and other platforms' files declare, and destructors. */
  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    List<Decl> found = new ArrayList<>(decl.declared("~" + decl.name()));
    for (Decl each : namesakes) {
      if (isLocal(decl)
          ? each.scope().equals(decl.scope()) && each.has(decl.spaces())
          : isVariant(decl, each)) {
        found.add(each);
      }
    }
    return found;
  }

  /** A macro replaces every namesake in the files that see it, and a class may be announced. */
  @Override
  public boolean mayStandFor(Decl decl, Decl namesake) {
    boolean mayBeDeclaredApart =
        !isLocal(namesake)
            && namesake.kind() == decl.kind()
            && decl.kind().isClassLike()
            && namesake.scope().name().equals(decl.scope().name())
            && (namesake.has(Flag.BODILESS) || decl.has(Flag.BODILESS));
    return !isLocal(decl)
        && (decl.kind() == Kind.MACRO || namesake.kind() == Kind.MACRO || mayBeDeclaredApart);
  }

  /** A build defines a macro as {@code -DNAME}. */
  @Override
  public List<String> looseSpellings(Decl decl) {
    return decl.kind() == Kind.MACRO ? List.of("D" + decl.name()) : List.of();
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    if (!word.isInString()) {
      return !word.isInComment();
    }
    String line = word.text().lineBefore(word.offset());
    return !isLocal(decl)
        && Stream.of("dlsym", "GetProcAddress", "alias", "asm").anyMatch(line::contains);
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public boolean mayNameInTemplate(Decl decl, Word word) {
    return true;
  }

  private static boolean isVariant(Decl decl, Decl other) {
    if (isLocal(other)
        || other.kind() == Kind.ALIAS
        || !other.has(decl.spaces())
        || isMember(decl) != isMember(other)
        || (decl.kind() == Kind.CONSTRUCTOR) != (other.kind() == Kind.CONSTRUCTOR)
        || !other.qualifiedName().equals(decl.qualifiedName())
        || (isMember(decl)
            && decl.scope().name().isEmpty()
            && !decl.scope().equals(other.scope()))) {
      return false;
    }
    boolean areOverloads =
        decl.kind().isFunction()
            && other.kind().isFunction()
            && decl.file().language() != Language.C
            && other.file().language() != Language.C
            && !Counterparts.signature(decl).equals(Counterparts.signature(other));
    return !areOverloads
        && (other.unit().equals(decl.unit()) || !(isFileLocal(decl) && isFileLocal(other)));
  }

  private static boolean isFileLocal(Decl decl) {
    return !Includes.isHeader(decl.file()) && (isMember(decl) || !Counterparts.isLinked(decl));
  }

  /** A macro that is used where a local is in scope, and whose body has the local's name. */
  private @Nullable Decl macroNaming(Decl local) {
    Set<Decl> seen = new HashSet<>();
    Queue<Decl> scopes = new ArrayDeque<>(List.of(local.scope()));
    while (!scopes.isEmpty()) {
      Decl scope = scopes.remove();
      Unit unit = scope.unit();
      for (int expr = 0; expr < unit.exprs().count(); expr++) {
        int at = unit.exprs().offset(expr);
        if (at < unit.decls().start(scope.id())
            || at >= unit.decls().end(scope.id())
            || !unit.exprs().is(expr, Op.NAME)) {
          continue;
        }
        for (Decl macro : binder.bind(unit, expr).decls()) {
          if (macro.kind() == Kind.MACRO && !macro.isInLibrary() && seen.add(macro)) {
            if (macro.declared(local.name()).isEmpty()
                && !new SourceText(body(macro), null).find(local.name(), false).isEmpty()) {
              return macro;
            }
            scopes.add(macro);
          }
        }
      }
    }
    return null;
  }

  /** A macro, with the fixed starts and ends that it pastes to its arguments. */
  private record Paster(String macro, List<String> prefixes, List<String> suffixes) {
    /** The arguments that one start or end would complete to a name. */
    List<String> argumentsFor(String name) {
      List<String> rests = afterPrefixes(name);
      for (String suffix : suffixes) {
        if (name.endsWith(suffix) && !name.equals(suffix)) {
          rests.add(name.substring(0, name.length() - suffix.length()));
        }
      }
      return rests;
    }

    /** As in {@code get_ ## name ## _value}. */
    boolean pastesBothEndsOf(String name) {
      return afterPrefixes(name).stream()
          .anyMatch(rest -> suffixes.stream().anyMatch(rest::endsWith));
    }

    private List<String> afterPrefixes(String name) {
      List<String> rests = new ArrayList<>();
      for (String prefix : prefixes) {
        if (name.startsWith(prefix) && !name.equals(prefix)) {
          rests.add(name.substring(prefix.length()));
        }
      }
      return rests;
    }
  }

  /** Those of one file. They outlast the edits of other files. */
  private record Pasters(List<Paster> all) {}

  /** The first by name of the macros that may paste a name together. */
  private @Nullable String macroPasting(String name) {
    Map<String, NavigableSet<String>> macrosByRest = new HashMap<>();
    NavigableSet<String> found = new TreeSet<>();
    for (SourceFile file : WordIndex.holding(binder, Language.CPP, WordIndex.PASTE, false)) {
      for (Paster each : file.memo().get(Pasters.class, () -> pastersIn(file)).all) {
        if (each.pastesBothEndsOf(name)) {
          found.add(each.macro);
        }
        for (String rest : each.argumentsFor(name)) {
          macrosByRest.computeIfAbsent(rest, unused -> new TreeSet<>()).add(each.macro);
        }
      }
    }
    macrosByRest.forEach((rest, macros) -> firstGiven(macros, rest).ifPresent(found::add));
    return found.isEmpty() ? null : found.first();
  }

  /** The first macro that is used in a file which holds a word. */
  private Optional<String> firstGiven(NavigableSet<String> macros, String word) {
    List<SourceFile> files = WordIndex.holding(binder, Language.CPP, word, false);
    for (String macro : macros) {
      int hash = Keys.hash(macro);
      for (SourceFile file : files) {
        if (file.summary().mentions().mayHold(hash)
            && !text(binder.unit(file)).find(word, false).isEmpty()) {
          return Optional.of(macro);
        }
      }
    }
    return Optional.empty();
  }

  private Pasters pastersIn(SourceFile file) {
    List<Paster> all = new ArrayList<>();
    Unit unit = binder.unit(file);
    for (int id = 1; id < unit.decls().count(); id++) {
      Decl macro = unit.decl(id);
      String body = macro.kind() == Kind.MACRO ? body(macro) : "";
      if (!body.contains(WordIndex.PASTE)) {
        continue;
      }
      Paster paster = new Paster(macro.name(), new ArrayList<>(), new ArrayList<>());
      for (Matcher pasted = PASTED.matcher(body); pasted.find(); ) {
        for (int side = 1; side <= 2; side++) {
          String text = pasted.group(side);
          if (!text.isEmpty() && macro.declared(text).isEmpty()) {
            (side == 1 ? paster.prefixes : paster.suffixes).add(text);
          }
        }
      }
      all.add(paster);
    }
    return new Pasters(all);
  }
}
