import { visible } from "@ac4a/core/visible";
import { useEffect, useState } from "preact/hooks";
import type { MeterView, OfHolder, Reading, RuleView } from "../../src/wire.ts";
import { useQuery } from "../api.ts";
import { zone } from "../call.ts";
import { Picker } from "../parts/picker.tsx";
import { Empty, Failure, Heading, Notice } from "../parts/states.tsx";
import { Code, count, Text } from "../parts/text.tsx";
import { adjust, goTo } from "../place.ts";
import { Automaton } from "./automaton.tsx";
import { Reset } from "./reset.tsx";

const EFFECTS = {
  forbid: { tone: "bad", fired: "is refused" },
  ask: { tone: "warn", fired: "needs approval" },
  alert: { tone: "accent", fired: "raises an alert" },
};

const ARMED = { yes: "bad", partly: "warn", no: "good" };

export function Rules({ holder, thread }: { holder: OfHolder; thread?: string }) {
  const { principal, kind } = holder;
  const { data, error, current } = useQuery("GET rules", { ...holder, thread, zone }, 2_000);
  // The last active thread is only where to start. It must not change while someone reads.
  useEffect(() => {
    if (current && !thread && data?.thread) adjust({ principal, thread: data.thread });
  }, [current, principal, thread, data?.thread]);
  return (
    <>
      <Heading title="Rules" about="What may follow what, and where each rule stands now.">
        {!kind && !!data?.rules.length && (
          <Picker
            label="Thread"
            value={data.thread}
            choices={data.threads}
            open
            onPick={(picked) => goTo({ view: "rules", principal, thread: picked })}
          />
        )}
      </Heading>
      <Failure error={error} data={data} />
      {data?.rules.length === 0 && (
        <Empty icon="rules" title="No rules">
          {kind
            ? `The policy has no rule per ${kind}.`
            : "Give the guard a policy to set budgets, or to stop what follows a sensitive read."}
        </Empty>
      )}
      {data?.isKnown === false && (
        <Notice tone="bad">
          The journal of <Text>{principal}</Text> has no thread <Code>{data.thread ?? ""}</Code>. Check its
          id. The rules below stand as they would for its next call.
        </Notice>
      )}
      {data?.rules.map((rule) => (
        <Rule key={rule.name} rule={rule} holder={holder} />
      ))}
    </>
  );
}

function Rule({ rule, holder }: { rule: RuleView; holder: OfHolder }) {
  const { name, description, effect, picture, meters } = rule;
  const [resetting, setResetting] = useState(false);

  return (
    <article class="card rule" aria-label={name}>
      <header>
        <h2>
          <Text>{description ?? name}</Text>
        </h2>
        <span class={`tag ${EFFECTS[effect].tone}`}>{effect}</span>
        <span class="tag">per {rule.scope}</span>
        {rule.canReset && (
          <button type="button" class="quiet" onClick={() => setResetting(true)}>
            Reset…
          </button>
        )}
      </header>
      <p>
        <Text>{rule.english}</Text>
      </p>
      <ul class={`standing ${ARMED[rule.standing.armed]}`}>
        {rule.standing.sentences.map((sentence) => (
          <li key={sentence}>
            <Text>{sentence}</Text>
          </li>
        ))}
      </ul>
      {rule.doubt && (
        <Notice tone="bad">It fires while it is in doubt: {rule.doubt}. A reset ends that.</Notice>
      )}
      {rule.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          <Text>{warning}</Text>
        </Notice>
      ))}
      {meters.map((meter) => (
        <Budget key={meter.label} meter={meter} />
      ))}
      {typeof picture !== "string" && (
        <Automaton picture={picture} state={rule.state} fired={EFFECTS[effect].fired} />
      )}
      <details>
        <summary>Source</summary>
        <pre>{rule.source.split("\n").map(visible).join("\n")}</pre>
        {typeof picture === "string" && (
          <small>
            Not drawn. <Text>{picture}</Text>
          </small>
        )}
      </details>
      {resetting && <Reset holder={holder} rule={name} onClose={() => setResetting(false)} />}
    </article>
  );
}

function Budget({ meter }: { meter: MeterView }) {
  const { label, limit, varies, perValue } = meter;
  if (!perValue) return <Meter reading={meter} limit={limit} varies={varies} />;
  return (
    <>
      <div class="meter">
        <Code>{label}</Code>
        <span>A limit of {limit} for each value</span>
      </div>
      {perValue.listed.map((reading, at) => (
        <Meter key={`${at} ${reading.label}`} reading={reading} limit={limit} varies={varies} />
      ))}
      {perValue.others > 0 && <small>And {count(perValue.others, "value")} with no more than these.</small>}
    </>
  );
}

function Meter({
  reading: { label, total, inDoubt, danger, words },
  limit,
  varies,
}: {
  reading: Reading;
  limit: string;
  varies: boolean;
}) {
  const tone = inDoubt || danger >= 1 ? "bad" : danger >= 0.75 ? "warn" : "accent";
  return (
    <div class="meter">
      <Code>{label}</Code>
      <span>
        <strong>{total}</strong> of {limit}
        {inDoubt ? ", and an unknown amount" : `, ${words}`}
      </span>
      {!varies && (
        <meter aria-label={visible(label)} class={tone} value={Number(total)} max={Number(limit)} />
      )}
    </div>
  );
}
