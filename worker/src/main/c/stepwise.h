// Included ahead of each generated parser.c. Its lexers then take one step a call, and report where
// it leads, which lets lexing.h remember the steps in a table.

#include "tree_sitter/parser.h"

void report_step(TSStateId next_state, bool skips);

#undef START_LEXER
#define START_LEXER()                     \
  bool result = false, skip = false, eof; \
  int32_t lookahead = lexer->lookahead;   \
  if (false) {                            \
  next_state:                             \
    report_step(state, skip);             \
    return result;                        \
  }
