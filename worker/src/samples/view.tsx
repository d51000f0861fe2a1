import { Size } from './till';

export function View<T,>({ size, items }: { size: Size; items: T[] }) {
  // One row for each item.
  return <ul className="café">{items.map((item, i) => <li key={i}>{size < 1 ? '½' : <>{item}</>}</li>)}</ul>;
}
