/**
 * Reads doc comments. Each language's format is first rewritten as Markdown, and that is read into
 * a {@link dev.coppice.server.query.docs.Doc}, which has no way to hold a link, an image or HTML.
 */
@NullMarked
package dev.coppice.server.query.docs;

import org.jspecify.annotations.NullMarked;
