/** HTML and CSS. */
@NullMarked
package dev.coppice.worker.extract.web;

import org.jspecify.annotations.NullMarked;
