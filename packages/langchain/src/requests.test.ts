import { expect, test } from "vitest";
import { pendingRequests, resumeWith } from "./index.ts";
import { bank, HELLO, HOSTS, pay, RUN } from "./test/bank.ts";

test.each(HOSTS)("under %s, one answer serves a list of requests", async (host) => {
  const { hosts, paid } = bank();
  const agent = hosts[host]([[pay("bob"), pay("eve")]]);
  const requests = pendingRequests(await agent.invoke(HELLO, RUN));
  expect(paid).toEqual([]);
  await agent.invoke(resumeWith(requests, "once"), RUN);
  expect(paid.toSorted()).toEqual(["bob 5", "eve 5"]);
});

test.each([[undefined], ["an id"], [{ id: "from guard.requests" }]])("%j is named as no request", (given) => {
  expect(() => resumeWith(given as never, "once")).toThrow("as pendingRequests gives them");
});
