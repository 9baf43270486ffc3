// The one thing that the SDK lets an approval carry, in either direction, is the text of its `reason`.
// Browsers write these texts too, where core is not loaded.
import type { Answer, PendingRequest, Permissions } from "@ac4a/core";

const REQUEST = "\nac4a-request:";
const WAITING = "\nac4a-waiting:";
const ANSWER = "ac4a-answer:";
const WORDS = ["once", "thread", "always", "deny"];

const BECAUSE = " Their reason: ";
const DECLINED = "Permission denied: the user did not approve this call, so it did not run.";
export const NOT_ACCEPTED =
  "Permission denied: the user's answer did not allow this call, so it did not run.";
export const UNGUARDED =
  "Permission denied: this tool is not guarded, so the call did not run. (For the developer: give every tool to withPermissions, and no tools beside it.)";
export const WITHDRAWN =
  "The user did not answer the question about this call, so it did not run. Nobody refused it: make it again if it is still wanted.";
export const LOST =
  "No result: the user approved this call, and wrote again before a result came. It may or may not have run.";
/** Resumes a call with no answer. It runs only if its request has ended in its favour. */
export const NO_ANSWER = { approved: true, reason: `${ANSWER}null` } as const;

/** What the person in the chat is shown of a request. */
export type Question = Pick<
  PendingRequest,
  "id" | "tool" | "summary" | "needs" | "missing" | "offer" | "rules" | "audience" | "expiresAt"
>;

/** A sentence, for a UI that knows nothing of AC4A, and then a line of data. */
export function writeQuestion(request: PendingRequest, turn?: string): string {
  const { id, tool, summary, needs, missing, offer, rules, audience, expiresAt } = request;
  const data = { id, tool, summary, needs, missing, offer, rules, audience, expiresAt, turn };
  const grounds = [...missing, ...rules.map((rule) => `approval under the rule ${rule}`)].join(", ");
  const waits = audience === "operator" ? ", and waits for an operator" : "";
  return `${summary ?? tool} needs ${grounds}${waits}.${REQUEST}${JSON.stringify(data)}`;
}

export function readQuestion(reason: unknown): (Question & { readonly turn?: string }) | undefined {
  if (typeof reason !== "string") return undefined;
  // The last marker is ours: the model's arguments can put one in the sentence, but JSON has no line ends.
  const at = reason.lastIndexOf(REQUEST);
  const question = (at < 0 ? undefined : parse(reason.slice(at + REQUEST.length))) as Question | undefined;
  return typeof question?.id === "string"
    ? { ...question, audience: question.audience ?? "chat" }
    : undefined;
}

/** What the model is told, and then the id of the request that waits for an operator, if one does. */
export function writeRefusal(message: string, request: string | undefined): string {
  return request ? message + WAITING + request : message;
}

export function readWaiting(reason: unknown): string | undefined {
  return typeof reason === "string" ? reason.match(`${WAITING}([\\w-]+)$`)?.[1] : undefined;
}

export function writeAnswer(answer: Answer): { approved: boolean; reason?: string } {
  if (typeof answer === "object" && answer && "deny" in answer) {
    const reason = String(answer.deny ?? "").trim();
    return { approved: false, reason: DECLINED + (reason && BECAUSE + reason) };
  }
  const data = dataOf(answer);
  if (data === "deny") return { approved: false, reason: DECLINED };
  return data === "once" ? { approved: true } : { approved: true, reason: ANSWER + JSON.stringify(data) };
}

/** The SDK cannot ask twice about a call, so what is no answer must fail here, while the request still stands. */
function dataOf(answer: Answer): unknown {
  if (typeof answer === "object" && answer && "grant" in answer)
    return { ...answer, grant: textsOf(answer.grant) };
  const word = String(answer).trim().toLowerCase();
  if (WORDS.includes(word)) return word;
  throw new TypeError(
    `${JSON.stringify(word)} is no answer. Choose from: ${WORDS.join(", ")}, { deny }, { grant }.`,
  );
}

/** The answer in an approval. A comment is not one, so it means "once". The guard checks the rest. */
export function readAnswer(reason: unknown): Answer | undefined {
  return isAnswer(reason) ? ((parse(reason.slice(ANSWER.length)) as Answer | null) ?? undefined) : "once";
}

/** The no in a response that does not approve. One that only closes a request is none. */
export function readNo(reason: unknown): { readonly deny: string } | undefined {
  if (typeof reason !== "string") return { deny: "" };
  if ([NOT_ACCEPTED, WITHDRAWN, LOST].includes(reason)) return undefined;
  return { deny: reason.startsWith(DECLINED) ? reason.slice(DECLINED.length + BECAUSE.length) : reason };
}

export function isAnswer(reason: unknown): reason is string {
  return typeof reason === "string" && reason.startsWith(ANSWER);
}

function textsOf(permissions: Permissions): string[] {
  return Array.isArray(permissions) ? permissions.flatMap(textsOf) : [String(permissions)];
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
