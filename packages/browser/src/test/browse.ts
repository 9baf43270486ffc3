// Opens a page under a guard that grants nothing, prints the id of the process that runs it, and waits.
import { createGuard, memoryStore } from "@ac4a/core";
import { guardBrowser } from "../index.ts";

const [, , origin = ""] = process.argv;
const guard = createGuard({ apps: [], tools: {}, store: memoryStore() });
const site = { name: "Test", routes: { [`GET ${origin}/`]: [] }, pages: { [origin]: {} } };
const { context } = await guardBrowser(guard.thread("ann", "chat-1"), { sites: [site] });
const [page] = context.pages();
await page?.goto(origin);
await page?.waitForEvent("requestfailed");
const session = await context.browser()?.newBrowserCDPSession();
const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
console.log(String(processInfo.findLast(({ type }) => type === "renderer")?.id));
