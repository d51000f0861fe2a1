/** The dependency map as one HTML file. Its source is in {@code vscode-client/map}. */
@NullMarked
package dev.coppice.server.map;

import org.jspecify.annotations.NullMarked;
