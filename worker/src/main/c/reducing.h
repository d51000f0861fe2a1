// Reduces in place where the grammar leaves no choice. The runtime forks a stack version for every
// reduction and then renumbers it, which only an ambiguity needs. The trees are the same.

// How many subtrees hold the top `count` symbols, extras included; -1 where the stack forks there.
static inline int linear_span(const StackNode *node, uint32_t count) {
  int span = 0;
  for (; count > 0; node = node->links[0].node, span++) {
    if (node->link_count != 1 || !node->links[0].subtree.ptr) return -1;
    count -= !ts_subtree_extra(node->links[0].subtree);
  }
  return span;
}

// Moves the top subtrees off the stack. Nodes that another version shares are left to it.
static inline SubtreeArray pop_span(Stack *stack, StackHead *head, uint32_t span) {
  size_t bytes = ts_subtree_alloc_size(span);
  SubtreeArray children = {arena_malloc(bytes), span, bytes / sizeof(Subtree)};
  StackNode *node = head->node;
  while (span > 0) {
    StackLink link = node->links[0];
    children.contents[--span] = link.subtree;
    if (--node->ref_count == 0) {
      array_push(&stack->node_pool, node);
    } else {
      ts_subtree_retain(link.subtree);
      link.node->ref_count++;
    }
    node = link.node;
  }
  head->node = node;
  return children;
}

// As ts_subtree_new_node, less all that serves only the reuse of a tree after an edit.
static inline Subtree new_parent(const TSLanguage *language, TSParseAction action, SubtreeArray children) {
  const TSSymbol *aliases = ts_language_alias_sequence(language, action.reduce.production_id);
  Length padding = length_zero(), size = length_zero();
  uint32_t error_cost = 0, visible_children = 0, visible_descendants = 0;
  int32_t precedence = action.reduce.dynamic_precedence;
  for (uint32_t i = 0; i < children.size; i++) {
    Subtree child = children.contents[i];
    if (i == 0) padding = ts_subtree_padding(child);
    size = i == 0 ? ts_subtree_size(child) : length_add(size, ts_subtree_total_size(child));
    if (ts_subtree_symbol(child) != ts_builtin_sym_error_repeat) error_cost += ts_subtree_error_cost(child);
    precedence += ts_subtree_dynamic_precedence(child);
    bool aliased = aliases && !ts_subtree_extra(child) && *aliases++ && ts_subtree_symbol(child) != 0;
    bool visible = aliased || ts_subtree_visible(child);
    visible_children += visible ? 1 : ts_subtree_visible_child_count(child);
    visible_descendants += visible + ts_subtree_visible_descendant_count(child);
  }
  TSSymbolMetadata metadata = language->symbol_metadata[action.reduce.symbol];
  SubtreeHeapData *parent = (SubtreeHeapData *)&children.contents[children.size];
  *parent = (SubtreeHeapData){
      .ref_count = 1, .padding = padding, .size = size, .error_cost = error_cost, .child_count = children.size,
      .symbol = action.reduce.symbol, .visible = metadata.visible, .named = metadata.named,
      .visible_child_count = visible_children, .visible_descendant_count = visible_descendants,
      .dynamic_precedence = precedence, .production_id = action.reduce.production_id};
  return (Subtree){.ptr = parent};
}

static inline bool is_sole_reduction(const TableEntry *entry) {
  const TSParseAction *actions = entry->actions;
  if (entry->action_count == 0 || actions[0].type != TSParseActionTypeReduce) return false;
  // The runtime ignores the shift that follows a repetition's reduction.
  return entry->action_count == 1 ||
         (entry->action_count == 2 && actions[1].type == TSParseActionTypeShift && actions[1].shift.repetition);
}

// Leaves `state` and `entry` at the first action that the runtime must take itself. Returns false
// where the version ran into another one and was merged with it.
static inline bool reduce_in_place(TSParser *parser, StackVersion version, Subtree lookahead, TSStateId *state,
                                   TableEntry *entry) {
  Stack *stack = parser->stack;
  StackHead *head = &stack->heads.contents[version];
  if (!lookahead.ptr || stack->heads.size > MAX_VERSION_COUNT) return true;
  while (is_sole_reduction(entry)) {
    TSParseAction action = entry->actions[0];
    int span = linear_span(head->node, action.reduce.child_count);
    if (span < 0) break;
    SubtreeArray children = pop_span(stack, head, span);
    ts_subtree_array_remove_trailing_extras(&children, &parser->trailing_extras);
    Subtree parent = new_parent(parser->language, action, children);
    *state = ts_language_lookup(parser->language, head->node->state, action.reduce.symbol);
    ts_stack_push(stack, version, parent, false, *state);
    for (uint32_t i = 0; i < parser->trailing_extras.size; i++) {
      ts_stack_push(stack, version, parser->trailing_extras.contents[i], false, *state);
    }
    for (StackVersion other = 0; other < stack->heads.size; other++) {
      if (other == version || !ts_stack_can_merge(stack, other, version)) continue;
      ts_stack_merge(stack, other, ts_stack_copy_version(stack, version));
      ts_subtree_release(&parser->tree_pool, lookahead);
      ts_stack_halt(stack, version);
      return false;
    }
    ts_language_table_entry(parser->language, *state, ts_subtree_leaf_symbol(lookahead), entry);
  }
  return true;
}
