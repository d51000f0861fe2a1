// Included ahead of a generated parser.c. The larger grammars turn optimization off under gcc and
// clang to compile sooner; they do not where they cannot tell the compiler.

#include "tree_sitter/parser.h"

#undef __GNUC__
#undef __clang__
