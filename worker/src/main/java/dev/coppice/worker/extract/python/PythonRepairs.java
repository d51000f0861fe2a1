package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.text.Lexicon;

/** The grammar reads all valid code, so only brackets are mended. */
final class PythonRepairs extends SourceRepairs {
  PythonRepairs() {
    super(Lexicon.PYTHON);
  }
}
