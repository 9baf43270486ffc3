import { visible } from "@ac4a/core/visible";
import { useState } from "preact/hooks";
import type { AnswerInput, Api, RequestView } from "../../src/wire.ts";
import { call, type Query, useAction } from "../api.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Preview, SpecInput, useDraft, useLimits } from "../parts/draft.tsx";
import { announce, Empty, Failure, Heading, Notice } from "../parts/states.tsx";
import { Code, count, duration, Phrases, Text } from "../parts/text.tsx";
import { linkTo } from "../place.ts";

const CONFIRMATIONS = {
  once: "Allowed once.",
  thread: "Allowed for this thread.",
  always: "Allowed from now on.",
  deny: "Refused.",
};

/** Characters. More would bury the other cards, and an agent could make the page too slow to use. */
const LONGEST_CARD = 8_000;

function isLong({ args, summary, missing, offer }: RequestView): boolean {
  const text = visible(JSON.stringify([args, summary, missing, offer]));
  // A line end takes up as much room as a line.
  return text.length + 60 * text.split("\\n").length > LONGEST_CARD;
}

export function Requests({ query: { data, error } }: { query: Query<Api["GET requests"][1]> }) {
  return (
    <>
      <Heading
        title="Requests"
        about="Calls that were stopped and wait for an answer, from every principal that you manage."
      />
      <Failure error={error} data={data} />
      {data?.total === 0 && (
        <Empty icon="requests" title="Nothing is waiting">
          When an agent needs more than it holds, its request appears here.
        </Empty>
      )}
      {data?.requests.map((request) => (
        <Request key={request.id} request={request} now={data.now} />
      ))}
      {data && data.total > data.requests.length && (
        <p class="aside">
          {count(data.total - data.requests.length, "more request")} will follow as these are answered.
        </p>
      )}
    </>
  );
}

function Request({ request, now }: { request: RequestView; now: number }) {
  const { principal, thread, id, tool, offer, lacking } = request;
  const { busy, error, run } = useAction();
  const [answered, setAnswered] = useState(false);
  const [editing, setEditing] = useState(false);
  const [folded, setFolded] = useState(() => isLong(request));
  const send = (answer: AnswerInput) => call("POST answer", { principal, id, answer });
  const barred = busy || answered || folded || lacking.length > 0;

  // The next request slides under the pointer, where the second half of a double click must not answer it.
  const answerWith = (word: keyof typeof CONFIRMATIONS) => (event: MouseEvent) =>
    void (
      event.detail < 2 &&
      run(async () => {
        await send(word).catch((error: Error) => {
          // If someone else has answered, this card is about to go and cannot say so itself.
          announce(error.message);
          throw error;
        });
        setAnswered(true);
        announce(CONFIRMATIONS[word]);
      })
    );

  return (
    <article class="card request" aria-label={visible(`${tool} for ${principal}`)}>
      <header>
        <h2>
          <a href={linkTo({ view: "grants", principal })}>
            <Text>{principal}</Text>
          </a>
          's agent wants to call <Code>{tool}</Code>
        </h2>
        <p class="meta">
          <a href={linkTo({ view: "audit", principal, thread })}>
            Thread <Text>{thread}</Text>
          </a>
          {request.delegate && (
            <span>
              Sub-agent <Text>{request.delegate}</Text>
            </span>
          )}
          <span>Asked {duration(now - request.createdAt)} ago</span>
          <span>Expires in {duration(request.expiresAt - now)}</span>
          {request.audience === "chat" && <span>Also asked in the chat</span>}
        </p>
      </header>
      {folded ? (
        <div class="toolbar">
          <p>This request is very long. It can be allowed once it is shown.</p>
          <button type="button" onClick={() => setFolded(false)}>
            Show it
          </button>
        </div>
      ) : (
        <Details request={request} />
      )}
      {lacking.length > 0 && (
        <Notice tone="warn">
          Approving this takes the role <Text>{lacking.join(" and ")}</Text>. You can only refuse it.
        </Notice>
      )}
      <Failure error={error} />
      <footer>
        <button type="button" class="primary" disabled={barred} onClick={answerWith("once")}>
          Allow once
        </button>
        {offer.length > 0 && (
          <>
            <button type="button" disabled={barred} onClick={answerWith("thread")}>
              This thread
            </button>
            <button type="button" disabled={barred} onClick={answerWith("always")}>
              Always
            </button>
            <button type="button" disabled={barred} onClick={() => setEditing(true)}>
              Edit…
            </button>
          </>
        )}
        <button type="button" class="refuse" disabled={busy || answered} onClick={answerWith("deny")}>
          Refuse
        </button>
      </footer>
      {editing && <Edit request={request} send={send} onClose={() => setEditing(false)} />}
    </article>
  );
}

function Details({ request }: { request: RequestView }) {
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

interface EditProps {
  readonly request: RequestView;
  readonly send: (answer: AnswerInput) => Promise<void>;
  readonly onClose: () => void;
}

function Edit({ request, send, onClose }: EditProps) {
  const [text, setText] = useState(request.offer.map((each) => each.text).join("\n"));
  const [thread, setThread] = useState(false);
  const draft = useDraft(
    text,
    request.missing.map((each) => each.text),
  );
  const limits = useLimits();
  const { texts, checked } = draft;

  async function grant(permissions: string[]): Promise<string> {
    await send({ grant: permissions, thread, ...limits.read() });
    return `Granted ${count(permissions.length, "permission")}.`;
  }

  return (
    <Dialog
      title="Edit what is granted"
      verb="Grant"
      action={texts && (() => grant(texts))}
      onClose={onClose}
    >
      <SpecInput text={text} onChange={setText} />
      <Preview draft={draft} />
      {texts && !!checked?.uncovered.length && (
        <Notice tone="warn">
          This is less than the call needs, so the agent must make a smaller one. It still may not{" "}
          <Text>{checked.uncovered.map(({ english }) => english).join(", nor ")}</Text>.
        </Notice>
      )}
      <div class="fields">{limits.fields}</div>
      <label class="inline">
        <input type="checkbox" checked={thread} onChange={() => setThread(!thread)} />
        Only in this thread
      </label>
    </Dialog>
  );
}
