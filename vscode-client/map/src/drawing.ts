import { select, type Selection } from 'd3-selection';
import { curveBasis, curveBumpY, line } from 'd3-shape';
import type { Box, Link } from './box';
import type { Point, Rectangle } from './layout';
import { HANDLE, HEADER, PADDING, type Scene, type Shape } from './scene';
import { plural } from './numbers';
import { ROW } from './outline';

type Layer = Selection<SVGGElement, unknown, null, undefined>;

export interface Pointing {
  choose(box: Box, line?: number): void;
  toggle(box: Box): void;
}

export type Role = 'chosen' | 'imported' | 'importer' | 'mutual' | 'member';

/** What stands out. The rest fades, but for a cycle, whose links are the point. */
export interface Emphasis {
  roles: Map<Box, Role>;
  arrows: { from: Box; to: Box; role: Role }[];
}

const through = () =>
  line<Point>()
    .x((point) => point.x)
    .y((point) => point.y);
const curve = through().curve(curveBasis);
const steps = through().curve(curveBumpY);

/** Draws a scene as SVG. Names only ever become text nodes. */
export class Drawing {
  private readonly drawn = new Map<Box, { place: Rectangle; element: Layer }>();
  private readonly world: Layer;
  private readonly frames: Layer;
  private readonly links: Layer;
  private readonly arrows: Layer;
  private readonly boxes: Layer;

  constructor(
    world: SVGGElement,
    private readonly pointing: Pointing,
  ) {
    this.world = select(world);
    for (const colour of ['plain', 'cyclic', 'imported', 'importer'])
      addArrowhead(this.world, colour);
    this.frames = this.world.append('g');
    this.links = this.world.append('g');
    this.arrows = this.world.append('g');
    this.boxes = this.world.append('g');
  }

  placeOf(box: Box): Rectangle | undefined {
    return this.drawn.get(box)?.place;
  }

  draw(scene: Scene): void {
    this.drawn.clear();
    for (const layer of [this.frames, this.links, this.boxes]) layer.text('');
    this.drawBox(scene, scene.tree.root, { x: 0, y: 0 });
  }

  emphasize({ roles, arrows }: Emphasis): void {
    this.world.classed(
      'focused',
      [...roles.values()].some((role) => role !== 'member'),
    );
    for (const [box, { element }] of this.drawn) element.attr('data-role', roles.get(box) ?? null);
    this.arrows.text('');
    for (const { from, to, role } of arrows) {
      const [start, end] = [this.placeOf(from), this.placeOf(to)];
      if (start && end)
        this.arrows
          .append('path')
          .attr('class', `arrow ${role}`)
          .attr('d', curve(swing(start, end)));
    }
  }

  private drawBox(scene: Scene, box: Box, { x, y }: Point): void {
    const shape = scene.shapeOf(box);
    const { width, height, contents } = shape;
    const element = (contents ? this.frames : this.boxes)
      .append('g')
      .attr('transform', `translate(${x},${y})`);
    this.drawn.set(box, { place: { x, y, width, height }, element });
    if (box !== scene.tree.root) this.drawFace(element, box, shape, scene.isOpen(box));
    if (!contents) return;

    const inside = (point: Point) => ({ x: x + PADDING + point.x, y: y + HEADER + point.y });
    for (const { link, up, points } of contents.routes) this.drawLink(link, up, points.map(inside));
    for (const [child, place] of contents.places) this.drawBox(scene, child, inside(place));
  }

  private drawFace(element: Layer, box: Box, shape: Shape, open: boolean): void {
    const { width, height, label, count } = shape;
    const cyclic = box.vertices.filter((vertex) => vertex.cycle).length;
    element
      .attr('class', `box ${box.kind}`)
      .classed('open', open)
      .classed('cyclic', cyclic > 0);
    element
      .append('rect')
      .attr('class', 'face')
      .attr('width', width)
      .attr('height', height)
      .attr('rx', 5);
    const header = button(element, box.label, () => this.pointing.choose(box));
    header.append('title').text(box.path);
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
    if (!count) return;

    const toggle = () => this.pointing.toggle(box);
    header.on('dblclick', toggle);
    text.append('tspan').attr('dx', 6).text(count);
    const handle = button(element, `${open ? 'Collapse' : 'Expand'} ${box.label}`, toggle);
    handle.append('rect').attr('width', HANDLE).attr('height', HEADER);
    handle.append('path').attr('d', open ? 'M8 12l4 4 4-4' : 'M10 10l4 4-4 4');
    for (const { x, y, width, name, note, indent, line } of shape.rows ?? []) {
      const row = button(element, name || note, () => this.pointing.choose(box, line));
      row.attr('transform', `translate(${x},${HEADER + y})`);
      row.append('rect').attr('width', width).attr('height', ROW);
      const text = row
        .append('text')
        .attr('x', indent)
        .attr('y', ROW / 2)
        .text(name);
      text.append('tspan').attr('dx', 5).text(note);
    }
  }

  private drawLink({ from, to, count, cyclic }: Link, up: boolean, points: Point[]): void {
    this.links
      .append('path')
      .attr('class', 'link')
      .classed('up', up)
      .classed('cyclic', up && cyclic)
      .attr('stroke-width', 1 + Math.log10(count) / 3)
      .attr('d', steps(points))
      .append('title')
      .text(`${from.label} → ${to.label}: ${plural(count, 'import')}`);
  }
}

function addArrowhead(parent: Layer, colour: string): void {
  parent
    .append('marker')
    .attr('id', `head-${colour}`)
    .attr('markerUnits', 'userSpaceOnUse')
    .attr('markerWidth', 8)
    .attr('markerHeight', 8)
    .attr('refX', 7)
    .attr('refY', 4)
    .attr('orient', 'auto')
    .append('path')
    .attr('d', 'M0 .5 8 4 0 7.5z');
}

function button(parent: Layer, name: string, act: () => void): Layer {
  return parent
    .append('g')
    .attr('role', 'button')
    .attr('aria-label', name)
    .attr('tabindex', 0)
    .on('click', (event: MouseEvent) => {
      event.stopPropagation();
      if (event.detail < 2) act();
    })
    .on('keydown', (event: KeyboardEvent) => {
      if (event.key === 'Enter') act();
    });
}

/** The control points of a curve between two boxes. The two directions never coincide. */
function swing(from: Rectangle, to: Rectangle): Point[] {
  const down = to.y >= from.y + from.height;
  const up = from.y >= to.y + to.height;
  const side = down || (!up && from.x < to.x) ? -5 : 5;
  const start = { x: from.x + from.width / 2 + side, y: up ? from.y : from.y + from.height };
  const end = { x: to.x + to.width / 2 + side, y: down ? to.y : to.y + to.height };
  const reach = down || up ? Math.min(60, Math.abs(end.y - start.y) / 2) : 30 + side;
  return [
    start,
    { x: start.x, y: start.y + (up ? -reach : reach) },
    { x: end.x, y: end.y + (down ? -reach : reach) },
    end,
  ];
}
