import { visible } from "@ac4a/core/visible";
import { useEffect, useState } from "preact/hooks";
import type { AnswerInput, Ending, RequestView } from "../../src/wire.ts";
import { useAction, useQuery } from "../api.ts";
import { call } from "../call.ts";
import { announce, Failure, Notice } from "../parts/states.tsx";
import { useMoved } from "../parts/steady.ts";
import { Code, duration, mayDo, Text } from "../parts/text.tsx";
import { linkTo, type Place } from "../place.ts";
import { Details, isLong } from "./request-details.tsx";
import { Edit, RefuseWithReason } from "./request-dialogs.tsx";

type Word = "once" | "thread" | "always" | "deny";

const ENDINGS: Record<string, readonly [tone: string, words: string]> = {
  once: ["good", "Allowed once"],
  thread: ["good", "Allowed for this thread"],
  always: ["good", "Allowed from now on"],
  edit: ["good", "Answered with an edited grant"],
  deny: ["bad", "Refused"],
  covered: ["good", "Covered by a later grant or mode"],
  withdrawn: ["", "Withdrawn, with no answer"],
  expired: ["", "Expired, with no answer"],
};

function inWords({ word, by, reason }: Ending): string {
  const who = by ? `${word === "covered" ? ", from" : " by"} ${by}` : "";
  return `${ENDINGS[word]?.[1] ?? "No longer waiting"}${who}${reason ? `: ${reason}` : "."}`;
}

function confirmation(word: Word, { principal, tool, missing, offer }: RequestView): string {
  const granted = word === "deny" ? [] : word === "once" ? missing : offer;
  return `${ENDINGS[word]?.[1]}: ${granted.length ? mayDo(principal, granted) : `${principal}'s call of ${tool}`}.`;
}

interface Props {
  readonly request: RequestView;
  readonly now: number;
  /** One that has left the list has most likely ended. */
  readonly isListed: boolean;
  /** It came after the view was opened. */
  readonly arrives: boolean;
}

export function RequestCard({ request, now, isListed, arrives }: Props) {
  const { principal, thread, id, tool, offer, lacking, obstacles, isManaged } = request;
  const { busy, error, run, cancel } = useAction();
  const [answered, setAnswered] = useState(false);
  const [dialog, setDialog] = useState<"edit" | "reason">();
  const [folded, setFolded] = useState(() => isLong(request));
  const { element, moved, hasMoved } = useMoved<HTMLElement>(arrives);
  const isOver = answered || !isListed;
  const barred = busy || isOver || folded || lacking.length > 0;
  const hindrances = new Set(
    offer.length ? Object.values(obstacles) : obstacles.once ? [obstacles.once] : [],
  );
  /** The principal's own pages are closed to someone who manages only its group. */
  const link = (place: Place) => (isManaged ? linkTo(place) : undefined);
  const outcome = isOver && <Outcome request={request} />;

  async function send(answer: AnswerInput, signal: AbortSignal): Promise<void> {
    await call("POST answer", { principal, id, answer }, signal);
    setAnswered(true);
  }

  /** The keyboard's focus moves with a card, but a pointer stays behind. */
  const button = (label: string, disabled: boolean, act: () => void, kind?: string) => (
    <button
      type="button"
      class={kind}
      disabled={disabled}
      aria-disabled={moved || undefined}
      onClick={(event) => (event.detail && hasMoved()) || act()}
    >
      {label}
    </button>
  );
  const answerWith = (word: Word) => () =>
    void run(async (signal) => {
      await send(word, signal);
      announce(confirmation(word, request));
    });

  const forDialog = { request, outcome, send, onClose: () => setDialog(undefined) };

  return (
    <article
      class={isOver ? "card request ended" : "card request"}
      aria-label={visible(`${tool} for ${principal}`)}
    >
      <header>
        <h2>
          <a href={link({ view: "grants", principal })}>
            <Text>{principal}</Text>
          </a>
          's agent wants to call <Code>{tool}</Code>
        </h2>
        <p class="meta">
          <a href={link({ view: "audit", principal, thread })}>
            Thread <Text>{thread}</Text>
          </a>
          {Object.entries(request.groups ?? {}).map(([kind, group]) => (
            <span key={kind}>
              <Text>{`In ${kind} ${group}`}</Text>
            </span>
          ))}
          {request.delegate && (
            <span>
              Sub-agent <Text>{request.delegate}</Text>
            </span>
          )}
          <span>Asked {duration(now - request.createdAt)} ago</span>
          <span class="while-waiting">Expires in {duration(request.expiresAt - now)}</span>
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
      {request.byAnother && (
        <p class="meta">
          <Text>{`Someone other than ${principal} has to approve this.`}</Text>
        </p>
      )}
      {[...hindrances].map((words) => (
        <Notice key={words} tone="warn">
          <Text>{words}</Text>
        </Notice>
      ))}
      <footer ref={element}>
        <div class="answers while-waiting">
          {button("Allow once", barred || !!obstacles.once, answerWith("once"), "primary")}
          {offer.length > 0 && (
            <>
              {button("This thread", barred || !!obstacles.thread, answerWith("thread"))}
              {button("Always", barred || !!obstacles.always, answerWith("always"))}
              {button("Edit…", barred || !!obstacles.edit, () => setDialog("edit"))}
            </>
          )}
          {button("Say why not…", busy || isOver, () => setDialog("reason"), "refuse")}
          {button("Refuse", busy || isOver, answerWith("deny"), "refuse")}
        </div>
        {outcome}
        {busy && !isOver && (
          <div class="outcome sending">
            Sending your answer…
            <button type="button" onClick={cancel}>
              Stop waiting
            </button>
          </div>
        )}
      </footer>
      <Failure error={isOver ? error && "Your answer had no effect, unless it is the one above." : error} />
      {dialog === "edit" && <Edit {...forDialog} />}
      {dialog === "reason" && <RefuseWithReason {...forDialog} />}
    </article>
  );
}

/** How the request ended, and by whom. */
function Outcome({ request: { principal, id } }: { request: RequestView }) {
  const [waits, setWaits] = useState(false);
  const { data } = useQuery("GET ending", { principal, id }, waits ? 3_000 : undefined);
  useEffect(() => setWaits(data?.word === "waiting"), [data?.word]);
  const words =
    data?.word === "waiting" ? "It still waits, and returns as others are answered." : data && inWords(data);
  return (
    <p class={`outcome ${ENDINGS[data?.word ?? ""]?.[0] ?? ""}`} role="status">
      <Text>{words ?? "No longer waiting."}</Text>
    </p>
  );
}
