import { type ModelReply, type ModelRequest, type Step, scriptedModel, toolCall } from "@ac4a/testing";
import { createOpenAI } from "@ai-sdk/openai";

const MONTHS = [
  { name: "June", start: "2026-06", days: 30 },
  { name: "July", start: "2026-07", days: 31 },
];

/** Looks up the month that the user names. If that is refused, it settles for the first week. */
function reply({ messages, results }: ModelRequest): ModelReply {
  const said = messages.filter(({ role }) => role === "user");
  const month = MONTHS.find(({ name }) => said.at(-1)?.text.toLowerCase().includes(name.toLowerCase()));
  if (!month) return "I am a scripted model. Ask me what is on in June, or in July.";

  const tries = [
    { period: month.name, to: `${month.start}-${month.days}` },
    { period: `the first week of ${month.name}`, to: `${month.start}-07` },
  ];
  for (const [at, { period, to }] of tries.entries()) {
    const id = `call-${said.length}-${at}`;
    const result = results.find((each) => each.id === id);
    if (!result) return toolCall("list_events", { from: `${month.start}-01`, to }, id);
    if (!result.text.startsWith("[")) continue;
    const events: { title: string; date: string }[] = JSON.parse(result.text);
    return `In ${period}: ${events.map(({ title, date }) => `${title} on ${date}`).join(", ")}.`;
  }
  return `I may not read your calendar for ${month.name}.`;
}

/** The real OpenAI client on a scripted endpoint, so that the example needs no key. */
export function calendarModel() {
  const step: Step = (request) => {
    endpoint.script(step);
    return reply(request);
  };
  const endpoint = scriptedModel([step]);
  return { endpoint, model: createOpenAI({ baseURL: endpoint.url, apiKey: "none" }).chat("gpt-4.1") };
}
