import { mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "./test/agent.ts";
import { stage } from "./test/site.ts";

test("a file is uploaded only if its real path is permitted", async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ac4a-uploads-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [plan = "", secret = "", link = ""] = ["plan.txt", "secret.txt", "link.txt"].map((name) =>
    join(folder, name),
  );
  writeFileSync(plan, "The plan");
  writeFileSync(secret, "SECRET");
  symlinkSync(secret, link);
  const bodies: string[] = [];
  const { agent, origin } = await stage({
    files: {
      "/": `<form method=post action=/upload enctype=multipart/form-data><input type=file name=file aria-label=Attach><button>Send</button></form>`,
      "/upload": async (response) => {
        bodies.push(await text(response.req));
        response.writeHead(204).end();
      },
    },
    routes: { "POST /upload": "write Docs:Doc($body.file.name)" },
    guard: { grants: [`read Docs:Doc("${plan}")`, `read Docs:Doc("${link}")`, "write Docs:Doc(plan.txt)"] },
    browser: { uploads: "read Docs:Doc($path)" },
  });
  await agent.open(origin);
  expect(await agent.click("Attach")).toContain("browser_file_upload");
  for (const path of [secret, link, join(folder, "absent")])
    expect(await agent.call("file_upload", { paths: [path] })).toContain("Missing: read Docs:Doc");
  expect(await agent.page.evaluate("document.querySelector('input').files.length")).toBe(0);
  await agent.call("file_upload", { paths: [plan] });
  expect(await agent.click("Send")).not.toContain("denied");
  await eventually(() => expect(bodies).toEqual([expect.stringMatching(/text\/plain\s+The plan/)]));
});
