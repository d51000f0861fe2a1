package dev.coppice.worker.facts;

import java.util.Locale;

/** When an import takes effect, strongest first. Only {@link #IMPORT} edges make cycles. */
public enum EdgeKind {
  /** When the importing file is loaded. */
  IMPORT,
  /** When some function runs. */
  LAZY,
  /** Never: only the type checker follows it. */
  TYPE;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
