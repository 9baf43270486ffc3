const MOST = { refusal: 20, minor: 5, withheld: 5 };

/** Each kind has room of its own, so that blocked trackers and cut lists never crowd a refusal out. */
type Kind = keyof typeof MOST;

/** What the agent must be told with its next result. */
export class Notices {
  readonly #kept: Record<Kind, Map<string, string>> = {
    refusal: new Map(),
    minor: new Map(),
    withheld: new Map(),
  };

  /** A later notice on the same subject replaces the earlier one. */
  tell(notice: string, kind: Kind = "refusal", subject = notice): void {
    const kept = this.#kept[kind];
    if (kept.has(subject) || kept.size < MOST[kind]) kept.set(subject, notice);
  }

  take(): string[] {
    const notices = Object.values(this.#kept).flatMap((kept) => [...kept.values()]);
    for (const kept of Object.values(this.#kept)) kept.clear();
    return notices;
  }
}
