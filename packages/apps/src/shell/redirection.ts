import { defineApp, type Permission, text } from "@ac4a/core";
import type { RedirectOperator } from "unbash";
import { isInHome, type Term, unclear } from "./words.ts";

/** Stands in for the user's `filesApp`, which the guard finds by name and which resolves the path. */
const Files = /* @__PURE__ */ defineApp("Files", {
  actions: ["read", "write"],
  resources: { Path: /* @__PURE__ */ text() },
});

/** `moved` says that the shell may no longer be in the folder where relative paths start. */
export function fileNeeds(operator: RedirectOperator, target: Term, moved: boolean): Permission[] {
  const { value, text } = target;
  if (operator.endsWith("&")) {
    if (/^(?:\d|-)$/.test(text)) return [];
    // bash expands the word after >& twice.
    throw unclear(`${operator} before something other than a file descriptor. Write > file 2>&1`);
  }
  if (value === undefined && !isInHome(target)) {
    throw unclear("a redirection to a file whose name is worked out when it runs");
  }
  if (value === "/dev/null") return [];
  // Opening one anew can write to a file that the line was allowed only to read.
  if (/^\/dev\/(?:std|fd\/)/.test(value ?? ""))
    throw unclear("a redirection to an open stream by name. Write >&2");
  if (value !== undefined && /^\/dev\/(?:tcp|udp)\//.test(value))
    throw unclear("a redirection to the network");
  if (moved && value !== undefined && value[0] !== "/") {
    throw unclear("a relative redirection after a change of folder. Give the full path");
  }
  // Never in canonical form, which `filesApp` would take as resolved already.
  const path = value === undefined ? text : `${value[0] === "/" ? "/." : "./"}${value}`;
  if (operator === "<>") return [Files.read.Path(path), Files.write.Path(path)];
  return [Files[operator === "<" ? "read" : "write"].Path(path)];
}
