import type { Catalog } from "../resources/parse.ts";
import { grantable, type Permission, type Permissions } from "../resources/permission.ts";

/** Permissions that a person's words allow on the same limits. Each gets the limits for itself. */
export interface ProposedGrant<Listed = Permission[]> {
  readonly permissions: Listed;
  readonly uses?: number | undefined;
  readonly expiresIn?: string | undefined;
}

/** What a proposer makes of a person's words: permissions with no limits, or `grants` that may have some. */
export type Proposal = Permissions | { readonly grants: readonly ProposedGrant<Permissions>[] };

export function readProposal(catalog: Catalog, proposal: Proposal): ProposedGrant[] {
  const hasLimits =
    typeof proposal === "object" && proposal && "grants" in proposal && Array.isArray(proposal.grants);
  const grants = hasLimits
    ? (proposal.grants as ProposedGrant<Permissions>[])
    : [{ permissions: proposal as Permissions }];
  return grants
    .map((grant) => ({ ...grant, permissions: catalog.list(grantable(grant.permissions)) }))
    .filter(({ permissions }) => permissions.length);
}

/** What may be stored for good. Anything that the person limited would become more than they said. */
export function withoutLimits(grants: readonly ProposedGrant[]): Permission[] {
  return grants.flatMap(({ permissions, uses, expiresIn }) =>
    (uses ?? expiresIn) === undefined ? permissions : [],
  );
}
