import { checkLimits } from "../admin/limits.ts";
import { cut } from "../cut.ts";
import { ConfigError, checkOptions, quote, SpecError } from "../errors.ts";
import type { Proposer } from "../guard/options.ts";
import { mergePermissions } from "../resources/merge.ts";
import type { Catalog } from "../resources/parse.ts";
import type { Caller } from "../signatures/call.ts";
import { askModel, type StructuredModel } from "./ask-model.ts";
import { describeApps } from "./briefing.ts";
import type { ProposedGrant } from "./proposal.ts";

export interface InferOptions {
  /** The zone that "today" is in. By default, the server's. */
  readonly timeZone?: string | ((caller: Caller) => string);
}

const MOST_PROPOSED = 20;
const MOST_CHARACTERS = 16_000;

const TASK = `Turn what a person has said to their assistant into the narrowest permissions that it needs for that.
Propose nothing that they did not ask for, and an empty list if they asked for nothing.
In "because", copy their exact words that ask for the permission.
If they allow it only once or a number of times, put that number in "uses". If they allow it only for a while, put how long
from now in "expiresIn", such as 30m, 1h or 7d. Otherwise leave each of these empty.`;

const SCHEMA = {
  type: "object",
  additionalProperties: false,
  required: ["permissions"],
  properties: {
    permissions: {
      type: "array",
      items: {
        type: "object",
        additionalProperties: false,
        required: ["because", "permission", "uses", "expiresIn"],
        properties: {
          because: { type: "string" },
          permission: { type: "string" },
          uses: { type: "string" },
          expiresIn: { type: "string" },
        },
      },
    },
  },
};

/**
 * The `infer` option of a guard: proposes permissions from a person's own words. A proposal grants nothing.
 *
 * @example
 * createGuard({ apps, store, tools, mode: "infer", infer: inferWith(structuredModel(model)) });
 */
export function inferWith(model: StructuredModel, options: InferOptions = {}): Proposer {
  if (typeof model !== "function") throw new ConfigError("inferWith: expected structuredModel(model).");
  checkOptions("inferWith", options, ["timeZone"]);
  const { timeZone } = options;
  if (typeof timeZone !== "function") today(0, timeZone);
  return ({ words, catalog, now, caller, signal }) => {
    const date = today(now, typeof timeZone === "function" ? timeZone(caller) : timeZone);
    const said = cut(words.join("\n\n"), -MOST_CHARACTERS);
    const question = {
      system: `${TASK}\n\n${describeApps(catalog)}\n\n${date}`,
      prompt: said,
      schema: SCHEMA,
      signal,
    };
    return askModel(model, question, (reply, attempt) => ({
      grants: readReply(catalog, reply, said, attempt === 1),
    }));
  };
}

function today(now: number, timeZone: string | undefined): string {
  try {
    const format = new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "full" });
    return `Today is ${format.format(now)}. The time zone is ${format.resolvedOptions().timeZone}.`;
  } catch (cause) {
    throw new ConfigError(`inferWith: ${quote(String(timeZone))} is no time zone. Try "Europe/Lisbon".`, {
      cause,
    });
  }
}

function readReply(catalog: Catalog, reply: unknown, said: string, challenge: boolean): ProposedGrant[] {
  const { permissions: proposed } = Object(reply);
  if (!Array.isArray(proposed)) throw new SpecError('Expected JSON with a list under "permissions".');
  if (proposed.length > MOST_PROPOSED) throw new SpecError(`Propose at most ${MOST_PROPOSED} permissions.`);
  const faults: string[] = [];
  const spoken = plain(said);
  const read = proposed.map(Object).flatMap(({ permission: text, because, uses, expiresIn }) => {
    try {
      const permission = catalog.parse(String(text));
      const grounds = typeof because === "string" ? plain(because) : "";
      if (!grounds || !spoken.includes(grounds))
        faults.push(`For ${permission}, "because" is not the person's words.`);
      else if (challenge && permission.steps.every((step) => !step.items)) {
        faults.push(
          `${permission} covers everything of its kind. Narrow it, or repeat it if they asked for that.`,
        );
      }
      return {
        permission,
        ...checkLimits({ uses: String(uses ?? ""), expiresIn: String(expiresIn ?? "") }, 0),
      };
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  if (faults.length) throw new SpecError(faults.join("\n"));
  return [...Map.groupBy(read, ({ uses, expiresIn }) => `${uses} ${expiresIn}`).values()].flatMap((alike) => {
    const [{ uses, expiresIn } = {}] = alike;
    const permissions = alike.map(({ permission }) => permission);
    // Two things that are each allowed once must not come to share one use.
    return (uses ? permissions.map((each) => [each]) : [mergePermissions(permissions)]).map(
      (permissions) => ({ permissions, uses, expiresIn }),
    );
  });
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
}
