// How long an agent's ten steps take in Gitea and in MailDev, through Playwright MCP as it comes and through the guard.
// It needs Chromium on PATH, and micromamba to fetch Gitea.
import { guardBrowser, type LaunchOptions, mcpTransport, type Site } from "@ac4a/browser";
import { createGuard, memoryStore } from "@ac4a/core";
import { Forge, giteaSite } from "../examples/browser/real-apps/gitea.ts";
import { startGitea } from "../examples/browser/real-apps/gitea-server.ts";
import { Inbox, mailDevSite } from "../examples/browser/real-apps/maildev.ts";
import { startMailDev } from "../examples/browser/real-apps/maildev-server.ts";
import { GRANTS, tidy, triage } from "../examples/browser/real-apps/tasks.ts";
import { type Agent, connect, plainAgent } from "../packages/browser/src/test/mcp-agent.ts";
import { formatRatio, formatTime, median, printTable, printTargets } from "./measure.ts";

const ROUNDS = 3;

async function compare(
  site: Site,
  options: LaunchOptions,
  task: (agent: Agent, name: string) => Promise<void>,
) {
  const guard = createGuard({
    apps: [Forge, Inbox],
    store: memoryStore(),
    tools: {},
    grants: Object.values(GRANTS).flat(),
  });
  await using browser = await guardBrowser(guard.thread("ann", "bench"), { sites: [site], ...options });
  const unguarded = [await plainAgent(options), await plainAgent(options, 100)];
  const agents = [...unguarded, await connect(browser.context, await mcpTransport(browser))];
  const times = agents.map((): number[] => []);
  // The first round warms up. The order rotates, so that a busy machine slows all alike.
  for (let round = 0; round <= ROUNDS; round++) {
    for (let turn = 0; turn < agents.length; turn++) {
      const at = (round + turn) % agents.length;
      const agent = agents[at] as Agent;
      const start = performance.now();
      await task(agent, `Task ${round}${turn}`);
      if (round) times[at]?.push((performance.now() - start) * 1e6);
      await agent.page.goto("about:blank");
    }
  }
  for (const agent of unguarded) await agent.close();
  const [plain = 0, hasty = 0, guarded = 0] = times.map(median);
  return { name: site.name, plain, hasty, guarded };
}

await using gitea = await startGitea();
await using mailDev = await startMailDev();
const results = [
  await compare(giteaSite(gitea.origin, "ann"), { storageState: gitea.storageState }, (agent, name) =>
    triage(agent, gitea, name),
  ),
  await compare(mailDevSite(mailDev.origin), {}, (agent, name) => tidy(agent, mailDev, name)),
];

printTable(
  "Ten steps",
  results.map(({ name, plain, hasty, guarded }) => ({
    App: name,
    Guarded: formatTime(guarded),
    Unguarded: `${formatTime(plain)} (${formatRatio(guarded / plain)})`,
    "Unguarded, settling for 100 ms": `${formatTime(hasty)} (${formatRatio(guarded / hasty)})`,
  })),
);
printTargets(
  results.map(({ name, plain, guarded }) => ({
    what: `${name}, against unguarded`,
    value: guarded / plain,
    atMost: 1.25,
  })),
);
