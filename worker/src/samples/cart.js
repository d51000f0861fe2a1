import { Till as Counter } from './till.js';
const path = require('node:path');

/** Prices in €. */
export default class Cart extends Counter {
  #items = [];
  async add({ name, cents = 0 }, ...rest) {
    const label = `${name} — ${cents / 100}`.replace(/é+/gu, 'e')
    this.#items?.push(await path.join(label))
    return <b title="crème">{rest.map((each) => each * 2)}</b>;
  }
}
