import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { AnswerInput, RequestView } from "../../src/wire.ts";
import { Field } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { LimitFields, Preview, type Ready, SpecInput, useDraft } from "../parts/draft.tsx";
import { Notice } from "../parts/states.tsx";
import { mayDo, Text } from "../parts/text.tsx";

interface Props {
  readonly request: RequestView;
  /** Once the request has ended. The dialog then stays, with what was typed, and says so. */
  readonly outcome: ComponentChildren;
  readonly send: (answer: AnswerInput, signal: AbortSignal) => Promise<void>;
  readonly onClose: () => void;
}

export function Edit({ request, outcome, send, onClose }: Props) {
  const [thread, setThread] = useState(false);
  const draft = useDraft(
    request.offer.map((each) => each.text).join("\n"),
    request.missing.map((each) => each.text),
  );
  const { ready, checked } = draft;

  async function grant({ permissions, ...limits }: Ready, signal: AbortSignal): Promise<string> {
    await send({ grant: permissions.map(({ text }) => text), thread, ...limits }, signal);
    return `Granted: ${mayDo(request.principal, permissions)}.`;
  }

  return (
    <Dialog
      title={`Edit what ${request.principal} is granted`}
      verb="Grant"
      deliberate
      action={ready && !outcome ? (signal) => grant(ready, signal) : undefined}
      onClose={onClose}
    >
      <Ended outcome={outcome} />
      <SpecInput text={draft.typed.text} onChange={(text) => draft.change({ text })} />
      <div class="fields">
        <LimitFields draft={draft} />
      </div>
      <label class="inline">
        <input type="checkbox" checked={thread} onChange={() => setThread(!thread)} />
        Only in this thread
      </label>
      <Preview draft={draft} thread={thread ? request.thread : undefined} />
      {ready && !!checked?.uncovered.length && (
        <Notice tone="warn">
          This is less than the call needs, so the agent must make a smaller one. It still may not{" "}
          <Text>{checked.uncovered.map(({ english }) => english).join(", nor ")}</Text>.
        </Notice>
      )}
    </Dialog>
  );
}

export function RefuseWithReason({ request: { principal, tool }, outcome, send, onClose }: Props) {
  const [reason, setReason] = useState("");

  async function refuse(signal: AbortSignal): Promise<string> {
    await send({ deny: reason.trim() }, signal);
    return `Refused: ${principal}'s call of ${tool}.`;
  }

  return (
    <Dialog
      title={`Refuse ${principal}'s call of ${tool}`}
      verb="Refuse"
      danger
      action={reason.trim() && !outcome ? refuse : undefined}
      onClose={onClose}
    >
      <Ended outcome={outcome} />
      <Field
        label="The reason, which the model is told"
        hint="Use the company card"
        value={reason}
        onChange={setReason}
        autofocus
      />
    </Dialog>
  );
}

function Ended({ outcome }: Pick<Props, "outcome">) {
  return outcome ? <Notice tone="warn">This request has ended meanwhile. {outcome}</Notice> : null;
}
