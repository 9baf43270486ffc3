import { cut } from "../cut.ts";
import { Ac4aError, AnswerError, checkOptions, unknownName } from "../errors.ts";
import { readTerms } from "../grants/grant.ts";
import type { Catalog } from "../resources/parse.ts";
import { grantable } from "../resources/permission.ts";
import type { Answer, EditedAnswer } from "../state/requests.ts";

const WORDS = ["once", "thread", "always", "deny"] as const;
const LONGEST_REASON = 2_000;

/** An answer in the one spelling that is stored, with its permissions as text. Throws `AnswerError` for anything else. */
export function readAnswer(catalog: Catalog, answer: Answer): Answer {
  if (typeof answer !== "object" || !answer) {
    const word = WORDS.find((each) => each === String(answer).trim().toLowerCase());
    if (word) return word;
    throw new AnswerError(
      unknownName("answer", String(answer), [...WORDS, "{ deny: reason }", "{ grant: [...] }"]),
    );
  }
  try {
    checkOptions("answer", answer, "deny" in answer ? ["deny"] : ["grant", "uses", "expiresIn", "thread"]);
    if ("deny" in answer) {
      if (typeof answer.deny !== "string") throw new AnswerError("answer: deny takes the reason, as text.");
      const reason = cut(answer.deny.trim(), LONGEST_REASON).toWellFormed();
      return reason ? { deny: reason } : "deny";
    }
    readTerms({ uses: answer.uses, expiresIn: answer.expiresIn }, 0);
    return { ...answer, grant: catalog.list(grantable(answer.grant)).map(String) };
  } catch (cause) {
    throw cause instanceof Ac4aError ? new AnswerError(cause.message, { cause }) : cause;
  }
}

/** The word under which the journal has an answer. */
export function wordOf(answer: Answer): (typeof WORDS)[number] | "edit" {
  return typeof answer === "string" ? answer : "deny" in answer ? "deny" : "edit";
}

export function reasonOf(answer: Answer | undefined): string | undefined {
  return typeof answer === "object" && "deny" in answer ? answer.deny : undefined;
}

/** Of an answer that `readAnswer` gave. */
export function editOf(
  answer: Answer | undefined,
): (EditedAnswer & { grant: readonly string[] }) | undefined {
  return typeof answer === "object" && "grant" in answer
    ? { ...answer, grant: answer.grant as string[] }
    : undefined;
}
