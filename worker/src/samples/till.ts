import type { View } from './view';

export interface Priced<T = number> { readonly cents: T; label?: `€${string}` }
export enum Size { Small, Large = 'größer' }

// Keeps the day's takings.
export abstract class Till<T extends Priced> {
  constructor(private readonly items: Map<string, T[]>, view?: View) {}
  total = (key: keyof T): number => <number>this.items.get(key as string)!.length
}
export type Maybe<T> = T extends null ? never : T | undefined;
