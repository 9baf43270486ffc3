import { CALLS } from "./calls.ts";
import { Chat } from "./chat.ts";
import type { AdapterDriver } from "./driver.ts";
import { OPERATORS } from "./operators.ts";
import { REQUESTS } from "./requests.ts";

/** `run` rejects if the adapter breaks its contract. */
export interface AdapterCheck {
  readonly name: string;
  readonly run: () => Promise<void>;
}

/**
 * What every adapter must do, for any test runner.
 * @example
 * for (const { name, run } of adapterSuite({ lacks: ["dismissal"], send, resume })) test(name, run);
 */
export function adapterSuite<State>(driver: AdapterDriver<State>): AdapterCheck[] {
  return Object.entries({ ...CALLS, ...REQUESTS, ...OPERATORS })
    .filter(([, { needs }]) => !needs?.some((ability) => driver.lacks?.includes(ability)))
    .map(([name, check]) => ({
      name,
      async run() {
        const chat = new Chat(driver, check.options);
        try {
          await check.run(chat);
        } finally {
          await chat.close();
        }
      },
    }));
}
