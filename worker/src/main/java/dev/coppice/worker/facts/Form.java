package dev.coppice.worker.facts;

/**
 * Something that one language's extractor tells its resolver about an {@link Import}. Each language
 * lists its forms in one enum; languages that share a resolver share that enum.
 */
public interface Form {
  int ordinal();

  static int bits(Form... forms) {
    int bits = 0;
    for (Form form : forms) {
      bits |= 1 << form.ordinal();
    }
    return bits;
  }
}
