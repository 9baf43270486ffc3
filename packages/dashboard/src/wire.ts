// What the page and the server say to each other. Both compile this file, so it imports nothing.

/** A permission as it is stored, and in English. */
export interface Phrase {
  readonly text: string;
  readonly english: string;
}

export interface Session {
  readonly viewer: string;
  readonly roles: readonly string[];
  /** With `open`, these are only suggestions, and any principal may be managed. */
  readonly principals: readonly string[];
  /** By kind, as `principals`. */
  readonly groups: readonly { readonly kind: string; readonly ids: readonly string[] }[];
  readonly open: boolean;
  /** `principals` has all that have a journal. */
  readonly complete: boolean;
  readonly modes: readonly string[];
  readonly canPropose: boolean;
}

export interface RequestView {
  readonly id: string;
  readonly principal: string;
  readonly thread: string;
  readonly delegate?: string;
  readonly tool: string;
  readonly args: unknown;
  readonly summary?: string;
  readonly missing: readonly Phrase[];
  readonly offer: readonly Phrase[];
  readonly rules: readonly Pick<RuleView, "name" | "description" | "english">[];
  /** The roles that approving takes, and the viewer does not have. */
  readonly lacking: readonly string[];
  readonly groups?: Readonly<Record<string, string>>;
  /** The viewer manages the principal itself, and not only one of its groups. */
  readonly isManaged: boolean;
  readonly byAnother?: boolean;
  /** What else keeps the viewer from each kind of yes. */
  readonly obstacles: Readonly<Partial<Record<"once" | "thread" | "always" | "edit", string>>>;
  readonly audience: "chat" | "operator";
  readonly createdAt: number;
  readonly expiresAt: number;
}

export interface RequestList {
  readonly requests: readonly RequestView[];
  readonly total: number;
  readonly now: number;
  /** Principals whose mode lets through what is not granted. */
  readonly unguarded: readonly { readonly principal: string; readonly mode: string }[];
}

/** How a request that has left the list stands. */
export interface Ending {
  /** The answer, or how else it ended. */
  readonly word: string;
  readonly by?: string;
  readonly reason?: string;
}

/** An operator's no, which still holds. */
export interface DenialView {
  readonly id: string;
  readonly thread: string;
  readonly tool?: string;
  readonly missing: readonly Phrase[];
  readonly rules: readonly string[];
  readonly reason?: string;
  readonly by?: string;
}

export interface GrantView extends Phrase {
  readonly id: string;
  /** The app and then each node. Empty for a stale grant. */
  readonly path: readonly string[];
  readonly action: string;
  readonly grantedAt: number;
  readonly uses?: number;
  readonly expiresAt?: number;
  readonly thread?: string;
  readonly by?: string;
  readonly stale?: string;
  readonly covered: boolean;
}

export interface GrantPage {
  readonly grants: readonly GrantView[];
  readonly offset: number;
  readonly pageSize: number;
  readonly matching: number;
  readonly total: number;
  readonly covered: number;
  /** False if comparing failed or took too long, so that some covered grants have no flag. */
  readonly compared: boolean;
  readonly now: number;
}

export interface NodeView {
  readonly name: string;
  readonly kind: string;
  readonly expected: string;
  readonly description?: string;
  readonly suggestions: readonly string[];
  /** Indexes into `nodes`, since a tree may refer to itself. */
  readonly children: readonly number[];
}

export interface Trees {
  readonly apps: readonly {
    readonly name: string;
    readonly description?: string;
    readonly actions: readonly string[];
    readonly children: readonly number[];
    /** Its one tree is Year, Month and Day. */
    readonly isCalendar: boolean;
  }[];
  readonly nodes: readonly NodeView[];
}

export interface Checked {
  readonly permissions: readonly Phrase[];
  readonly errors: readonly string[];
  /** What the permissions leave of `needs`. */
  readonly uncovered: readonly Phrase[];
  /** What each permission would get. Absent if they have a mistake. */
  readonly limits?: Limits & { readonly expiresAt?: number };
}

export interface EntryView {
  readonly position: number;
  readonly time: number;
  readonly thread: string;
  /** The verdict, or else the entry's kind. */
  readonly label: string;
  readonly title: string;
  readonly reasons: readonly string[];
  readonly needs: readonly string[];
  readonly ids: readonly string[];
}

