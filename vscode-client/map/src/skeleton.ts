import { type Box, heaviestFirst, type Link } from './box';
import { best, groupBy } from './collections';

/** The links worth drawing among some boxes. */
export interface Skeleton {
  /** Drawn or not. */
  links: Link[];
  /** The linked boxes, each before those that it mostly uses. */
  order: Box[];
  down: Link[];
  /** Links against that order. */
  up: Link[];
}

/** Layers follow load-time imports, as others are often there to point the wrong way. */
const LOAD_TIME_WEIGHT = 50;
/** So many of the heaviest links are drawn whatever implies them. */
const ALWAYS_DRAWN = 10;
/** So many links are easy to follow, however few the boxes. */
const FEW_LINKS = 20;
const MANY_LINKS = 40;

/**
 * Leaves out a link that a detour of links at least as heavy implies, and one that leads up for
 * mere type or lazy imports. Of too many others, the heaviest stay, and the heaviest from each
 * box. While there is room, so does the heaviest to each box, which would else seem unused.
 */
export function skeletonOf(links: Link[]): Skeleton {
  const { order, down, up } = skeletonOfAll(links);
  const needed = heaviestFirst([
    ...withoutShortcuts(
      [...order].reverse(),
      up.filter((link) => link.loading > 0),
    ),
    ...withoutShortcuts(order, down),
  ]);
  const drawn = new Set([
    ...heaviestFirst(links)
      .slice(0, ALWAYS_DRAWN)
      .filter((link) => link.count > 1),
    ...needed.slice(0, Math.max(FEW_LINKS, order.length / 2)),
    ...firstOfEach(needed, 'from'),
  ]);
  const linked = new Set([...drawn].flatMap(({ from, to }) => [from, to]));
  for (const link of firstOfEach(needed, 'to')) {
    if (drawn.size < MANY_LINKS || !linked.has(link.to)) drawn.add(link);
  }
  const isDrawn = (link: Link) => drawn.has(link);
  return { links, order, down: down.filter(isDrawn), up: up.filter(isDrawn) };
}

export function skeletonOfAll(links: Link[], order = usersFirst(links)): Skeleton {
  const places = placesIn(order);
  const isDown = ({ from, to }: Link) => places(from) < places(to);
  return { links, order, down: links.filter(isDown), up: links.filter((link) => !isDown(link)) };
}

const firstOfEach = (links: Link[], end: 'from' | 'to') =>
  [...groupBy(links, (link) => link[end]).values()].flatMap((own) => own.slice(0, 1));

function placesIn(order: Box[]): (box: Box) => number {
  const places = new Map(order.map((box, place) => [box, place]));
  return (box) => places.get(box) ?? 0;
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

/** A transitive reduction that heeds weight, of links that all follow the order. */
function withoutShortcuts(order: Box[], links: Link[]): Link[] {
  const places = placesIn(order);
  const outgoing = groupBy(links, (link) => link.from);
  // For each box, what it reaches and the lightest link on the best way there.
  const reaches = new Map<Box, Map<Box, number>>();
  return [...order].reverse().flatMap((box) => {
    const reach = new Map<Box, number>();
    reaches.set(box, reach);
    const nearestFirst = (outgoing.get(box) ?? []).sort((a, b) => places(a.to) - places(b.to));
    return nearestFirst.filter(({ to, count }) => {
      if ((reach.get(to) ?? 0) >= count) return false;
      reach.set(to, count);
      for (const [far, weight] of reaches.get(to) ?? []) {
        reach.set(far, Math.max(reach.get(far) ?? 0, Math.min(count, weight)));
      }
      return true;
    });
  });
}
