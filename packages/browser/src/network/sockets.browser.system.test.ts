import { expect, test } from "vitest";
import { eventually } from "../test/agent.ts";
import { serve, stage } from "../test/site.ts";

// The socket is a worker's, which no hook in a page could see.
const LIVE = {
  "/": `<script>const heard = [], worker = new Worker("/worker.js"); worker.onmessage = ({ data }) => heard.push(data)</script>`,
  "/worker.js": `const socket = new WebSocket(location.origin.replace("http", "ws") + "/live?room=1", ["chat"]);
    socket.onmessage = ({ data }) => postMessage(data);
    socket.onopen = () => postMessage("open " + socket.protocol);
    socket.onclose = () => postMessage("closed");
    onmessage = ({ data }) => socket.send(data);`,
};

test.each([false, true])("a socket's messages are checked both ways (TLS: %s)", async (secure) => {
  const { agent, origin, guard, peers, messages, requests } = await stage({
    secure,
    files: LIVE,
    routes: { "GET ws://HERE/*": { needs: [], each: "read Docs:Doc($id)", send: "write Docs:Doc($id)" } },
    guard: { grants: ["read Docs:Doc(a)", "write Docs:Doc(a)"] },
  });
  const hears = (...all: string[]) =>
    eventually(async () => expect(await agent.page.evaluate("heard")).toEqual(all));
  const say = (text: string) => agent.page.evaluate(`worker.postMessage(${JSON.stringify(text)})`);
  const [a, b] = ['{"id":"a"}', '{"id":"b"}'];
  const others = [b, "not JSON", '{"id":"b","id":"a"}'];
  await agent.open(origin);
  await hears("open chat");
  expect(requests).toContain("WS /live?room=1");
  for (const text of [...others, "7", `[${a},${b}]`, a]) peers[0]?.send(text);
  await hears("open chat", `[${a}]`, a);
  for (const text of [...others, a]) await say(text);
  await eventually(() => expect(messages).toEqual([a]));
  expect(await agent.call("snapshot")).toMatch(/Missing: write Docs:Doc\(b\).*messages were withheld/s);

  await guard.grant("ann", "read Docs:Doc(b)");
  await guard.grant("ann", "write Docs:Doc(b)");
  await say(b);
  await eventually(() => expect(messages).toEqual([a, b]));
  peers[0]?.send(b);
  peers[0]?.close();
  await hears("open chat", `[${a}]`, a, b, "closed");
});

test("a server whose certificate is not valid is sent nothing", async () => {
  const other = await serve({}, { secure: true });
  const url = other.origin.replace("http", "ws");
  const { agent, origin } = await stage({
    files: {
      "/": `<script>new WebSocket("${url}").onclose = () => document.body.append("Closed")</script><p>`,
    },
    routes: { [`GET ${url}/*`]: { needs: [], each: [] } },
  });
  await agent.open(origin);
  await agent.sees("Closed");
  // The connection shows that the browser has trusted the guard, which then did not trust the server.
  expect([other.sockets.size > 0, other.requests]).toEqual([true, []]);
});

test.each([{}, { each: [] }])(
  "a socket whose grant is gone is closed, and carries nothing more (%j)",
  async (rest) => {
    const { agent, origin, guard, peers } = await stage({
      files: LIVE,
      routes: { "GET ws://HERE/*": { needs: "read Docs:Doc(live)", ...rest } },
    });
    const hears = (...all: string[]) =>
      eventually(async () => expect(await agent.page.evaluate("heard")).toEqual(all));
    const grant = await guard.grant("ann", "read Docs:Doc(live)");
    await agent.open(origin);
    await hears("open chat");
    await guard.revoke("ann", grant.id);
    peers[0]?.send("secret");
    await hears("open chat", "closed");

    await guard.grant("ann", "read Docs:Doc(live)", { uses: 1 });
    await agent.open(origin);
    await hears("open chat");
    peers[1]?.send("paid for");
    await hears("open chat", "paid for");
  },
);
