export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const CACHED_DAYS = 20_000;
const OFFSET = /([+-])(\d\d):(\d\d)(?::(\d\d))?$/;

/** The offsets during one UTC day. No zone changes its clocks twice in a day. */
interface DayOffsets {
  readonly before: number;
  readonly after: number;
  /** The first instant with the later offset. */
  readonly change: number;
}

/** A time zone. A "wall" time is what its clocks show, counted in milliseconds as if it were UTC. */
export class Zone {
  readonly name: string;
  readonly #format: Intl.DateTimeFormat;
  readonly #days = new Map<number, DayOffsets>();

  static named(name: string): Zone | undefined {
    try {
      return new Zone(name);
    } catch {
      return undefined;
    }
  }

  private constructor(name: string) {
    this.name = name;
    this.#format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
  }

  wallAt(instant: number): number {
    const { before, after, change } = this.#dayOf(instant);
    return instant + (instant < change ? before : after);
  }

  /** The instants at which the clocks show `wall`: two where they go back, none where they skip it. */
  instantsAt(wall: number): number[] {
    const [early, late] = [this.readBefore(wall), wall + wall + DAY - this.wallAt(wall + DAY)];
    return early === late ? [early] : [early, late].filter((instant) => this.wallAt(instant) === wall);
  }

  /** The instant of `wall` on a clock that has not been changed since the day before. */
  readBefore(wall: number): number {
    return wall + wall - DAY - this.wallAt(wall - DAY);
  }

  /** The earliest time shown from `first` to `last`. It is not the one at `first` if the clocks soon go back. */
  lowestWall(first: number, last: number): number {
    return Math.min(this.wallAt(first), ...this.#wallsAtChanges(first, Math.min(last, first + DAY)));
  }

  highestWall(first: number, last: number): number {
    return Math.max(this.wallAt(last), ...this.#wallsAtChanges(Math.max(first, last - DAY), last));
  }

  #wallsAtChanges(first: number, last: number): number[] {
    const walls: number[] = [];
    for (const { before, after, change } of [this.#dayOf(first), this.#dayOf(last)]) {
      if (first < change && change <= last) walls.push(change - 1 + before, change + after);
    }
    return walls;
  }

  #dayOf(instant: number): DayOffsets {
    const day = Math.floor(instant / DAY);
    let offsets = this.#days.get(day);
    if (!offsets) {
      if (this.#days.size === CACHED_DAYS) this.#days.clear();
      offsets = this.#search(day * DAY - 1, (day + 1) * DAY - 1);
      this.#days.set(day, offsets);
    }
    return offsets;
  }

  #search(start: number, end: number): DayOffsets {
    const [before, after] = [this.#lookUp(start), this.#lookUp(end)];
    if (before === after) return { before, after, change: Infinity };
    let [low, change] = [start, end];
    while (change - low > 1) {
      const middle = Math.floor((low + change) / 2);
      if (this.#lookUp(middle) === before) low = middle;
      else change = middle;
    }
    return { before, after, change };
  }

  #lookUp(instant: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(this.#format.format(instant)) ?? [];
    return (sign === "-" ? -1000 : 1000) * (+hours * 3600 + +minutes * 60 + +seconds);
  }
}
