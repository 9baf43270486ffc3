import { SpecError, unknownName } from "../../errors.ts";
import { defineApp } from "../../resources/app.ts";
import { oneOf, text } from "../../resources/names.ts";
import { decimal, integer } from "../../resources/numbers.ts";
import { Catalog } from "../../resources/parse.ts";
import { segments } from "../../resources/segments.ts";
import type { Vocabulary } from "../language/vocabulary.ts";

const Month = integer({
  min: 1,
  max: 12,
  names: { jun: 6, june: 6, jul: 7, july: 7, august: 8 },
  children: { Day: integer({ min: 1, max: 31, maxUnder: (above) => (above.at(-1)?.key === 6 ? 30 : 31) }) },
});

export const apps = [
  defineApp("Vault", {
    actions: ["read", "write"],
    resources: { Item: text({ children: { Pin: text() } }) },
  }),
  defineApp("Site", {
    actions: ["read", "write"],
    resources: { Host: text({ normalize: (name) => name.toLowerCase() }) },
  }),
  defineApp("Files", { actions: ["read"], resources: { FilePath: segments({ separator: "/" }) } }),
  defineApp("Calendar", { actions: ["read"], resources: { Year: integer({ children: { Month } }) } }),
  defineApp("Phone", {
    actions: ["call", "count"],
    resources: { Line: oneOf(["home", "work"], { children: { Cost: decimal() } }) },
  }),
];

const schemas: Record<string, Record<string, string> | undefined> = {
  pay: { to: "string", amount: "number", urgent: "boolean", card: "object", "items.id": "integer" },
  push: undefined,
  read_doc: undefined,
  write_doc: undefined,
  "git.log-all": undefined,
  "odd name": undefined,
  when: undefined,
};

export const vocabulary: Vocabulary = {
  catalog: new Catalog(apps),
  toolNames: Object.keys(schemas),
  tool(name) {
    if (!Object.hasOwn(schemas, name) && !name.startsWith("github_")) return undefined;
    const fields = schemas[name];
    return {
      typesAt(path) {
        if (!fields) return [];
        if (Object.hasOwn(fields, path.join("."))) return [fields[path.join(".")] as string];
        throw new SpecError(unknownName("field", path.join("."), Object.keys(fields)));
      },
    };
  },
};