export interface Timeline {
  readonly entries: readonly EntryView[];
  /** Where to go on, and the time that has been searched back to. Absent at the start of the journal. */
  readonly next?: { readonly cursor: number; readonly time: number };
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Picture {
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly states: readonly Point[];
  readonly arrows: readonly (Point & {
    readonly from: number;
    readonly to: number;
    readonly fires: boolean;
    readonly lines: readonly string[];
    /** Of the label, whose centre is the point. */
    readonly width: number;
    readonly height: number;
    readonly points: readonly Point[];
  })[];
}

export interface Reading {
  readonly label: string;
  readonly total: string;
  readonly inDoubt: boolean;
  /** From 0 to 1, where 1 means that nothing is left. */
  readonly danger: number;
  readonly words: string;
}

export interface MeterView extends Reading {
  /** The total at which nothing is left. */
  readonly limit: string;
  /** The limit is a name in each thread's context, so what is left cannot be told. */
  readonly varies: boolean;
  /** For a budget that is kept for each value: the fullest, and how many others there are. */
  readonly perValue?: { readonly listed: readonly Reading[]; readonly others: number };
}

export interface RuleView {
  readonly name: string;
  readonly description?: string;
  readonly effect: "forbid" | "ask" | "alert";
  readonly scope: string;
  readonly english: string;
  readonly source: string;
  readonly inDoubt: boolean;
  /** Its cause. */
  readonly doubt?: string;
  /** Whether it would fire at the next step that it is about, and why. */
  readonly standing: { readonly armed: "yes" | "no" | "partly"; readonly sentences: readonly string[] };
  readonly canReset: boolean;
  readonly meters: readonly MeterView[];
  readonly warnings: readonly string[];
  /** The drawing, or why there is none. */
  readonly picture: Picture | string;
  readonly state?: number;
}

export interface RuleList {
  readonly rules: readonly RuleView[];
  readonly thread?: string;
  /** False if the journal has no entry of that thread. */
  readonly isKnown: boolean;
  readonly threads: readonly string[];
}

export interface DoubtView extends OfHolder {
  readonly rule: string;
  readonly thread: string;
  /** Its cause, and when it ends by itself. */
  readonly words: string;
  /** What keeps the viewer from resetting the rule. */
  readonly obstacle?: string;
}

export interface DoubtList {
  readonly doubts: readonly DoubtView[];
  readonly total: number;
  /** How many "POST end-doubts" would end. */
  readonly endable: number;
}

export interface Limits {
  readonly uses?: number;
  readonly expiresIn?: string;
}

/** The permissions of a proposal that have the same limits. */
export interface Proposed extends Limits {
  readonly permissions: readonly Phrase[];
}

export type AnswerInput =
  | "once"
  | "thread"
  | "always"
  | "deny"
  | { readonly deny: string }
  | (Limits & { readonly grant: readonly string[]; readonly thread?: boolean });

interface Of {
  readonly principal: string;
}

/** With a `kind`, the id is that of a group. */
export interface OfHolder extends Of {
  readonly kind?: string;
}

// biome-ignore lint/suspicious/noConfusingVoidType: it is what a route that only acts returns
type Done = void;

/** Each route's input and output. A GET takes its input from the query, and a POST from JSON. */
export interface Api {
  "GET session": [object, Session];
  "GET trees": [object, Trees];
  "GET requests": [object, RequestList];
  "GET ending": [Of & { id: string }, Ending];
  "POST answer": [Of & { id: string; answer: AnswerInput }, Done];
  "GET denials": [Of, DenialView[]];
  "POST lift": [Of & { id: string }, Done];
  "GET grants": [OfHolder & { search?: string; only?: "covered"; offset?: number }, GrantPage];
  "POST grants": [
    OfHolder & Limits & { permissions: readonly string[]; thread?: string; key?: string },
    Done,
  ];
  /** With `covered`, only if other grants still cover it. */
  "POST revoke": [OfHolder & { id: string; covered?: boolean }, Done];
  "POST revoke-covered": [OfHolder, { revoked: number }];
  "POST check": [{ text: string; needs?: readonly string[]; uses?: string; expiresIn?: string }, Checked];
  "POST propose": [Of & { words: string }, Proposed[]];
  "GET audit": [
    OfHolder & {
      search?: string;
      thread?: string;
      verdict?: "allowed" | "refused" | "asked" | "shadowed";
      from?: number;
      to?: number;
      cursor?: number;
      /** The viewer's time zone. */
      zone?: string;
    },
    Timeline,
  ];
  "GET rules": [OfHolder & { thread?: string; zone?: string }, RuleList];
  "POST reset": [OfHolder & { rule: string }, Done];
  "GET doubts": [{ zone?: string }, DoubtList];
  "POST end-doubts": [object, { resets: number }];
  "GET mode": [Of, { mode: string }];
  "POST mode": [Of & { mode: string }, Done];
}
