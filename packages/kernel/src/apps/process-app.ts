import type { FilesOptions } from "@ac4a/apps";
import { type App, defineApp, integer, type Leaf, type NodeSpec, type Range } from "@ac4a/core";
import { pathNode } from "./path-node.ts";

export type ProcessApp = App<
  "run" | "trace" | "become" | "fork" | "exit",
  { Program: NodeSpec<string, Leaf>; User: NodeSpec<number | bigint | string | Range, Leaf> }
>;

export const LAST_USER = 2 ** 32 - 1;

/**
 * What processes do, for rules about it. `run` takes a `Program`, and the other actions a `User`.
 *
 * @example
 * const policy = "rule no_shell: forbid run Process:Program(/bin/sh) when seen connect Net:Address(?)";
 */
export function processApp(options: FilesOptions = {}): ProcessApp {
  return defineApp("Process", {
    description: "The processes of a command",
    actions: ["run", "trace", "become", "fork", "exit"],
    observable: ["fork", "exit"],
    resources: {
      Program: pathNode("A program's file, or a folder of them", options),
      User: integer({ description: "A user's id", min: 0, max: LAST_USER, names: { root: 0 } }),
    },
  });
}
