import { type Decision, type Grant, type Guard, PermissionSet } from "@ac4a/core";
import { describeRule } from "@ac4a/core/policy";
import { joinPermissions, readObject, readText } from "../input.ts";
import { EXIT, type Session } from "../session.ts";
import { labelled, table } from "../terminal.ts";
import { messageOf, UsageError } from "../usage-error.ts";

interface CheckFlags {
  readonly thread?: string;
  readonly context?: string;
}

export async function check(session: Session, principal: string, words: string[], flags: CheckFlags) {
  const guard = await session.guard();
  const context = flags.context === undefined ? {} : readObject("--context", flags.context);
  const thread = guard.thread(principal, flags.thread ?? "a new thread", { context });
  const [tool = "", json = "{}", ...extra] = words;
  let decision: Decision;
  if (/^[^{(]*:[^{(]*\(/.test(words.join(" "))) {
    decision = await thread.check("check", {}, { needs: guard.catalog.list(joinPermissions(words)) });
  } else {
    if (extra.length) throw new UsageError("Give the arguments as one JSON object, in single quotes.");
    const text = json === "-" ? await readText(session.host, json) : json;
    decision = await thread.check(tool, readObject("The arguments", text));
  }

  const { allowed, code, needs, missing, rules, reason } = decision;
  const cause = decision.cause === undefined ? undefined : messageOf(decision.cause);
  const stored = (await guard.grants(principal)).filter(
    (each) => !each.stale && (each.thread ?? thread.id) === thread.id,
  );
  const grants = stored.filter(bearsOn(guard, decision));
  session.terminal.result({ ...decision, cause, grants }, () => [
    allowed ? (code ? `Allowed in shadow mode only (${code}).` : "Allowed.") : `Refused (${code}).`,
    ...table([
      ...labelled("needs", needs.length || code ? needs : ["nothing"]),
      ...labelled(
        "grant",
        grants.map(({ id, permission }) => `${permission} (${id})`),
      ),
      ...labelled("grant", !code && needs.length && !grants.length ? ["from the configuration"] : []),
      ...labelled("missing", missing),
      ...labelled(
        "rule",
        rules.map((name) => ruleInWords(guard, name)),
      ),
      ...labelled(
        "tools",
        code === "unknown-tool" ? [guard.signatures.map(({ name }) => name).join(", ")] : [],
      ),
      ...labelled("error", cause ? [cause] : []),
      ...labelled("model is told", allowed ? [] : [reason]),
    ]),
  ]);
  return allowed ? EXIT.ok : EXIT.no;
}

/** Whether a grant covers any part of a need. */
function bearsOn({ catalog }: Guard, { needs }: Decision): (grant: Grant) => boolean {
  return ({ permission }) => {
    const near = needs.filter(({ action, app }) => permission.startsWith(`${action} ${app}:`));
    const held = near.length ? new PermissionSet(catalog, catalog.parse(permission, "stored")) : undefined;
    return near.some((need) => String(held?.missing(need)) !== String(need));
  };
}

export function ruleInWords({ policy }: Guard, name: string): string {
  const rule = policy.rules.find((each) => each.name === name);
  return rule ? `${name}: ${describeRule(rule)}` : name;
}
