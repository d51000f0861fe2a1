import type { Middleware } from 'vscode-languageclient/node';

function holdsInOrder(name: string, query: string): boolean {
  let matched = 0;
  for (const letter of name.toLowerCase()) {
    if (query.startsWith(letter, matched)) matched += letter.length;
  }
  return matched === query.length;
}

/** VS Code drops a symbol whose label lacks a letter of the query, so a near miss is given it. */
export const keepTypos: Middleware = {
  provideWorkspaceSymbols: async (query, token, next) => {
    const symbols = await next(query, token);
    for (const symbol of symbols ?? []) {
      if (!holdsInOrder(symbol.name, query.toLowerCase())) symbol.name += ` ≈ ${query}`;
    }
    return symbols;
  },
};
