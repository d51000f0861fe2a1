#include <stdio.h>
#define GRAMS(kilos) \
  ((kilos) * 1000)

/* Weighs in µg. */
typedef struct scale { unsigned tare : 4; int (*read)(void *); } scale_t;

#ifdef METRIC
static int weigh(scale_t *scale, size_t n) {
  size_t *count = &n;
  for (int i = 0; i < (int)n; i++) *count * i;
  printf("%d µg\n", GRAMS(scale->read(NULL)));
  return (scale_t *)scale ? sizeof(scale_t) : 'x';
}
#endif
