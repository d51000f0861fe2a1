import type { Point, Size } from './geometry';
import type { OutlineRow } from './messages';
import { number } from './numbers';
import { shorten, widthOf } from './text';

export const ROW = 18;
const INDENT = 10;
const ROWS_PER_COLUMN = 30;
const MOST_ROWS = 150;

export interface Outline {
  rows: OutlineRow[];
  /** Whether the user asked for all of a long one. */
  inFull: boolean;
}

export interface Row extends Point {
  width: number;
  name: string;
  note: string;
  indent: number;
  /** Absent from the row that stands for those left out. */
  line?: number;
}

/** A file's symbols in columns. Overloads share a row, and the deepest symbols go first if there are too many. */
export function tabulate(outline: Outline, padding: number): Size & { rows: Row[] } {
  const distinct = withoutOverloads(outline.rows);
  const limit = outline.inFull || distinct.length <= MOST_ROWS ? Infinity : MOST_ROWS - 1;
  const outermost = new Set([...distinct].sort((a, b) => a[3] - b[3]).slice(0, limit));
  const cells: Omit<Row, 'x' | 'y' | 'width'>[] = distinct
    .filter((row) => outermost.has(row))
    .map(([name, note, line, depth]) => ({
      name: shorten(name),
      note,
      line,
      indent: padding + INDENT * depth,
    }));
  const left = distinct.length - cells.length;
  if (left > 0) cells.push({ name: `${number(left)} more`, note: '', indent: padding });

  const perColumn = Math.ceil(cells.length / Math.ceil(cells.length / ROWS_PER_COLUMN)) || 0;
  const rows: Row[] = [];
  let x = 0;
  for (let start = 0; start < cells.length; start += perColumn) {
    const column = cells.slice(start, start + perColumn);
    const width =
      padding + Math.max(...column.map((cell) => cell.indent + widthOf(cell.name + cell.note)));
    rows.push(...column.map((cell, index) => ({ ...cell, x, y: index * ROW, width })));
    x += width;
  }
  return { rows, width: x, height: perColumn * ROW + 6 };
}

function withoutOverloads(outline: OutlineRow[]): OutlineRow[] {
  const path: string[] = [];
  const seen = new Set<string>();
  return outline.filter(([name, kind, , depth]) => {
    path.splice(depth, Infinity, `${kind} ${name}`);
    const key = path.join('\n');
    return !seen.has(key) && seen.add(key);
  });
}
