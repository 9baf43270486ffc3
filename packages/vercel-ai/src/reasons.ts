// The one thing that the SDK lets an approval carry, in either direction, is the text of its `reason`.
import type { Answer, PendingRequest, Permissions } from "@ac4a/core";

const REQUEST = "\nac4a-request:";
const ANSWER = "ac4a-answer:";
const WORDS = ["once", "thread", "always", "deny"];

export const DECLINED = "Permission denied: the user did not approve this call, so it did not run.";
export const NOT_ACCEPTED =
  "Permission denied: the user's answer did not allow this call, so it did not run.";
export const UNGUARDED =
  "Permission denied: this tool is not guarded, so the call did not run. (For the developer: give every tool to withPermissions, and no tools beside it.)";
export const UNCHECKED =
  "The call did not run, because its permissions could not be checked just now. This is not a refusal: it may work later.";

/** What the person in the chat is shown of a request. */
export type Question = Pick<
  PendingRequest,
  "id" | "tool" | "summary" | "needs" | "missing" | "offer" | "rules" | "expiresAt"
>;

/** A sentence, for a UI that knows nothing of AC4A, and then a line of data. */
export function writeQuestion(request: PendingRequest): string {
  const { id, tool, summary, needs, missing, offer, rules, expiresAt } = request;
  const question: Question = { id, tool, summary, needs, missing, offer, rules, expiresAt };
  const grounds = [...missing, ...rules.map((rule) => `approval under the rule ${rule}`)].join(", ");
  return `${summary ?? tool} needs ${grounds}.${REQUEST}${JSON.stringify(question)}`;
}

export function readQuestion(reason: unknown): Question | undefined {
  if (typeof reason !== "string") return undefined;
  // The last marker is ours: the model's arguments can put one in the sentence, but JSON has no line ends.
  const at = reason.lastIndexOf(REQUEST);
  const question = (at < 0 ? undefined : parse(reason.slice(at + REQUEST.length))) as Question | undefined;
  return typeof question?.id === "string" ? question : undefined;
}

export function writeAnswer(answer: Answer): { approved: boolean; reason?: string } {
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
  throw new TypeError(`${JSON.stringify(word)} is no answer. Choose from: ${WORDS.join(", ")}, { grant }.`);
}

/** The answer in an approval. A comment is not one, so it means "once". The guard checks the rest. */
export function readAnswer(reason: unknown): Answer | undefined {
  return isAnswer(reason) ? (parse(reason.slice(ANSWER.length)) as Answer | undefined) : "once";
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
