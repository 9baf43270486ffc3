import { ConfigError } from "@ac4a/core";
import { z } from "zod";

/** The person at the dashboard. */
export interface Viewer {
  /** Recorded with all that they do. */
  readonly id: string;
  /** For rules that name an approver. */
  readonly roles?: readonly string[];
  /** Whose requests, grants and audit log they may see and change. They can grant these anything. */
  readonly principals: "all" | readonly string[];
}

const shape = z.object({
  id: z.string().regex(/\S/),
  roles: z.array(z.string()).optional(),
  principals: z.union([z.literal("all"), z.array(z.string())]),
});

/** One principal given as text would otherwise match every id that is part of it. */
export function checkViewer(viewer: Viewer): Viewer {
  const { data, error } = shape.safeParse(viewer);
  if (data) return data;
  throw new ConfigError('A viewer is { id, roles?: [...], principals: "all" | [...] }.', { cause: error });
}

export function manages({ principals }: Viewer, principal: string): boolean {
  return principals === "all" || principals.includes(principal);
}

export function hasRole({ roles = [] }: Viewer, role: string | undefined): boolean {
  return role === undefined || roles.includes(role);
}
