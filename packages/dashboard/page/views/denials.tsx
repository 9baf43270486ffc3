import { useState } from "preact/hooks";
import type { DenialView } from "../../src/wire.ts";
import { useQuery } from "../api.ts";
import { call } from "../call.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Empty, Failure, Heading } from "../parts/states.tsx";
import { listed, Text } from "../parts/text.tsx";
import { linkTo } from "../place.ts";

export function Denials({ principal }: { principal: string }) {
  const { data, error } = useQuery("GET denials", { principal }, 3_000);
  const [chosen, setChosen] = useState<DenialView>();

  async function lift({ id, thread }: DenialView, signal: AbortSignal): Promise<string> {
    await call("POST lift", { principal, id }, signal);
    return `Lifted: ${principal}'s agent may ask again in thread ${thread}.`;
  }

  return (
    <>
      <Heading
        title="Refusals"
        about={
          <>
            What operators have said no to. <Text>{principal}</Text>'s agent cannot ask for it again in that
            thread.
          </>
        }
      />
      <Failure error={error} data={data} />
      {data?.length === 0 && (
        <Empty icon="refusals" title="No refusal holds">
          When an operator refuses a request, it is listed here until it is lifted.
        </Empty>
      )}
      {!!data?.length && (
        <ul class="card rows">
          {data.map((denial) => (
            <li key={denial.id}>
              <What denial={denial} />
              <a class="meta" href={linkTo({ view: "audit", principal, thread: denial.thread })}>
                <Text>{`Thread ${denial.thread}`}</Text>
              </a>
              <button type="button" onClick={() => setChosen(denial)}>
                Lift…
              </button>
            </li>
          ))}
        </ul>
      )}
      {chosen && (
        <Dialog
          title="Lift this refusal?"
          verb="Lift"
          action={(signal) => lift(chosen, signal)}
          onClose={() => setChosen(undefined)}
        >
          <What denial={chosen} />
          <p>Nothing is granted. The next such call is put to a person again.</p>
        </Dialog>
      )}
    </>
  );
}

function What({ denial: { tool, missing, rules, reason, by } }: { denial: DenialView }) {
  const what = missing.length
    ? `May not ${listed(missing.map(({ english }) => english))}`
    : `A call of ${tool ?? "a tool"}${rules.length ? `, about which ${listed(rules)} asked` : ""}`;
  return (
    <div class="what">
      <span>
        <Text>{what}</Text>
      </span>
      <small>
        <Text>{`Refused${by ? ` by ${by}` : ""}${reason ? `: ${reason}` : ""}`}</Text>
      </small>
    </div>
  );
}
