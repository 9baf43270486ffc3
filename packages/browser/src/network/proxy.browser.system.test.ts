import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CDPSession, chromium } from "playwright-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventually, guardedAgent, unguardedAgent } from "../test/agent.ts";
import { docsGuard, serve, stage } from "../test/site.ts";

const CONNECT = `(url) => new Promise((done) => Object.assign(new WebSocket(url), { onopen: () => done("open"), onerror: () => done("refused") }))`;

test("WebRTC sends no packet, as it does with the guard off", async () => {
  const peer = createSocket("udp4");
  onTestFinished(() => void peer.close());
  await once(peer.bind(0, "127.0.0.1"), "listening");
  let packets = 0;
  peer.on("message", () => packets++);
  const html = `<script>
    const connection = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${peer.address().port}" }] });
    connection.onicegatheringstatechange = () => document.body.append(connection.iceGatheringState);
    connection.createDataChannel("x");
    connection.setLocalDescription();
  </script>Gathering: `;
  const { agent, origin } = await stage({ files: { "/": html } });
  await agent.open(origin);
  await agent.sees("complete");
  expect(packets).toBe(0);
  await (await unguardedAgent()).open(origin);
  await eventually(() => expect(packets).toBeGreaterThan(0));
});

test("requests and WebSockets over TLS are checked alike", async () => {
  const { origin, requests } = await serve({ "/": "Secure" }, { secure: true });
  const socket = origin.replace("http", "ws");
  const guard = docsGuard();
  const routes = { [`GET ${origin}/`]: "read Docs:Doc(a)", [`GET ${socket}/*`]: "write Docs:Doc(live)" };
  const site = { name: "Secure", routes, pages: { [origin]: {} } };
  const agent = await guardedAgent(guard.thread("ann", "chat-1"), [site], { ignoreHTTPSErrors: true });
  const connect = () => agent.page.evaluate(`(${CONNECT})("${socket}/live")`);
  expect(await agent.open(origin)).toContain("Missing: read Docs:Doc(a)");
  await guard.grant("ann", "read Docs:Doc(a)");
  expect(await agent.open(origin)).toContain("Secure");
  expect(await connect()).toBe("refused");
  expect(requests).toEqual(["GET /"]);
  await guard.grant("ann", "write Docs:Doc(live)");
  expect(await connect()).toBe("open");
});

test("a WebSocket needs its own route, from a page or a worker", async () => {
  const other = await serve();
  const { agent, origin, guard, requests } = await stage({
    files: { "/worker.js": `onmessage = ({ data }) => (${CONNECT})(data).then(postMessage)` },
    routes: { "GET ws://HERE/*": "write Docs:Doc(live)", [`GET ${other.origin}/*`]: [] },
  });
  await agent.open(other.origin);
  await agent.open(origin);
  const both = (server: string) => {
    const url = JSON.stringify(`${server.replace("http", "ws")}/live`);
    const inWorker = `new Promise((done) => Object.assign(new Worker("/worker.js"), { onmessage: ({ data }) => done(data) }).postMessage(${url}))`;
    return agent.page.evaluate(`Promise.all([(${CONNECT})(${url}), ${inWorker}])`);
  };
  expect(await both(origin)).toEqual(["refused", "refused"]);
  expect(await agent.call("snapshot")).toContain("Missing: write Docs:Doc(live)");
  expect(requests).not.toContain("WS /live");

  await guard.grant("ann", "write Docs:Doc(live)");
  expect(await both(origin)).toEqual(["open", "open"]);
  expect(await both(other.origin)).toEqual(["refused", "refused"]);
  expect(other.requests).toEqual(["GET /"]);
});

const POLLING = {
  "/": `<script>setInterval(() => fetch("/poll", { method: "POST" }).catch(() => {}), 20)</script>`,
};

test("losing the guard's connection closes the browser", async () => {
  let session: CDPSession | undefined;
  const start = chromium.launchPersistentContext.bind(chromium);
  using _ = vi.spyOn(chromium, "launchPersistentContext").mockImplementation(async (...given) => {
    const context = await start(...given);
    const browser = context.browser();
    if (browser) {
      session = await browser.newBrowserCDPSession();
      vi.spyOn(browser, "newBrowserCDPSession").mockResolvedValue(session);
    }
    return context;
  });
  const other = await serve();
  const polling = POLLING["/"].replace("/poll", `${other.origin}/poll`);
  const { agent, origin } = await stage({ files: { "/": polling } });
  await agent.page.goto(origin);
  await eventually(() => expect(agent.browser.takeNotices()).not.toEqual([]));

  const closed = agent.context.waitForEvent("close", { timeout: 60_000 });
  await session?.detach();
  await closed;
  expect(other.sockets.size).toBe(0);
  expect(await agent.call("snapshot")).toContain("closed");
});

test("the browser ends with the guard's process, and sends nothing meanwhile", async () => {
  const { origin, requests } = await serve(POLLING);
  const script = join(import.meta.dirname, "../test/browse.ts");
  // A process that is killed cannot remove its own profile.
  const TMPDIR = mkdtempSync(join(tmpdir(), "ac4a-killed-"));
  onTestFinished(() => rmSync(TMPDIR, { recursive: true, force: true, maxRetries: 20 }));
  const child = spawn(process.execPath, ["--conditions=@ac4a/source", script, origin], {
    env: { ...process.env, TMPDIR },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const [renderer] = await once(child.stdout, "data");
  const exists = () => process.kill(Number(String(renderer)), 0);
  expect(exists()).toBe(true);

  child.kill("SIGKILL");
  await eventually(() => expect(exists).toThrow("ESRCH"));
  expect(requests).toEqual(["GET /"]);
});
