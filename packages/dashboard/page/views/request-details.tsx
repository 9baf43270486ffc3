import { visible } from "@ac4a/core/visible";
import type { RequestView } from "../../src/wire.ts";
import { Code, Phrases, Text } from "../parts/text.tsx";

/** Characters. More would bury the other cards, and an agent could make the page too slow to use. */
const LONGEST_CARD = 8_000;

export function isLong({ args, summary, missing, offer }: RequestView): boolean {
  const text = visible(JSON.stringify([args, summary, missing, offer]));
  // A line end takes up as much room as a line.
  return text.length + 60 * text.split("\\n").length > LONGEST_CARD;
}

export function Details({ request }: { request: RequestView }) {
  const { missing, offer, rules } = request;
  return (
    <div class="columns">
      <div class="stack">
        {missing.length > 0 && (
          <section>
            <h3>If you allow it, the agent</h3>
            <Phrases of={missing} />
          </section>
        )}
        {String(offer.map(({ text }) => text)) !== String(missing.map(({ text }) => text)) && (
          <section>
            <h3>With This thread or Always, it</h3>
            <Phrases of={offer} />
          </section>
        )}
        {rules.map(({ name, description, english }) => (
          <section key={name}>
            <h3>
              The rule <Code>{name}</Code> asks
            </h3>
            {description && (
              <p class="lead">
                <Text>{description}</Text>
              </p>
            )}
            <p class={description && "meta"}>
              <Text>{english}</Text>
            </p>
          </section>
        ))}
      </div>
      <section>
        <h3>The call</h3>
        {request.summary && (
          <p class="summary">
            <Text>{request.summary}</Text>
          </p>
        )}
        <Arguments args={request.args} />
      </section>
    </div>
  );
}

function Arguments({ args }: { args: unknown }) {
  const fields = args && typeof args === "object" ? Object.entries(args) : [["value", args] as const];
  if (args === undefined || !fields.length) return <p class="meta">No arguments.</p>;
  return (
    <dl class="arguments">
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>
            <Text>{name}</Text>
          </dt>
          <dd>
            <Text lines>{typeof value === "string" ? `"${value}"` : JSON.stringify(value)}</Text>
          </dd>
        </div>
      ))}
    </dl>
  );
}
