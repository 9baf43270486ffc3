import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { SiteReport } from "@ac4a/browser";
import type { StructuredModel } from "@ac4a/core/infer";
import { nameOf, readObject, readText } from "../input.ts";
import { optionalPeer } from "../optional-peer.ts";
import { EXIT, type Session } from "../session.ts";
import { plural, table, visibleLines } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

interface SiteFlags {
  readonly chromium?: string;
  readonly profile?: string;
  readonly site?: string[];
  readonly out?: string;
}

const browser = () => optionalPeer("@ac4a/browser", () => import("@ac4a/browser"));

export async function checkSite(session: Session, url: string, flags: SiteFlags) {
  const read = async (file: string) => readObject(nameOf(file), await readText(session.host, file));
  const sites = flags.site ? await Promise.all(flags.site.map(read)) : (await session.config()).sites;
  if (!Array.isArray(sites))
    throw new UsageError("Give --site FILE, or export a list, sites, from the configuration.");
  const report = await (await browser()).checkSite(url, { ...(await optionsOf(session, flags)), sites });
  session.terminal.result(report, () => linesOf(report));
  return report.ok ? EXIT.ok : EXIT.no;
}

export async function suggestSite(session: Session, url: string, flags: SiteFlags) {
  const { host, terminal } = session;
  const path = flags.out && resolve(host.cwd, flags.out);
  if (path && existsSync(path)) throw new UsageError(`${flags.out} exists, and a draft replaces nothing.`);
  const { model } = await session.config();
  if (typeof model !== "function") {
    throw new UsageError(
      "Export your model from the configuration: export const model = structuredModel(…).",
    );
  }
  const options = { ...(await optionsOf(session, flags)), model: model as StructuredModel };
  const drafted = await (await browser()).suggestSite(url, options);
  // In JSON, spelling out what a page could hide changes no value.
  const text = visibleLines(JSON.stringify(drafted.site, undefined, 2));
  if (path) await writeFile(path, `${text}\n`, { flag: "wx" });
  terminal.result(drafted, () => (path ? [`Wrote ${flags.out}.`] : text.split("\n")));
  terminal.note(
    ...linesOf(drafted.report),
    'This is a draft. To accept it, read it and remove its "draft" line.',
  );
}

async function optionsOf(session: Session, { chromium, profile }: SiteFlags) {
  const [executablePath, userDataDir] = [chromium, profile].map(
    (path) => path && resolve(session.host.cwd, path),
  );
  return { catalog: (await session.model()).catalog, executablePath, userDataDir };
}

function linesOf({ url, page, selectors, unmapped, requests, problems }: SiteReport): string[] {
  const section = (title: string, rows: string[][]) =>
    rows.length ? [title, ...table(rows).map((line) => `  ${line}`)] : [];
  return [
    page === undefined ? url : `${url}, mapped by ${page}`,
    ...section(
      "Selectors:",
      selectors.map(({ kind, selector, matches, needs }) => [
        kind,
        selector,
        plural(matches, "match", "matches"),
        needs.join(", "),
      ]),
    ),
    ...section(
      "Interactive elements with no mapping:",
      unmapped.map(({ selector, text }) => [selector, text]),
    ),
    ...section(
      "Requests:",
      requests.map(({ request, route }) => [request, route ?? "no route"]),
    ),
    ...section(
      "Problems:",
      problems.map((problem) => [problem]),
    ),
    `${plural(problems.length, "problem")}.`,
  ];
}
