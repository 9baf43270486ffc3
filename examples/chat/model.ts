import { type ModelReply, type ModelRequest, type Step, scriptedModel, toolCall } from "@ac4a/testing";
import { createOpenAI } from "@ai-sdk/openai";

const MONTHS = [
  { name: "June", start: "2026-06", days: 30 },
  { name: "July", start: "2026-07", days: 31 },
  { name: "August", start: "2026-08", days: 31 },
  { name: "September", start: "2026-09", days: 30 },
];

/** Looks up the months that the user names, all at once. */
function reply({ messages, results }: ModelRequest): ModelReply {
  const said = messages.filter(({ role }) => role === "user");
  const months = MONTHS.filter(({ name }) => said.at(-1)?.text.toLowerCase().includes(name.toLowerCase()));
  if (!months.length) return "I am a scripted model. Ask me what is on in a month from June to September.";
  const steps = months.map((month) => lookUp(month, said.length, results));
  const calls = steps.filter((step) => typeof step !== "string");
  return calls.length ? calls : steps.join(" ");
}

/** The next call for a month, or what to say of it. Refused without a reason, it settles for the first week. */
function lookUp(
  { name, start, days }: (typeof MONTHS)[number],
  turn: number,
  results: ModelRequest["results"],
) {
  const tries = [
    { period: name, to: `${start}-${days}` },
    { period: `the first week of ${name}`, to: `${start}-07` },
  ];
  for (const { period, to } of tries) {
    const id = `call-${turn}-${to}`;
    const result = results.find((each) => each.id === id);
    if (!result) return toolCall("list_events", { from: `${start}-01`, to }, id);
    const reason = result.text.split("Their reason: ")[1];
    if (reason) return `I will leave ${name} alone, as I was told: ${reason}`;
    if (!result.text.startsWith("[")) continue;
    const events: { title: string; date: string }[] = JSON.parse(result.text);
    return `In ${period}: ${events.map(({ title, date }) => `${title} on ${date}`).join(", ") || "nothing"}.`;
  }
  return `I may not read your calendar for ${name}.`;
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
