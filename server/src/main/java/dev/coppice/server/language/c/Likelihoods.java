package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the {@code #if} conditions around a place, to order the variants of a name. The default
 * build is GCC or Clang on 64-bit Linux, so that answers are the same on every machine.
 */
final class Likelihoods extends RuleSet {
  /** Where more headers define a macro, which of them counts is left open. */
  private static final int FEW_DEFINERS = 3;

  private static final Set<String> PREDEFINED =
      words(
          "__GNUC__ __linux__ __linux __unix__ __unix __STDC__ __STDC_VERSION__ __GLIBC__ __LP64__"
              + " __ELF__ __has_include __has_attribute __has_builtin");
  private static final Set<String> OF_OTHER_BUILDS =
      words(
          "_WIN32 _WIN64 WIN32 WIN64 __WIN32__ _WIN32_WCE _WINDOWS _MSC_VER __MINGW32__ __MINGW64__"
              + " __MINGW__ __CYGWIN__ __APPLE__ __MACH__ __FreeBSD__ __NetBSD__ __OpenBSD__"
              + " __DragonFly__ __sun __SUNPRO_CC _AIX __hpux __MVS__ __QNX__ __HAIKU__ __Fuchsia__"
              + " __ANDROID__ __EMSCRIPTEN__ __BORLANDC__ __WATCOMC__ __amigaos4__ __OS2__ __VMS"
              + " DOXYGEN __DOXYGEN__ __ASSEMBLY__ __ASSEMBLER__ __CHECKER__ __OBJC__ __i386__"
              + " __i386 _M_IX86 __arm__ __powerpc__ __mips__ __sparc__");

  private final CResolver resolver;
  private final SystemIncludes headers;
  private final Map<Unit, NavigableMap<Integer, Integer>> conditions = new HashMap<>();
  private final Cache<Unit, Likelihood> truths = binder.cache(Likelihood.OPEN);

  Likelihoods(Binder binder, CResolver resolver, SystemIncludes headers) {
    super(binder);
    this.headers = headers;
    this.resolver = resolver;
  }

  Likelihood of(Decl decl) {
    return at(decl.unit(), decl.nameAt());
  }

  Likelihood of(Site site) {
    return at(site.unit(), site.offset());
  }

  Likelihood at(Unit unit, int offset) {
    int condition = conditionAt(unit, offset);
    return condition < 0 ? Likelihood.ALWAYS : truth(unit, condition);
  }

  /** Whether a site stands in the conditional branch that a declaration stands in. */
  boolean sharesBranch(Decl decl, Site site) {
    Unit unit = site.unit();
    int branch = decl.unit().equals(unit) ? conditionAt(unit, decl.nameAt()) : Exprs.NONE;
    int around = conditionAt(unit, site.offset());
    while (around != branch && unit.exprs().is(around, COperation.AND)) {
      around = unit.exprs().operands(around)[0];
    }
    return branch >= 0 && around == branch;
  }

  private int conditionAt(Unit unit, int offset) {
    var last = conditions.computeIfAbsent(unit, Likelihoods::conditionsByOffset).floorEntry(offset);
    return last == null ? Exprs.NONE : last.getValue();
  }

  /** Puts first the variants that are more likely to be compiled. */
  Comparator<Decl> order() {
    return Comparator.comparing(decl -> of(decl).and(Likelihood.LIKELY).not());
  }

  private static NavigableMap<Integer, Integer> conditionsByOffset(Unit unit) {
    NavigableMap<Integer, Integer> found = new TreeMap<>();
    for (Decl block : unit.root().children(Kind.BLOCK)) {
      if (block.has(CMark.CONDITION)) {
        found.put(block.nameAt(), block.valueExpr());
      }
    }
    return found;
  }

  private Likelihood truth(Unit unit, int expr) {
    return truths.get(unit, expr, () -> evaluate(unit, expr));
  }

  private Likelihood evaluate(Unit unit, int expr) {
    if (unit.exprs().is(expr, Op.NAME)) {
      return defined(unit, expr, true);
    }
    int[] operands = unit.exprs().operands(expr);
    return switch (unit.exprs().operation(expr, COperation.class)) {
      case AND -> truth(unit, operands[0]).and(truth(unit, operands[1]));
      case OR -> truth(unit, operands[0]).or(truth(unit, operands[1]));
      case NOT -> truth(unit, operands[0]).not();
      case DEFINED -> operands[0] < 0 ? Likelihood.OPEN : defined(unit, operands[0], false);
      case TRUE -> Likelihood.ALWAYS;
      case UNDECIDED, ARROW, DEREFERENCE, SUBSCRIPT, ITEM, AS_CONST, DECLARED_BY -> Likelihood.OPEN;
    };
  }

  private Likelihood defined(Unit unit, int reference, boolean asTrue) {
    Site site = Site.of(unit, reference);
    String name = site.name();
    if (name.equals("__cplusplus")) {
      boolean cpp = unit.file().isLibrary() ? headers.isCpp(unit.file()) : resolver.isMostlyCpp();
      return cpp ? Likelihood.LIKELY : Likelihood.UNLIKELY;
    }
    if (PREDEFINED.contains(name) || OF_OTHER_BUILDS.contains(name)) {
      return PREDEFINED.contains(name) ? Likelihood.ALWAYS : Likelihood.NEVER;
    }
    if (scopes.inStubs(site.asking(name, Space.ANY)).hasDecls()) {
      return Likelihood.LIKELY;
    }
    List<SourceFile> files = otherDefiners(name, unit.file());
    if (files == null) {
      return Likelihood.OPEN;
    }
    List<Decl> macros = unit.named(name);
    macros.removeIf(macro -> macro.nameAt() > site.offset());
    files.forEach(file -> macros.addAll(binder.unit(file).named(name)));
    macros.removeIf(macro -> macro.kind() != Kind.MACRO);
    if (macros.isEmpty()) {
      // A reserved name may be one of the compiler's own.
      Likelihood otherwise = name.startsWith("__") ? Likelihood.OPEN : Likelihood.UNLIKELY;
      return resolver.buildDefines(name) ? Likelihood.LIKELY : otherwise;
    }
    Likelihood best = asTrue ? Likelihood.UNLIKELY : Likelihood.NEVER;
    for (Decl macro : macros) {
      best = asTrue && macro.has(CMark.ZERO) ? best : best.or(of(macro));
    }
    return best.and(Likelihood.LIKELY);
  }

  /** The other headers that may define a macro; null where they are too many to ask. */
  private @Nullable List<SourceFile> otherDefiners(String name, SourceFile asker) {
    if (asker.isLibrary()) {
      List<SearchPath.Header> found = SystemIncludes.declaring(headers.reachedBy(asker), "", name);
      found.removeIf(header -> header.path().equals(asker.path()));
      return found.size() > FEW_DEFINERS ? null : headers.load(found);
    }
    List<SourceFile> files =
        binder.snapshot().declaring(Keys.global(Keys.hash(""), Keys.hash(name)));
    files.removeIf(file -> file == asker || !Includes.isHeader(file));
    return files.size() > FEW_DEFINERS ? null : files;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
