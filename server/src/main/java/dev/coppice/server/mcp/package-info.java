/** The Model Context Protocol front end, for coding agents. */
@NullMarked
package dev.coppice.server.mcp;

import org.jspecify.annotations.NullMarked;
