import type { Box, Link } from './box';
import { best, groupBy } from './collections';

/** The links worth drawing among some boxes. They keep what reaches what at load time. */
export interface Skeleton {
  /** The linked boxes, each before those that it mostly uses. */
  order: Box[];
  down: Link[];
  /** Links against that order. Mere type and lazy imports are left out here. */
  up: Link[];
}

/** Layers follow load-time imports, as others are often there to point the wrong way. */
const LOAD_TIME_WEIGHT = 50;

export function skeletonOf(links: Link[]): Skeleton {
  const order = usersFirst(links);
  const places = new Map(order.map((box, place) => [box, place]));
  const isDown = ({ from, to }: Link) => (places.get(from) ?? 0) < (places.get(to) ?? 0);
  return {
    order,
    down: withoutShortcuts(order, links.filter(isDown)),
    up: withoutShortcuts(
      [...order].reverse(),
      links.filter((link) => !isDown(link) && link.loading > 0),
    ),
  };
}

/** The greedy order of Eades, Lin and Smyth, which lets few imports point backwards. */
function usersFirst(links: Link[]): Box[] {
  const weights = new Map(
    links.flatMap(({ from, to }) => [from, to]).map((box) => [box, { box, used: 0, uses: 0 }]),
  );
  const count = ({ from, to, count, loading }: Link, sign: number) => {
    const weight = count + LOAD_TIME_WEIGHT * loading;
    const [user, used] = [weights.get(from), weights.get(to)];
    if (!user || !used) return;
    user.uses += sign * weight;
    used.used += sign * weight;
  };
  for (const link of links) count(link, 1);
  const [head, tail]: [Box[], Box[]] = [[], []];
  while (weights.size > 0) {
    const { box, uses } = best([...weights.values()], ({ used, uses }) =>
      used === 0 || uses === 0 ? Infinity : uses / used,
    );
    (uses === 0 ? tail : head).push(box);
    for (const link of links) if (link.from === box || link.to === box) count(link, -1);
    weights.delete(box);
  }
  return [...head, ...tail.reverse()];
}

/** The transitive reduction of links that all follow the order. */
function withoutShortcuts(order: Box[], links: Link[]): Link[] {
  const outgoing = groupBy(links, (link) => link.from);
  const reaches = new Map<Box, Box[]>();
  return [...order].reverse().flatMap((box) => {
    const own = outgoing.get(box) ?? [];
    const indirect = new Set(own.flatMap((link) => reaches.get(link.to) ?? []));
    const kept = own.filter((link) => !indirect.has(link.to));
    reaches.set(box, [...indirect, ...kept.map((link) => link.to)]);
    return kept;
  });
}
