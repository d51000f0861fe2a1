/** The file graph, and the questions that people ask of it. */
@NullMarked
package dev.coppice.server.query.graph;

import org.jspecify.annotations.NullMarked;
