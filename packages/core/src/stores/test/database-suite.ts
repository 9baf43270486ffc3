import { describe, test } from "vitest";
import { storeSuite } from "../store-suite.ts";
import { testFailing } from "./failing.ts";
import { testGroups } from "./groups.ts";
import { testHistory } from "./history.ts";
import { openStore } from "./open-store.ts";
import { testRacing } from "./racing.ts";
import { testSharing } from "./sharing.ts";
import type { CreateSite } from "./site.ts";

/** All that SQLite and PostgreSQL must do alike. */
export function testDatabase(createSite: CreateSite): void {
  describe("the contract", () => {
    for (const { name, run } of storeSuite(async () => openStore((await createSite()).address)))
      test(name, run);
  });
  describe("several guards", () => testSharing(createSite));
  describe("several processes", () => testRacing(createSite));
  describe("groups", () => testGroups(createSite));
  describe("rules", () => testHistory(createSite));
  describe("failures", () => testFailing(createSite));
}
