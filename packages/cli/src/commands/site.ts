import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Site, SiteReport } from "@ac4a/browser";
import type { StructuredModel } from "@ac4a/core/infer";
import { nameOf, readObject, readText } from "../input.ts";
import { optionalPeer } from "../optional-peer.ts";
import { EXIT, type Session } from "../session.ts";
import { plural, table, visibleLines } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

interface SiteFlags {
  readonly chromium?: string;
  readonly profile?: string;
  readonly storageState?: string;
  readonly site?: string[];
  readonly out?: string;
}

const LISTED = 8;
const ACCEPT = 'This is a draft. To accept it, read it and remove its "draft" line.';

const browser = () => optionalPeer("@ac4a/browser", () => import("@ac4a/browser"));

export async function checkSite(session: Session, url: string, flags: SiteFlags) {
  const read = async (file: string) => readObject(nameOf(file), await readText(session.host, file));
  const sites = flags.site ? await Promise.all(flags.site.map(read)) : (await session.config()).sites;
  if (!Array.isArray(sites))
    throw new UsageError("Give --site FILE, or export a list, sites, from the configuration.");
  const report = await (await browser()).checkSite(url, {
    ...launchOptions(session, flags),
    catalog: (await session.model()).catalog,
    sites,
  });
  session.terminal.result(report, () => linesOf(report));
  return report.ok ? EXIT.ok : EXIT.no;
}

export async function suggestSite(session: Session, url: string, flags: SiteFlags) {
  const write = draftWriter(session, flags);
  const { model } = await session.config();
  if (typeof model !== "function") {
    throw new UsageError(
      "Export your model from the configuration: export const model = structuredModel(…).",
    );
  }
  const options = {
    ...launchOptions(session, flags),
    catalog: (await session.model()).catalog,
    model: model as StructuredModel,
  };
  const drafted = await (await browser()).suggestSite(url, options);
  await write(drafted);
  session.terminal.note(...linesOf(drafted.report), ACCEPT);
}

export async function recordSite(session: Session, url: string, flags: SiteFlags) {
  const { terminal } = session;
  const write = draftWriter(session, flags);
  const { recordSite } = await browser();
  terminal.note("Do in the window what the agent is to do, and close it when you have finished.");
  const recording = await recordSite(url, launchOptions(session, flags));
  await write(recording);
  terminal.note(
    ...section(
      "Left out, as other sites:",
      recording.leftOut.map((origin) => [origin]),
    ),
    "Write a permission in place of each TODO, and of each [] whose response must be guarded.",
    ACCEPT,
  );
}

/** It fails before the work, and not after it, if the file exists. */
function draftWriter({ host, terminal }: Session, { out }: SiteFlags) {
  const path = out && resolve(host.cwd, out);
  if (path && existsSync(path)) throw new UsageError(`${out} exists, and a draft replaces nothing.`);
  return async (result: { readonly site: Site }) => {
    // In JSON, spelling out what a page could hide changes no value.
    const text = visibleLines(JSON.stringify(result.site, undefined, 2));
    if (path) await writeFile(path, `${text}\n`, { flag: "wx" });
    terminal.result(result, () => (path ? [`Wrote ${out}.`] : text.split("\n")));
  };
}

function launchOptions({ host }: Session, flags: SiteFlags) {
  const [executablePath, userDataDir, storageState] = [flags.chromium, flags.profile, flags.storageState].map(
    (path) => path && resolve(host.cwd, path),
  );
  return { executablePath, userDataDir, storageState };
}

function section(title: string, rows: string[][], most = LISTED): string[] {
  const rest = rows.length > most ? [`and ${rows.length - most} more (--json lists all)`] : [];
  return rows.length ? [title, ...[...table(rows.slice(0, most)), ...rest].map((line) => `  ${line}`)] : [];
}

function linesOf({ url, page, selectors, unmapped, requests, problems }: SiteReport): string[] {
  const routes = Map.groupBy(requests, ({ route }) => route);
  return [
    ...(problems.length
      ? section(
          `${plural(problems.length, "problem")}:`,
          problems.map((problem) => [problem]),
        )
      : ["No problems."]),
    page === undefined ? url : `${url}, mapped by ${page}`,
    ...section(
      "Selectors:",
      selectors.map(({ kind, selector, matches, needs }) => [
        kind,
        selector,
        plural(matches, "match", "matches"),
        needs.join(", "),
      ]),
      Infinity,
    ),
    ...section(
      "Requests with no route:",
      (routes.get(undefined) ?? []).map(({ request }) => [request]),
    ),
    ...section(
      "Routes:",
      [...routes].flatMap(([route, { length }]) => (route ? [[route, plural(length, "request")]] : [])),
    ),
    ...section(
      "Interactive elements with no mapping:",
      // A link only opens a page, which its route guards.
      unmapped
        .toSorted((a, b) => Number(/^a\b/.test(a.selector)) - Number(/^a\b/.test(b.selector)))
        .map(({ selector, text }) => [selector, text]),
    ),
  ];
}
