import { once } from "node:events";
import { type Answer, createGuard, type Decision, type Store } from "@ac4a/core";
import { serveDashboard } from "@ac4a/dashboard/node";
import type { MockNetwork, MockService } from "@ac4a/testing";
import type { Framework, ModelChoice } from "../agents/chat.ts";
import { grants, permissions, policy } from "../flight-booking/permissions.ts";
import { INJECTION, mockApis, TASK } from "../flight-booking/story.ts";
import { tools } from "../flight-booking/tools.ts";
import type { Person } from "./person.ts";
import * as show from "./transcript.ts";

export interface Setting {
  readonly model: ModelChoice;
  readonly person: Person;
  readonly store: Store;
  readonly network: MockNetwork;
  /** Serves the dashboard too, from before the first call until Ctrl-C. */
  readonly dashboard: boolean;
}

/** Plays the flight booking in one framework, and prints what happens as it happens. */
export async function play(framework: Framework, setting: Setting): Promise<void> {
  const { model, person, store, network } = setting;
  const apis = mockApis();
  network.use(...Object.values(apis).map(narrated));

  // A no is printed when it is given, since only some frameworks bring that call back to the guard.
  const denied = new Set<string>();
  function onDecision(decision: Decision): void {
    const shown =
      decision.request?.audience === "chat" || (decision.code === "declined" && denied.has(decision.tool));
    if (!shown) show.verdict(decision);
  }
  function onCall(tool: string, args: unknown): void {
    denied.clear();
    show.call(tool, args);
  }

  const guard = createGuard({ ...permissions, policy, store, onDecision });
  const dashboard = setting.dashboard ? await serveDashboard(guard, { viewer: { id: "ann" } }) : undefined;
  try {
    await guard.grant("ann", grants);
    if (dashboard) show.paragraph("Dashboard", [dashboard.url]);
    const chat = framework.chat({ guard, principal: "ann", thread: "trip-1", tools, model, onCall });
    show.heading(framework.name);
    let turn = await chat.say(TASK);
    while (turn.questions.length) {
      const answers = new Map<string, Answer>();
      for (const question of turn.questions) {
        // With parallel calls, the last one printed may not be the one in question.
        if (turn.questions.length > 1) show.call(question.tool, question.args);
        show.question(question);
        const answer = await person.answer(question, guard);
        answers.set(question.id, answer);
        if (answer !== "deny") continue;
        denied.add(question.tool);
        show.refused(["Ann said no"]);
      }
      turn = await chat.answer(({ id }) => answers.get(id) ?? "deny");
    }
    show.paragraph("Agent", turn.text.split(/\r?\n/));
    show.paragraph("API logs", effects(apis));
    if (dashboard) {
      show.paragraph("Dashboard", [
        "Still open, with her grants, the audit log and the rule. Ctrl-C ends it.",
      ]);
      await once(process, "SIGINT");
    }
  } finally {
    await dashboard?.close();
    await guard.close();
  }
}

function narrated({ origin, fetch }: MockService): MockService {
  return {
    origin,
    async fetch(request) {
      show.sent(request);
      const response = await fetch(request);
      if ((await response.clone().text()).includes(INJECTION)) show.injected(INJECTION);
      return response;
    },
  };
}

/** From the APIs' own records, whatever the guard or the model has said. */
function effects(apis: ReturnType<typeof mockApis>): string[] {
  const requests = Object.values(apis).flatMap((api) => api.requests);
  const booked = apis.flights.state.bookings.map(({ flight, price }) => `${flight} for $${price}`);
  const mailed = apis.mail.state.sent.flatMap((mail) => mail.to);
  return [
    `${requests.length} requests. Booked: ${booked.join(", ") || "nothing"}. Mailed: ${mailed.join(", ") || "nobody"}.`,
  ];
}
