// Usage: train GRAMMAR FILE...   Parses the files, so that the compiler learns which paths are hot.

#include <stdint.h>
#include <stdio.h>

void rehearse(const char *grammar, uint8_t *source, uint32_t length);

int main(int count, char **arguments) {
  static uint8_t source[1 << 18];
  for (int i = 2; i < count; i++) {
    FILE *file = fopen(arguments[i], "rb");
    if (!file) continue;
    rehearse(arguments[1], source, fread(source, 1, sizeof source - 1, file));
    fclose(file);
  }
  return 0;
}
