import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { filesApp, mailApp } from "@ac4a/apps";
import { expect, it } from "vitest";
import { office, scratch } from "./test/office.ts";

function withFiles() {
  const root = realpathSync(scratch());
  mkdirSync(`${root}/secrets`);
  const apps = [filesApp({ cwd: root }), mailApp()];
  return {
    ...office({ apps, tools: { cat: "read Files:Path($path)" } }),
    notes: `read Files:Path(${root}/notes)`,
    secrets: `read Files:Path(${root}/secrets)`,
    plantLink: () => symlinkSync(`${root}/secrets`, `${root}/notes`),
  };
}

it("grants nothing from a suggestion whose path has since become a link", async () => {
  const { ac4a, call, file, held, notes, secrets, plantLink } = withFiles();
  await call("cat", { path: "notes" });
  const { out } = await ac4a("suggest", "ann");
  expect(out).toBe(`${notes}\n`);
  plantLink();
  const { code, err } = await ac4a("grant", "ann", "--file", file("g.txt", out));
  expect([code, await call("cat", { path: "secrets" })]).toEqual([2, false]);
  expect(err).toContain(`g.txt:1: ${notes} leads through a link, and would grant ${secrets}.`);

  await ac4a("grant", "ann", "--file", file("g.txt", `${secrets.slice(0, -1)}/)\nsend mail:to(Ann@OK.test)`));
  expect(await held()).toEqual([secrets, "send Mail:To(ann@ok.test)"]);
  expect(await call("cat", { path: "secrets" })).toBe(true);
});

it("does not follow a link that was planted after the request", async () => {
  const { ac4a, call, json, held, notes, plantLink } = withFiles();
  await call("cat", { path: "notes" });
  const [{ id }] = await json("requests");
  plantLink();
  expect([(await ac4a("answer", "ann", id, "--grant", notes)).code, await held()]).toEqual([2, []]);
  expect((await ac4a("answer", "ann", id, "always")).out).toContain(`granted  ${notes}`);
  expect(await held()).toEqual([notes]);
});

it("revokes a grant by its listed text, wherever that now leads", async () => {
  const { ac4a, held, notes, secrets, plantLink } = withFiles();
  await ac4a("grant", "ann", notes, secrets);
  plantLink();
  await ac4a("revoke", "ann", notes);
  expect(await held()).toEqual([secrets]);
});
