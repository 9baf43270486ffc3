import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGuard } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";
import { closeRequests, pendingRequests, resumeRequests, withPermissions } from "@ac4a/vercel-ai";
import { generateText, type LanguageModel, type ModelMessage, stepCountIs } from "ai";
import config from "./ac4a.config.ts";
import { contextOf } from "./accounts.ts";
import { tools } from "./tools.ts";

/** The server of several shops, with one chat for each customer. All that outlives it is in `folder`. */
export function openDesk(
  folder: string,
  model: LanguageModel,
  reply: (customer: string, text: string) => void,
) {
  const chats = join(folder, "chats");
  mkdirSync(chats, { recursive: true });
  const guard = createGuard({ ...config, store: sqliteStore(join(folder, "ac4a.db")) });
  const waits = new Map<string, AbortController>();
  const turns = new Map<string, Promise<unknown>>();
  const fileOf = (customer: string) => join(chats, Buffer.from(customer).toString("hex"));

  function load(customer: string): ModelMessage[] {
    return existsSync(fileOf(customer)) ? JSON.parse(readFileSync(fileOf(customer), "utf8")) : [];
  }

  function save(customer: string, messages: ModelMessage[]): void {
    writeFileSync(join(folder, "draft"), JSON.stringify(messages));
    renameSync(join(folder, "draft"), fileOf(customer));
  }

  /** A customer's turns run one at a time. */
  function enqueue(customer: string, turn: () => Promise<void> | undefined): Promise<void> {
    const done = Promise.allSettled([turns.get(customer)]).then(turn);
    turns.set(customer, done);
    return done;
  }

  async function run(customer: string, messages: ModelMessage[]): Promise<void> {
    waits.get(customer)?.abort();
    const thread = guard.thread(customer, "support", { context: contextOf(customer) });
    const { text, responseMessages } = await generateText({
      model,
      messages,
      stopWhen: stepCountIs(10),
      ...withPermissions(thread, { tools, operator: "pause" }),
    });
    save(customer, [...messages, ...responseMessages]);
    reply(
      customer,
      resumeWhenAnswered(customer) ? "I have asked a manager, and will get back to you." : text,
    );
  }

  /** Says whether the chat is paused. `waitFor` hears an answer from any process, and one that came while we were down. */
  function resumeWhenAnswered(customer: string): boolean {
    const messages = load(customer);
    const requests = pendingRequests(messages);
    if (!requests.length) return false;
    const wait = new AbortController();
    const { signal } = wait;
    waits.set(customer, wait);
    Promise.all(requests.map(({ id }) => guard.waitFor(customer, id, { signal })))
      .then(() =>
        enqueue(customer, () => (signal.aborted ? undefined : run(customer, resumeRequests(messages)))),
      )
      .catch((error) => error === signal.reason || console.error(error));
    return true;
  }

  for (const name of readdirSync(chats)) resumeWhenAnswered(Buffer.from(name, "hex").toString());

  return {
    guard,
    say: (customer: string, content: string) =>
      enqueue(customer, () => run(customer, closeRequests([...load(customer), { role: "user", content }]))),
    async close(): Promise<void> {
      await Promise.allSettled(turns.values());
      for (const wait of waits.values()) wait.abort();
      await guard.close();
    },
  };
}
