// Runs a grammar's lexer from a table. The generated code costs a switch, a chain of comparisons and
// two indirect calls for each character; here it is asked once for each state and ASCII character.

// Follows the source. No step is remembered for it, so the table's loop needs no test for the end.
enum { SENTINEL = 0xff };

enum { KNOWN = 1, ACCEPTS = 2, ADVANCES = 4, SKIPS = 8, ENDS_LINE = 16, SYMBOL_SHIFT = 5, STATE_SHIFT = 16 };

// The flags above, the accepted symbol and the next state; 0 until it is known.
typedef uint32_t Step;

typedef struct {
  bool (*generated)(TSLexer *, TSStateId);
  Step *rows[UINT16_MAX + 1];
} Automaton;

static Step reported_step;

void report_step(TSStateId next_state, bool skips) {
  reported_step = (Step)next_state << STATE_SHIFT | ADVANCES | (skips ? SKIPS : 0);
}

static inline void move_lexer(Lexer *lexer, const uint8_t *source, Length position) {
  if (position.bytes == lexer->current_position.bytes) return;
  lexer->current_position = position;
  lexer->column_data = (ColumnData){0};
  if (source[position.bytes] < 0x80) {
    lexer->data.lookahead = source[position.bytes];
    lexer->lookahead_size = 1;
    return;
  }
  if (position.bytes >= lexer->chunk_start + lexer->chunk_size) ts_lexer__get_chunk(lexer);
  ts_lexer__get_lookahead(lexer);
}

// Takes one step through the generated code, and remembers it where the character is ASCII.
static Step learn_step(Automaton *automaton, Lexer *lexer, TSStateId state, uint8_t byte) {
  reported_step = 0;
  bool accepts = automaton->generated(&lexer->data, state);
  Step step = reported_step | KNOWN | (byte == '\n' ? ENDS_LINE : 0);
  if (accepts) step |= ACCEPTS | lexer->data.result_symbol << SYMBOL_SHIFT;
  if (byte < 0x80 && lexer->data.result_symbol < 1 << (STATE_SHIFT - SYMBOL_SHIFT)) {
    if (!automaton->rows[state]) automaton->rows[state] = calloc(UINT8_MAX + 1, sizeof(Step));
    if (automaton->rows[state]) automaton->rows[state][byte] = step;
  }
  if (reported_step) ts_lexer__advance(&lexer->data, step & SKIPS);
  return reported_step | (accepts ? ACCEPTS : 0);
}

static inline bool run_automaton(Automaton *automaton, Lexer *lexer, const uint8_t *source, TSStateId state) {
  Length position = lexer->current_position;
  bool found = false;
  for (;;) {
    const Step *row = automaton->rows[state];
    Step step = row ? row[source[position.bytes]] : 0;
    if (!step) {
      move_lexer(lexer, source, position);
      step = learn_step(automaton, lexer, state, source[position.bytes]);
      position = lexer->current_position;
      found |= step & ACCEPTS;
      if (!(step & ADVANCES)) return found;
      state = step >> STATE_SHIFT;
      continue;
    }
    if (step >> STATE_SHIFT == state && (step & (ADVANCES | ENDS_LINE)) == ADVANCES) {
      // Within a name, a comment or an indent, go straight to the last character of the run.
      uint32_t run = 0;
      while (row[source[position.bytes + run + 1]] == step) run++;
      position.bytes += run;
      position.extent.column += run;
    }
    if (step & ACCEPTS) {
      found = true;
      lexer->data.result_symbol = (uint16_t)step >> SYMBOL_SHIFT;
      lexer->token_end_position = position;
    }
    if (!(step & ADVANCES)) break;
    position.bytes++;
    position.extent.column++;
    if (step & ENDS_LINE) position.extent = (TSPoint){position.extent.row + 1, 0};
    if (step & SKIPS) lexer->token_start_position = position;
    state = step >> STATE_SHIFT;
  }
  move_lexer(lexer, source, position);
  return found;
}
