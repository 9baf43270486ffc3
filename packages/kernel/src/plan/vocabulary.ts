import { filesApp } from "@ac4a/apps";
import { type Catalog, ConfigError, Permission, type Segmented } from "@ac4a/core";
import type { ResourceNode } from "@ac4a/core/internal";
import { netApp } from "../apps/net-app.ts";
import { processApp } from "../apps/process-app.ts";

type Definition = Catalog["apps"][number];
export type Access = Permission["access"];

/** The kinds of operation, in the order of `enum kind` in bpf/maps.h. `map` is mapping a file as code. */
const WORDS = {
  read: ["Files", "read", "path"],
  write: ["Files", "write", "path"],
  run: ["Process", "run", "program"],
  map: ["Process", "run", "program"],
  socket: ["Net", "connect", "socket"],
  connect: ["Net", "connect", "address"],
  trace: ["Process", "trace", "user"],
  become: ["Process", "become", "user"],
  fork: ["Process", "fork", "user"],
  exit: ["Process", "exit", "user"],
} as const;

export type Kind = keyof typeof WORDS;
export const KINDS = Object.keys(WORDS) as Kind[];
export const PATH_KINDS = KINDS.slice(0, KINDS.indexOf("connect"));
export const USER_KINDS = KINDS.slice(KINDS.indexOf("trace"));

/** The kernel's operations in the words of one guard's apps. An app that the guard lacks grants nothing. */
export class Vocabulary {
  readonly apps: readonly { readonly name: string; readonly definition: Definition }[];
  readonly accesses: readonly Access[];
  readonly #words: Record<Kind, { readonly access: Access; readonly node: ResourceNode }>;

  constructor(catalog: Pick<Catalog, "apps">) {
    this.apps = [filesApp(), netApp(), processApp()].map(({ name, definition: ours }) => {
      const definition = catalog.apps.find((app) => app.name === name) ?? ours;
      if (shapeOf(definition) !== shapeOf(ours))
        throw new ConfigError(`confine: the guard's ${name} app must be ${name.toLowerCase()}App().`);
      return { name, definition };
    });
    const words = Object.entries(WORDS).map(([kind, [app, action, node]]) => {
      const definition = this.apps.find(({ name }) => name === app)?.definition;
      return [kind, { access: definition?.actions.get(action), node: definition?.children.get(node) }];
    });
    this.#words = Object.fromEntries(words);
    this.accesses = [...new Set(Object.values(this.#words).map(({ access }) => access))];
  }

  /** Whether a spec is about this kind of operation. */
  isAbout(kind: Kind, { access, steps }: Permission): boolean {
    return access === this.#words[kind].access && steps[0]?.node === this.#words[kind].node;
  }

  /** `item` is a path or an address, taken as it is. Without one, the need is for all of them. */
  need(kind: Kind, item?: Segmented | readonly Segmented[], port?: number): Permission {
    const { access, node } = this.#words[kind];
    const top = { node, items: item && [item].flat(), key: undefined };
    const below = port === undefined ? [] : [numberStep(node.children.get("port") as ResourceNode, port)];
    return new Permission(access, [top, ...below]);
  }

  userNeed(kind: Kind, user: number): Permission {
    const { access, node } = this.#words[kind];
    return new Permission(access, [numberStep(node, user)]);
  }

  /** A path with its links resolved, spelt as grants and rules spell it. */
  locate(path: string): Segmented {
    return this.#words.read.node.domain.literal(path) as Segmented;
  }
}

/** The paths or addresses that a spec names. */
export function itemsOf({ steps }: Permission): readonly Segmented[] {
  return (steps[0]?.items ?? []) as Segmented[];
}

function numberStep(node: ResourceNode, value: number) {
  return { node, items: [node.domain.literal(value)], key: value };
}

function shapeOf({ actions, children, difference }: Definition): string {
  const nodes = [...children.values()].map(({ name, domain }) => `${name} ${domain.expected}`);
  return String([...actions.keys(), ...nodes, Boolean(difference)]);
}
