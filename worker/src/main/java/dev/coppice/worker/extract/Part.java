package dev.coppice.worker.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.text.Bytes;
import org.jspecify.annotations.Nullable;

/** An {@link Extractor}, or a class that does one job for it: the builder's calls, on nodes. */
public abstract class Part {
  /** No node, name, declaration, expression or list. */
  protected static final int NONE = -1;

  protected final FlatTree tree;
  protected final FactsBuilder out;
  private final @Nullable Part whole;

  protected Part(Part whole) {
    this.tree = whole.tree;
    this.out = whole.out;
    this.whole = whole;
  }

  Part(FlatTree tree, FactsBuilder out) {
    this.tree = tree;
    this.out = out;
    this.whole = null;
  }

  /** Records what the node declares and refers to, and returns its expression or {@link #NONE}. */
  public int visit(int node) {
    return whole == null ? NONE : whole.visit(node);
  }

  /** The {@link Space}s that a declaration of this kind is in, unless its flags name some. */
  public int spacesOf(Kind kind) {
    return whole == null ? Space.ANY : whole.spacesOf(kind);
  }

  protected final int visit(int parent, String field) {
    return visit(tree.child(parent, field));
  }

  /** Visits the named children, and returns the last one's expression. */
  protected final int visitChildren(int parent) {
    return visitRange(tree.firstNamed(parent), NONE);
  }

  /** Visits a node and its named siblings before {@code stop}; returns the last expression. */
  protected final int visitRange(int first, int stop) {
    int last = NONE;
    for (int each = first; each != NONE && each != stop; each = tree.nextNamed(each)) {
      last = visit(each);
    }
    return last;
  }

  /** Visits the named siblings that follow a node. */
  protected final void visitAfter(int node) {
    visitRange(tree.nextNamed(node), NONE);
  }

  /** Visits what the parser skipped among a node's children. */
  protected final void visitError(int parent) {
    visit(tree.childOfKind(parent, "ERROR"));
  }

  /** Visits the named children of a node that has no value itself. */
  protected final int walk(int parent) {
    visitChildren(parent);
    return NONE;
  }

  /** Visits the named children in a scope of their own, and returns the last one's expression. */
  protected final int visitBlock(int node) {
    int outer = enterBlock(node);
    int last = visitChildren(node);
    out.enter(outer);
    return last;
  }

  /** Visits the named children, and returns the list of their expressions. */
  protected final int visitList(int parent) {
    return visitListFrom(tree.firstNamed(parent));
  }

  /** The same for a node and the named siblings that follow it. */
  protected final int visitListFrom(int first) {
    int start = out.startList();
    pushFrom(first);
    return out.endList(start);
  }

  /** Visits those nodes, and pushes their expressions to the list that is being made. */
  protected final void pushFrom(int first) {
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      out.push(visit(each));
    }
  }

  /** Visits the named children of a node whose value is an object of a library type. */
  protected final int visitLiteral(int node, String type) {
    walk(node);
    return out.literal(type);
  }

  /** Enters a nameless scope as wide as the node, and returns the scope to enter afterwards. */
  protected final int enterBlock(int node) {
    return out.enter(declare(Kind.BLOCK, NONE, node, 0));
  }

  /**
   * Declares the name at {@code nameNode}, or nothing nameable, with the range of {@code whole}.
   */
  protected final int declare(Kind kind, int nameNode, int wholeNode, int flags) {
    return declare(kind, name(nameNode), nameNode, wholeNode, flags);
  }

  /** The same, under a name that is not simply the node's text. */
  protected final int declare(Kind kind, int name, int nameNode, int wholeNode, int flags) {
    return out.declare(
        kind,
        name,
        (flags & Space.ANY) == 0 ? flags | spacesOf(kind) : flags,
        tree.start(nameNode == NONE ? wholeNode : nameNode),
        tree.start(wholeNode),
        Math.max(tree.end(wholeNode), tree.end(nameNode)));
  }

  /** Declares a name in a scope other than the current one. */
  protected final int declareIn(int scope, Kind kind, int nameNode, int wholeNode, int flags) {
    int outer = out.enter(scope);
    int decl = declare(kind, nameNode, wholeNode, flags);
    out.enter(outer);
    return decl;
  }

  /** Declares a label, which all of its function can jump to. */
  protected final void declareLabel(int nameNode) {
    int function = out.enclosingFunction();
    if (function != NONE) {
      declareIn(function, Kind.VARIABLE, nameNode, nameNode, Space.LABEL);
    }
  }

  /** Declares a nameless function that stands where the value of {@code context} is expected. */
  protected final int declareLambda(int node, int context) {
    int lambda = declare(Kind.FUNCTION, NONE, node, 0);
    out.set(lambda, Decls.CONTEXT, context);
    return lambda;
  }

  /** Declares that all members of {@code source} are in the current scope. */
  protected final int declareWildcard(int node, int source, int flags) {
    int decl = declare(Kind.WILDCARD, out.name("*"), NONE, node, flags);
    out.value(decl, source);
    return decl;
  }

  /** Ends a declaration's signature where its body starts, if it has one. */
  protected final void endHead(int decl, int body) {
    if (body != NONE) {
      out.set(decl, Decls.HEAD_END, tree.start(body));
    }
  }

  protected final int reference(int nameNode, int spaces) {
    return out.reference(name(nameNode), spaces, tree.start(nameNode));
  }

  protected final int member(int receiver, int nameNode, int spaces) {
    return out.member(receiver, name(nameNode), spaces, tree.start(nameNode));
  }

  /** An argument of a call, under the keyword at {@code nameNode} if there is one. */
  protected final int keyword(int call, int nameNode, int value) {
    return out.keyword(call, name(nameNode), tree.start(nameNode), value);
  }

  protected final int name(int node) {
    return out.name(tree.start(node), tree.end(node));
  }

  protected final String text(int node) {
    return new String(out.source(), tree.start(node), tree.end(node) - tree.start(node), UTF_8);
  }

  /** Whether the node's text is this ASCII word, without making a string of it. */
  protected final boolean reads(int node, String word) {
    int start = tree.start(node);
    return tree.end(node) - start == word.length() && Bytes.reads(out.source(), start, word);
  }

  /** Whether the node's text is one of some ASCII words. */
  protected final boolean readsOneOf(int node, String[] words) {
    int start = tree.start(node);
    int length = tree.end(node) - start;
    for (String word : words) {
      if (word.length() == length && Bytes.reads(out.source(), start, word)) {
        return true;
      }
    }
    return false;
  }
}
