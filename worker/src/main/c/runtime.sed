# The bridge's hooks in the runtime's parser.c. Without them it is slower but just as right.
s/^    bool did_reduce = false;/if (!reduce_in_place(self, version, lookahead, \&state, \&table_entry)) return true; &/
# Balancing serves later edits of a tree, and there are none.
s/if (!ts_parser__balance_subtree(self))/if (false)/
