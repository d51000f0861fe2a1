// The tree-sitter runtime, compiled into the bridge for one thread and one parse at a time.

#include "arena.h"
#define ts_malloc arena_malloc
#define ts_calloc arena_calloc
#define ts_realloc arena_realloc
#define ts_free arena_free

// Reference counts need no atomic instructions.
#define TREE_SITTER_ATOMIC_H_
#define atomic_load(pointer) (*(pointer))
#define atomic_inc(pointer) (++*(pointer))
#define atomic_dec(pointer) (--*(pointer))

#include "language.h"

// The parse table, filled in as it is used: most of the generated one has to be searched.
// An entry is the value plus one, or 0 until it is known.
static uint16_t *known_actions;

static inline uint16_t remembered_lookup(const TSLanguage *language, TSStateId state, TSSymbol symbol) {
  uint16_t *known = &known_actions[state * language->symbol_count + symbol];
  if (!*known) *known = ts_language_lookup(language, state, symbol) + 1;
  return *known - 1;
}
#define ts_language_lookup remembered_lookup

#include "stack.h"
static inline bool reduce_in_place(TSParser *, StackVersion, Subtree, TSStateId *, TableEntry *);

#include "lib.c"

#include "lexing.h"
#include "reducing.h"

// A grammar with what has been learned about it. It lives as long as the process.
typedef struct {
  TSLanguage language;
  uint16_t *known_actions;
  Automaton tokens, keywords;
} Grammar;

static Grammar *current_grammar;
static const uint8_t *current_source;

static bool lex_token(TSLexer *lexer, TSStateId state) {
  return run_automaton(&current_grammar->tokens, (Lexer *)lexer, current_source, state);
}

static bool lex_keyword(TSLexer *lexer, TSStateId state) {
  return run_automaton(&current_grammar->keywords, (Lexer *)lexer, current_source, state);
}

static Grammar *grammar_new(const TSLanguage *language) {
  Grammar *grammar = calloc(1, sizeof(Grammar));
  if (!grammar) abort();
  grammar->known_actions = calloc(language->state_count * language->symbol_count, sizeof(uint16_t));
  if (!grammar->known_actions) abort();
  // Older grammars end before the name.
  memcpy(&grammar->language, language, language->abi_version < 15 ? offsetof(TSLanguage, name) : sizeof *language);
  grammar->tokens.generated = language->lex_fn;
  grammar->keywords.generated = language->keyword_lex_fn;
  grammar->language.lex_fn = lex_token;
  grammar->language.keyword_lex_fn = lex_keyword;
  return grammar;
}

// `source` has room for one byte more. The tree lies in the arena.
static Subtree parse_tree(Grammar *grammar, uint8_t *source, uint32_t length) {
  source[length] = SENTINEL;
  current_grammar = grammar;
  current_source = source;
  known_actions = grammar->known_actions;
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, &grammar->language);
  return ts_parser_parse_string(parser, NULL, (const char *)source, length)->root;
}
