interface Link<Item> {
  item: Item;
  next?: Link<Item>;
}

/** A linked list, because an array's `shift` costs more the longer the array is. */
export class Fifo<Item> {
  #head: Link<Item> | undefined;
  #tail: Link<Item> | undefined;

  get first(): Item | undefined {
    return this.#head?.item;
  }

  push(item: Item): void {
    const link = { item };
    if (this.#tail) this.#tail.next = link;
    else this.#head = link;
    this.#tail = link;
  }

  shift(): Item | undefined {
    const item = this.first;
    this.#head = this.#head?.next;
    if (!this.#head) this.#tail = undefined;
    return item;
  }
}
