package dev.coppice.server.query.graph;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Range;

/**
 * One edge of the file graph.
 *
 * @param range the import, in {@code from}
 */
public record Step(SourceFile from, SourceFile to, EdgeKind kind, Range range) {}
