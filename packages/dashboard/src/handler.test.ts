import { createHash } from "node:crypto";
import { memoryStore, StoreError } from "@ac4a/core";
import { describe, expect, test } from "vitest";
import { createDashboard } from "./handler.ts";
import { createRoutes } from "./routes.ts";
import { clientOf, MARIA } from "./test/client.ts";
import { quietLog } from "./test/quiet-log.ts";
import { ran, travelGuard } from "./test/travel.ts";
import type { Api } from "./wire.ts";

const VISA = "read Wallet:Card(visa)";
const grantVisa = { principal: "ann", permissions: [VISA] };

describe("who may do what", () => {
  test("every route answers 401 to someone who is not signed in", async () => {
    const guard = travelGuard();
    for (const name of [...createRoutes(guard).keys(), "GET unknown"]) {
      expect((await clientOf(guard, null).send(name, grantVisa)).status, name).toBe(401);
    }
    expect(await guard.grants("ann")).toEqual([]);
    await clientOf(guard).call("POST grants", grantVisa);
    expect(await guard.grants("ann")).toMatchObject([{ permission: VISA, by: "maria" }]);
  });

  test("a viewer can neither see nor change a principal that is not theirs", async () => {
    const guard = travelGuard({ infer: async () => VISA });
    const grant = await guard.grant("ann", "read Wallet:Card(debit)");
    await ran(guard, "get_card", { card: "visa" });
    await ran(guard, "get_card", { card: "visa" }, "bob");
    const [{ id = "" } = {}] = await guard.requests("ann");
    await ran(guard, "get_card", { card: "amex" });
    const denied = (await guard.requests("ann")).find((each) => each.id !== id)?.id ?? "";
    await guard.answer("ann", denied, "deny");
    const inputs = {
      "POST answer": { id, answer: "always" },
      "GET ending": { id },
      "GET denials": {},
      "POST lift": { id: denied },
      "GET grants": {},
      "POST revoke-covered": {},
      "POST grants": grantVisa,
      "POST revoke": { id: grant.id },
      "POST propose": { words: "my visa" },
      "GET audit": {},
      "GET rules": {},
      "POST reset": { rule: "no_leak" },
      "GET mode": {},
      "POST mode": { mode: "skip" },
    } satisfies { [Name in keyof Api]?: object };
    const before = await guard.audit("ann");

    for (const principals of [["bob"], ["bob", ..."cdefghijklmn"]]) {
      const { send, call } = clientOf(guard, { id: "bob", principals });
      for (const [name, input] of Object.entries(inputs)) {
        expect((await send(name, { ...input, principal: "ann" })).status, name).toBe(403);
      }
      await expect(call("POST answer", { principal: "bob", id, answer: "always" })).rejects.toThrow("409");
      expect(await call("GET requests", {})).toMatchObject({ total: 1, requests: [{ principal: "bob" }] });
      expect((await call("GET session", {})).principals).toEqual(principals);
    }
    expect(await guard.audit("ann")).toEqual(before);

    const { send } = clientOf(guard, { id: "ann", principals: ["ann"] });
    for (const [name, input] of Object.entries(inputs)) {
      expect((await send(name, { ...input, principal: "ann" })).status, name).toBe(200);
    }
  });

  test("a viewer of the wrong shape manages nobody", async () => {
    const log = quietLog();
    for (const viewer of [{ id: "x", principals: "joanna" }, { id: "x" }, true]) {
      expect((await clientOf(travelGuard(), viewer as never).send("GET grants", grantVisa)).status).toBe(500);
    }
    expect(String(log.mock.calls[0])).toContain("A viewer is");
    expect(() => createDashboard(travelGuard(), {} as never)).toThrow("authenticate must be a function");
  });

  test("only a rule's approver can approve under it, or reset it", async () => {
    const guard = travelGuard({ grants: "create Flights:Flight(?)" });
    const booking = { flight: "TP1", price: 1_200 };
    await ran(guard, "book_flight", booking);
    const { call } = clientOf(guard);
    const [request] = (await call("GET requests", {})).requests;
    const answer = { principal: "ann", id: request?.id ?? "", answer: "once" } as const;
    expect(request?.lacking).toEqual(["manager"]);
    await expect(call("POST answer", answer)).rejects.toThrow("role manager");
    await expect(call("POST reset", { principal: "ann", rule: "daily_cap" })).rejects.toThrow("403");
    expect(await ran(guard, "book_flight", booking)).toBe(false);

    const manager = clientOf(guard, { ...MARIA, roles: ["manager"] });
    await manager.call("POST answer", answer);
    expect(await ran(guard, "book_flight", booking)).toBe(true);
    await manager.call("POST reset", { principal: "ann", rule: "daily_cap" });
    expect(await ran(guard, "book_flight", { flight: "TP2", price: 900 })).toBe(true);
  });

  const manager = { id: "maria", roles: ["manager"], principals: "all" } as const;

  test("shadow mode, in which no rule binds, takes the roles of the rules' approvers", async () => {
    const guard = travelGuard({ grants: "create Flights:Flight(?)", modes: ["ask", "shadow"] });
    const shadow = { principal: "ann", mode: "shadow" };
    const book = () => ran(guard, "book_flight", { flight: "A", price: 5_000 });
    await expect(clientOf(guard).call("POST mode", shadow)).rejects.toThrow(
      "403 This takes the role manager",
    );
    expect(await book()).toBe(false);
    await clientOf(guard, manager).call("POST mode", shadow);
    expect(await book()).toBe(true);
    await clientOf(guard).call("POST mode", { principal: "ann", mode: "ask" });
    expect(await book()).toBe(false);
  });

  test("yolo and shadow can be chosen only if the configuration offers them", async () => {
    for (const mode of ["yolo", "shadow"] as const) {
      const [closed, open] = [travelGuard(), travelGuard({ modes: ["ask", mode] })];
      await expect(clientOf(closed).call("POST mode", { principal: "ann", mode })).rejects.toThrow("400");
      expect(await ran(closed, "get_card", { card: "visa" })).toBe(false);
      await clientOf(open, manager).call("POST mode", { principal: "ann", mode });
      expect(await ran(open, "get_card", { card: "visa" })).toBe(true);
    }
  });
});

