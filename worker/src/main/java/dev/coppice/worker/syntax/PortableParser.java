package dev.coppice.worker.syntax;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.FlatTree.Vocabulary;
import dev.coppice.worker.syntax.Vocabularies.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSReader;
import org.treesitter.TSSymbolType;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/**
 * Parses through tree-sitter-ng, which needs no C compiler but crosses JNI several times for each
 * node. Not thread-safe.
 */
final class PortableParser implements Parser {
  private record Loaded(TSLanguage language, Vocabulary vocabulary) {}

  private final Map<Grammar, Loaded> loaded = new EnumMap<>(Grammar.class);
  private final byte[] chunk = new byte[8192];

  @Override
  public FlatTree parse(Grammar grammar, byte[] source) {
    Loaded known = loaded.computeIfAbsent(grammar, PortableParser::load);
    TSReader reader =
        (buffer, offset, point) -> {
          int length = Math.max(0, Math.min(buffer.length, source.length - offset));
          System.arraycopy(source, Math.min(offset, source.length), buffer, 0, length);
          return length;
        };
    try (TSParser parser = new TSParser()) {
      parser.setLanguage(known.language());
      try (TSTree tree = parser.parse(chunk, null, reader, TSInputEncoding.TSInputEncodingUTF8);
          TSTreeCursor cursor = new TSTreeCursor(tree.getRootNode())) {
        int errorKind = known.vocabulary().kinds().length - 1;
        return new FlatTree(flatten(cursor, errorKind), known.vocabulary());
      }
    }
  }

  @Override
  public FlatTree parse(Language language, byte[] source) {
    throw new MissingGrammar("the portable parser", language);
  }

  @Override
  public boolean reads(Language outlineLanguage) {
    return false;
  }

  @Override
  public String name() {
    return "portable";
  }

  private static int[] flatten(TSTreeCursor cursor, int errorKind) {
    int[] nodes = new int[256 * FlatTree.STRIDE];
    int size = 0;
    Deque<Integer> open = new ArrayDeque<>();
    while (true) {
      if (size == nodes.length) {
        nodes = Arrays.copyOf(nodes, size * 2);
      }
      TSNode node = cursor.currentNode();
      nodes[size] = Math.min(node.getSymbol() & 0xffff, errorKind) | cursor.currentFieldId() << 16;
      nodes[size + FlatTree.START] = node.getStartByte();
      nodes[size + FlatTree.END] = node.getEndByte();
      open.push(size);
      size += FlatTree.STRIDE;
      if (!cursor.gotoFirstChild()) {
        do {
          nodes[open.pop() + FlatTree.AFTER] = size;
          if (open.isEmpty()) {
            return Arrays.copyOf(nodes, size);
          }
        } while (!cursor.gotoNextSibling() && cursor.gotoParent());
      }
    }
  }

  private static Loaded load(Grammar grammar) {
    TSLanguage language = PortableGrammars.load(grammar);
    List<Kind> kinds = new ArrayList<>();
    for (int id = 0; id < language.symbolCount(); id++) {
      boolean named = language.symbolType(id) == TSSymbolType.TSSymbolTypeRegular;
      kinds.add(new Kind(language.symbolName(id), named));
    }
    List<String> fields = new ArrayList<>();
    for (int id = 1; id <= language.fieldCount(); id++) {
      fields.add(language.fieldNameForId(id));
    }
    return new Loaded(language, Vocabularies.of(kinds, fields));
  }
}
