// Usage: train GRAMMAR FILE...
// Parses a megabyte of the files, in turn and over again, so that the compiler learns the hot paths.

#include <stdint.h>
#include <stdio.h>

void rehearse(const char *grammar, const char *source, uint32_t length);

int main(int count, char **arguments) {
  static char source[1 << 17];
  for (size_t turn = 0, parsed = 0; parsed < 1 << 20; turn++) {
    FILE *file = fopen(arguments[2 + turn % (count - 2)], "rb");
    if (!file) return 1;
    size_t length = fread(source, 1, sizeof source, file);
    fclose(file);
    rehearse(arguments[1], source, length);
    parsed += length + 1;
  }
  return 0;
}
