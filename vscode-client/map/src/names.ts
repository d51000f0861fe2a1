import { groupBy } from './collections';

/**
 * Names each item by the end of its path. Namesakes also get the folders that tell them apart, as in
 * `cart/index.ts` or `unix/…/Files.java`.
 */
export function distinctNames<T>(items: T[], pathOf: (item: T) => string[]): Map<T, string> {
  const names = new Map<T, string>();
  const tellApart = (namesakes: T[], name: string, depth: number, gap: string) => {
    const groups = groupBy(namesakes, (item) => pathOf(item).at(-depth));
    for (const [segment, group] of groups) {
      if (segment !== undefined && groups.size === 1 && name) {
        tellApart(group, name, depth + 1, '…/');
        continue;
      }
      const longer = segment === undefined ? name : name ? `${segment}/${gap}${name}` : segment;
      if (group.length > 1 && segment !== undefined) tellApart(group, longer, depth + 1, '');
      else for (const item of group) names.set(item, longer);
    }
  };
  tellApart(items, '', 1, '');
  return names;
}
