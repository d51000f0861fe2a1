import { select } from 'd3-selection';
import { Captions, drawArrow, type Layer, swing, weightOf } from './arrows';
import { type Box, isContainer, type Link } from './box';
import type { Point, Rectangle } from './geometry';
import type { Route } from './layout';
import { number, plural } from './numbers';
import { ROW } from './outline';
import { HANDLE, HEADER, PADDING, type Scene, type Shape } from './scene';

export interface Pointing {
  choose(box: Box, line?: number): void;
  chooseLink(link: Link): void;
  toggle(box: Box): void;
  showAllSymbols(box: Box): void;
}

export type Role = 'chosen' | 'imported' | 'importer' | 'mutual';

/** What stands out. The rest fades. */
export interface Emphasis {
  roles: Map<Box, Role>;
  arrows: { from: Box; to: Box; count: number; role: Role }[];
}

/** A box's header or one of its symbols, where the keyboard can go. */
export interface Stop {
  /** The same from one drawing to the next. A header's is its box's id. */
  key: string;
  place: Rectangle;
  element: SVGGElement | null;
  choose: () => void;
  toggle?: () => void;
}

/** So many of a folder's arrows are dark and carry their number. More would crowd each other. */
const STRONG_ARROWS = 8;
const STRONG_WEIGHT = 0.3;

/** More arrows than this to one box get thinner, or they would run into one. */
const ROOMY_ARROWS = 20;
/** A part stands out if it has so many times the average share of its folder's files. */
const LARGE_PART = 2;

const keyOf = ({ from, to }: { from: Box; to: Box }) => `${from.id}\0\0${to.id}`;

/** Draws a scene as SVG. Names only ever become text nodes. */
export class Drawing {
  stops: Stop[] = [];
  private readonly drawn = new Map<Box, { place: Rectangle; element: Layer }>();
  private readonly ways = new Map<string, Point[]>();
  private readonly world: Layer;
  private readonly frames: Layer;
  private readonly links: Layer;
  private readonly captions: Layer;
  private readonly arrows: Layer;
  private readonly boxes: Layer;

  constructor(
    world: SVGGElement,
    private readonly pointing: Pointing,
  ) {
    this.world = select(world);
    this.frames = this.world.append('g');
    this.links = this.world.append('g').attr('id', 'links');
    this.captions = this.world.append('g').attr('id', 'captions');
    this.arrows = this.world.append('g');
    this.boxes = this.world.append('g');
  }

  placeOf(box: Box): Rectangle | undefined {
    return this.drawn.get(box)?.place;
  }

  draw(scene: Scene): void {
    this.drawn.clear();
    this.ways.clear();
    this.stops = [];
    for (const layer of [this.frames, this.links, this.captions, this.boxes]) layer.text('');
    this.drawBox(scene, scene.tree.root, { x: 0, y: 0 });
  }

  emphasize({ roles, arrows }: Emphasis): void {
    this.world.classed('focused', roles.size > 0);
    for (const [box, { element }] of this.drawn) element.attr('data-role', roles.get(box) ?? null);
    this.arrows.text('');
    const heaviest = Math.max(...arrows.map(({ count }) => count));
    for (const arrow of arrows) {
      const [start, end] = [this.placeOf(arrow.from), this.placeOf(arrow.to)];
      if (!start || !end) continue;
      const way = this.ways.get(keyOf(arrow)) ?? swing(start, end);
      const weight = weightOf(arrow.count, heaviest) * Math.min(1, ROOMY_ARROWS / arrows.length);
      drawArrow(this.arrows, way, weight).attr('class', `arrow ${arrow.role}`);
    }
  }

  private drawBox(scene: Scene, box: Box, { x, y }: Point): void {
    const shape = scene.shapeOf(box);
    const { width, height, contents } = shape;
    const place = { x, y, width, height };
    const element = (contents ? this.frames : this.boxes)
      .append('g')
      .attr('transform', `translate(${x},${y})`);
    if (box === scene.tree.root) {
      // The root has no header to keep room for.
      const spare = HEADER - PADDING;
      this.drawn.set(box, { place: { ...place, y: y + spare, height: height - spare }, element });
    } else {
      this.drawn.set(box, { place, element });
      this.drawFace(element, box, shape, place, scene.isOpen(box));
      this.drawRows(element, box, shape, place);
    }
    if (!contents) return;

    const inside = (point: Point) => ({ x: x + PADDING + point.x, y: y + HEADER + point.y });
    this.drawRoutes(
      contents.routes.map((route) => ({ ...route, points: route.points.map(inside) })),
    );
    const large = (LARGE_PART * box.vertices.length) / contents.places.size;
    for (const [child, place] of contents.places) {
      this.drawBox(scene, child, inside(place));
      this.drawn
        .get(child)
        ?.element.classed('large', isContainer(child) && child.vertices.length >= large);
    }
  }

