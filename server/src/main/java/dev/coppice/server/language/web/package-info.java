/** HTML and CSS. */
@NullMarked
package dev.coppice.server.language.web;

import org.jspecify.annotations.NullMarked;
