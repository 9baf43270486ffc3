import { createGuard, DeniedError, memoryStore, PermissionSet } from "@ac4a/core";
import { expect, test, vi } from "vitest";
import { Agenda } from "./agenda.ts";
import { Drive, readFile } from "./folders.ts";
import { Code, tools } from "./repositories.ts";

test("a grant on a repository covers its issues, and a grant on its issues does not cover it", async () => {
  const guard = createGuard({ apps: [Code], store: memoryStore(), tools });
  const thread = guard.thread("ann", "triage");
  const allowed = async (tool: string, args: object) => (await thread.check(tool, args)).allowed;
  const site = { owner: "Acme", repo: "Site" };
  await guard.grant("ann", [
    "read Code:Owner(acme)::Repo(site)",
    "write Code:Owner(acme)::Repo(?)::Issue(?)",
  ]);

  expect(await allowed("get_issue", { ...site, number: 7 })).toBe(true);
  expect(await allowed("get_issue", { ...site, repo: "payroll", number: 7 })).toBe(false);
  expect(await allowed("list_repos", site)).toBe(false);
  expect(await allowed("open_issue", site)).toBe(false);

  const remove = vi.fn();
  await expect(thread.run("delete_repo", site, remove)).rejects.toThrow(DeniedError);
  expect(remove).not.toHaveBeenCalled();
  await guard.grant("ann", "write Code:Owner(ACME)");
  await thread.run("delete_repo", site, remove);
  expect(remove).toHaveBeenCalledOnce();
});

test("a grant on a folder covers every depth below it, and no folder of that name elsewhere", () => {
  const held = new PermissionSet([Drive], Drive.read.Folder("work").Folder("2026"));
  expect(held.covers(readFile({ folders: ["work", "2026", "q2", "drafts"], name: "plan.md" }))).toBe(true);
  expect(held.covers(readFile({ folders: ["work"], name: "2026" }))).toBe(false);
  expect(String(held.missing(readFile({ folders: ["home", "2026"], name: "tax.pdf" })))).toBe(
    "read Drive:Folder(home)::Folder(2026)::File(tax.pdf)",
  );
});

test("grants by date and by kind add up", () => {
  const held = new PermissionSet([Agenda], ["read Agenda:Kind(work)", "read Agenda:Year(2026)::Month(6)"]);
  const summer = "read Agenda:Year(2026)::Month(6..7)";
  expect(held.covers(Agenda.read.Year(2031).Month(1).Kind("work"))).toBe(true);
  expect(held.covers(Agenda.read.Kind("health"))).toBe(false);
  expect(String(held.missing(summer))).toBe("read Agenda:Year(2026)::Month(7)::Kind(family|health)");
  expect(held.add("read Agenda:Kind(family|health)").covers(summer)).toBe(true);
  expect(new PermissionSet([Agenda], "read Agenda:Year(?)").covers(Agenda.read.Kind("health"))).toBe(true);
});
