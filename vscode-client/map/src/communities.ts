import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import { type Box, linksAmong } from './box';
import { best, groupBy, sum } from './collections';

export interface Group {
  label: string;
  members: Box[];
}

const SMALLEST_COMMUNITY = 3;

/**
 * Splits boxes into those that mostly use each other, and the rest by name. There are always
 * several groups, but hardly more than the limit. The same boxes and links give the same groups.
 */
export function split(boxes: Box[], limit: number): Group[] {
  const communities = detect(boxes)
    .filter(({ length }) => length >= SMALLEST_COMMUNITY && length < boxes.length)
    .sort((a, b) => b.length - a.length)
    .slice(0, limit);
  const grouped = new Set(communities.flat());
  const rest = boxes.filter((box) => !grouped.has(box));
  return [...communities.map(namedAfterHub), ...byName(rest, limit)];
}

function detect(boxes: Box[]): Box[][] {
  const graph = new UndirectedGraph<object, { weight?: number }>();
  const keys = new Map(boxes.map((box, index) => [box, graph.addNode(index)]));
  for (const { from, to, count } of linksAmong(boxes)) {
    graph.updateEdge(keys.get(from), keys.get(to), ({ weight = 0 }) => ({
      weight: weight + count,
    }));
  }
  const communityOf = louvain(graph, { randomWalk: false });
  return [...groupBy(boxes, (box) => communityOf[keys.get(box) ?? '']).values()];
}

/** Size counts too, as a much used annotation or constant says little about its users. */
function namedAfterHub(members: Box[]): Group {
  const users = groupBy(linksAmong(members), (link) => link.to);

  const weightOf = (box: Box) =>
    (users.get(box)?.length ?? 0) *
    Math.sqrt(1 + sum(box.vertices, ({ file }) => file?.symbols ?? 0));
  return { label: `${stem(best(members, weightOf))} & co.`, members };
}

function byName(boxes: Box[], limit: number): Group[] {
  const parts = Math.min(limit, Math.ceil(boxes.length / limit));
  const size = boxes.length <= limit / 4 ? 1 : Math.ceil(boxes.length / parts);
  const groups = [];
  for (let start = 0; start < boxes.length; start += size) {
    const members = boxes.slice(start, start + size);
    const ends = [...members.slice(0, 1), ...members.slice(-1)].map(stem);
    groups.push({
      label: parts === 1 ? `Other ${boxes[0]?.kind ?? 'file'}s` : ends.join(' – '),
      members,
    });
  }
  return groups;
}

const stem = (box: Box) => (box.kind === 'file' ? box.label.replace(/\.\w+$/, '') : box.label);