describe("requests from other sites", () => {
  test.each<[Record<string, string>, number]>([
    [{ origin: "https://evil.test" }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "same-site" }, 403],
    [{ "content-type": "text/plain; application/json" }, 415],
    [{ origin: "https://app.test" }, 200],
    [{ origin: "https://public.test", "sec-fetch-site": "same-origin" }, 200],
  ])("a change sent with %j gets %i", async (headers, status) => {
    const guard = travelGuard();
    expect((await clientOf(guard).send("POST grants", grantVisa, headers)).status).toBe(status);
    expect(await guard.grants("ann")).toHaveLength(status === 200 ? 1 : 0);
  });
});

describe("the page", () => {
  const open = (url: string, authenticate: () => Response | typeof MARIA | null = () => MARIA) =>
    createDashboard(travelGuard(), { authenticate })(new Request(url, { headers: { accept: "text/html" } }));

  test.each(["/", "/a/b", "/a/b/", "/api/permissions", "/api/grants"])("is served at %s", async (path) => {
    expect(await (await open(`https://app.test${path}`)).text()).toMatch(/^<!doctype html>/);
  });

  test("may run its own script and nothing else, and cannot be framed", async () => {
    const response = await open("https://app.test/");
    const [, script = ""] = /<script type="module">(.*?)<\/script>/s.exec(await response.text()) ?? [];
    const policy = response.headers.get("content-security-policy");
    expect(policy).toContain(`script-src 'sha256-${createHash("sha256").update(script).digest("base64")}';`);
    expect(policy).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).not.toContain("unsafe");
  });

  test("gives way to the response that authentication returns", async () => {
    const response = await open("https://app.test/", () => Response.redirect("https://app.test/sign-in"));
    expect(response.headers.get("location")).toBe("https://app.test/sign-in");
    expect((await open("https://app.test/", () => null)).status).toBe(401);
  });
});

describe("mistakes", () => {
  test.each<[object, string]>([
    [{ permissions: [VISA, "read Wallet:Nope(1)"] }, "400 In"],
    [{ permissions: ["read wallet:card(visa)"] }, "400 read wallet:card(visa) now reads as"],
    [{ uses: null }, "400"],
    [{ use: 1 }, "400"],
    [{ expiresIn: "soon" }, "Expected a duration"],
    [{ permissions: ["x".repeat(2_000_000)] }, "413"],
  ])("a faulty grant stores nothing (%#)", async (fault, message) => {
    const guard = travelGuard();
    await expect(clientOf(guard).call("POST grants", { ...grantVisa, ...fault })).rejects.toThrow(message);
    expect(await guard.grants("ann")).toEqual([]);
  });

  test("a store's error goes to the log, and the viewer learns only that it is down", async () => {
    const log = quietLog();
    const store = Object.assign(memoryStore(), {
      rows: () => Promise.reject(new StoreError("db.test refused")),
    });
    const failure = clientOf(travelGuard({ store })).call("GET requests", {});
    await expect(failure).rejects.toThrow(/^503 The store cannot be reached\.$/);
    expect(String(log.mock.calls)).toContain("db.test");
  });

  test("typed permissions are read kindly, and each bad line is named", async () => {
    const text = "\ufeff READ wallet:card(visa) \r\n\r\nread Wallet:Card(visa)\r\nfly Wallet:Card(x)";
    const needs = [VISA, "read Wallet:Card(debit)"];
    expect(await clientOf(travelGuard()).call("POST check", { text, needs })).toMatchObject({
      permissions: [{ text: VISA, english: 'read card "visa" in Wallet' }],
      errors: [expect.stringContaining('Unknown Wallet action "fly"')],
      uncovered: [{ text: needs[1] }],
    });
  });
});
