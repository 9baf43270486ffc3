// Both dialogs follow the store while they are open, since another operator may change what they promise.
import type { GrantView, OfHolder } from "../../src/wire.ts";
import { useQuery } from "../api.ts";
import { call } from "../call.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Failure, Notice } from "../parts/states.tsx";
import { count, nameOf, Phrases } from "../parts/text.tsx";

const LISTED = 10;

interface Props {
  readonly holder: OfHolder;
  readonly onClose: () => void;
}

export function Revoke({ holder, grant: opened, onClose }: Props & { grant: GrantView }) {
  const { id } = opened;
  const { data } = useQuery("GET grants", { ...holder, search: id }, 1_000);
  const grant = data ? data.grants.find((each) => each.id === id) : opened;

  async function revoke(signal: AbortSignal): Promise<string> {
    await call("POST revoke", { ...holder, id, covered: grant?.covered }, signal);
    return `Revoked ${nameOf(holder)}'s grant to ${opened.english}.`;
  }

  return (
    <Dialog title="Revoke this grant?" verb="Revoke" danger action={grant && revoke} onClose={onClose}>
      <Phrases of={[opened]} />
      {!grant ? (
        <Notice tone="warn">This grant has already ended.</Notice>
      ) : grant.covered ? (
        <p>Other grants cover it, so the agent keeps this access.</p>
      ) : (
        <p>The agent cannot use it from its next call on.</p>
      )}
    </Dialog>
  );
}

export function RevokeCovered({ holder, onClose }: Props) {
  const { data, error } = useQuery("GET grants", { ...holder, only: "covered" }, 1_000);

  async function revoke(signal: AbortSignal): Promise<string> {
    const { revoked } = await call("POST revoke-covered", holder, signal);
    return `Revoked ${count(revoked, "covered grant")} of ${nameOf(holder)}.`;
  }

  return (
    <Dialog
      title="Revoke all covered grants?"
      verb="Revoke"
      danger
      action={data?.covered ? revoke : undefined}
      onClose={onClose}
    >
      <Failure error={error} data={data} />
      {data && (
        <>
          <p>Other grants cover {count(data.covered, "grant")}, so the agent keeps all its access.</p>
          <Phrases of={data.grants.slice(0, LISTED)} />
          {data.covered > LISTED && <small>And {data.covered - LISTED} more.</small>}
        </>
      )}
    </Dialog>
  );
}
