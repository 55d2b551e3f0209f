export interface Place {
  partition: number;
  offset: string;
}

interface Partition {
  /** Sets keep insertion order, so the first is the lowest. */
  unsettled: Set<number>;
  next: number;
  committed?: number;
}

/** Messages settle in any order, but Kafka keeps one offset for a partition: the first gap. */
export class Offsets {
  readonly #partitions = new Map<number, Partition>();

  get unsettled(): number {
    return [...this.#partitions.values()].reduce((sum, { unsettled }) => sum + unsettled.size, 0);
  }

  /** Whether the partition has gone back to before what was delivered, as a truncated log does. */
  isRewound(partition: number, offset: number): boolean {
    return offset < (this.#partitions.get(partition)?.next ?? 0);
  }

  /** Notes a delivery, and returns the function that settles it. */
  hold(partition: number, offset: number): () => void {
    const held = this.#partitions.get(partition) ?? { unsettled: new Set(), next: 0 };
    this.#partitions.set(partition, held);
    held.unsettled.add(offset);
    held.next = offset + 1;
    return () => void held.unsettled.delete(offset);
  }

  /** Calls `write` with the places that have moved since it last succeeded, if any have. */
  async commit(write: (places: Place[]) => Promise<void>): Promise<void> {
    const moved = [...this.#partitions]
      .map(([partition, held]) => {
        const [offset = held.next] = held.unsettled;
        return { partition, held, offset };
      })
      .filter(({ held, offset }) => offset !== held.committed);
    if (moved.length === 0) return;
    await write(moved.map(({ partition, offset }) => ({ partition, offset: `${offset}` })));
    for (const { held, offset } of moved) held.committed = offset;
  }

  committed(): Place[] {
    return [...this.#partitions].flatMap(([partition, { committed }]) =>
      committed === undefined ? [] : [{ partition, offset: `${committed}` }],
    );
  }
}
