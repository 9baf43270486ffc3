import { expect, test } from "vitest";
import { withChromium } from "../../packages/dashboard/src/test/chromium.ts";
import { bundleForPage } from "./bundle.ts";

const open = withChromium();

const PAGE = `
import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";

const guard = createGuard({
  apps: [defineApp("Notes", { actions: ["read"], resources: { Note: text() } })],
  store: memoryStore(),
  tools: { open: "read Notes:Note($id)", share: [] },
  policy: "rule quiet: forbid call share when seen read Notes:Note(diary)",
});
const thread = guard.thread("ann", "chat");
const attempt = (tool, args) => thread.run(tool, args, () => "ran").catch((error) => error.decision.code);

const log = [await attempt("open", { id: "diary" }), await attempt("share")];
await guard.answer("ann", (await guard.requests("ann"))[0].id, "always");
log.push(await attempt("open", { id: "diary" }), await attempt("share"));
document.body.append(Object.assign(document.createElement("output"), { textContent: log.join(" ") }));`;

test("the main entry guards calls in a page, even one that is not a secure context", async () => {
  const page = await open("about:blank");
  await page.addScriptTag({ type: "module", content: await bundleForPage(PAGE) });
  expect(await page.locator("output").textContent()).toBe("not-granted ran ran forbidden");
  expect(await page.evaluate("isSecureContext")).toBe(false);
});
