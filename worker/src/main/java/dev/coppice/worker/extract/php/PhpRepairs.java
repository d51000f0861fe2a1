package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.text.Lexicon;

/** The grammar reads all valid code, so only brackets are mended. */
final class PhpRepairs extends SourceRepairs {
  PhpRepairs() {
    super(Lexicon.PHP);
  }
}