  private drawFace(element: Layer, box: Box, shape: Shape, at: Point, open: boolean): void {
    const { width, height, label, count } = shape;
    const cyclic = box.fixed ? 0 : box.vertices.filter((vertex) => vertex.cycle).length;
    const choose = () => this.pointing.choose(box);
    const toggle = count ? () => this.pointing.toggle(box) : undefined;
    element.attr('class', `box ${box.kind}`).classed('open', open);
    element.append('rect').attr('class', 'face').attr('width', width).attr('height', height);
    if (box.fixed && open) {
      element
        .append('text')
        .attr('class', 'title')
        .attr('x', PADDING)
        .attr('y', HEADER / 2)
        .text(label);
      return;
    }
    const header = button(element, box.label, choose);
    const place = { ...at, width, height: HEADER };
    this.stops.push({ key: box.id, place, element: header.node(), choose, toggle });
    const contents = plural(count, isContainer(box) ? 'file' : 'symbol');
    header.append('title').text(count ? `${box.path}\n${contents}` : box.path);
    header.append('rect').attr('width', width).attr('height', HEADER);
    const text = header
      .append('text')
      .attr('x', count ? HANDLE : PADDING)
      .attr('y', HEADER / 2)
      .text(label);
    if (cyclic > 0) {
      const dot = header
        .append('circle')
        .attr('cx', width - 2)
        .attr('cy', 2)
        .attr('r', 3.5);
      dot.append('title').text(`${plural(cyclic, 'file')} in a cycle`);
    }
    if (!toggle) return;

    header.attr('aria-expanded', open).on('dblclick', toggle);
    text.append('tspan').attr('dx', 6).text(number(count));
    const handle = button(element, `${open ? 'Collapse' : 'Expand'} ${box.label}`, toggle);
    handle.append('rect').attr('width', HANDLE).attr('height', HEADER);
    handle.append('path').attr('d', open ? 'M8 12l4 4 4-4' : 'M10 10l4 4-4 4');
  }

  private drawRows(element: Layer, box: Box, { rows = [] }: Shape, at: Point): void {
    for (const { x, y, width, name, note, indent, line } of rows) {
      const choose = () =>
        line === undefined ? this.pointing.showAllSymbols(box) : this.pointing.choose(box, line);
      const row = button(element, name, choose)
        .classed('more', line === undefined)
        .attr('transform', `translate(${x},${HEADER + y})`);
      const place = { x: at.x + x, y: at.y + HEADER + y, width, height: ROW };
      this.stops.push({
        key: `${box.id}\0${name}\0${line ?? ''}`,
        place,
        element: row.node(),
        choose,
      });
      row.append('rect').attr('width', width).attr('height', ROW);
      const text = row
        .append('text')
        .attr('x', indent)
        .attr('y', ROW / 2)
        .text(name);
      text.append('tspan').attr('dx', 5).text(note);
    }
  }

  /** The heaviest arrows lie on top, and have the first choice of a place for their captions. */
  private drawRoutes(routes: Route[]): void {
    const captions = new Captions(this.captions);
    routes.sort((a, b) => b.link.count - a.link.count);
    for (const [rank, { link, up, points }] of routes.entries()) {
      const { from, to, count, cyclic, mark } = link;
      const weight = mark ? STRONG_WEIGHT : weightOf(count, routes[0]?.link.count ?? 1);
      const strong = rank < STRONG_ARROWS && weight >= STRONG_WEIGHT;
      const arrow = drawArrow(this.links, points, weight)
        .lower()
        .attr('class', 'link')
        .classed('strong', strong || mark !== undefined)
        .classed('up', up)
        .classed('cyclic', mark === 'cut' || (up && cyclic))
        .on('click', (event: MouseEvent) => {
          event.stopPropagation();
          this.pointing.chooseLink(link);
        });
      arrow.append('title').text(`${from.label} → ${to.label}: ${plural(count, 'import')}`);
      this.ways.set(keyOf(link), points);
      if (strong && !mark) captions.write(number(count), points);
    }
  }
}

function button(parent: Layer, name: string, act: () => void): Layer {
  return parent
    .append('g')
    .attr('role', 'button')
    .attr('aria-label', name)
    .attr('tabindex', -1)
    .on('click', (event: MouseEvent) => {
      event.stopPropagation();
      if (event.detail < 2) act();
    });
}
