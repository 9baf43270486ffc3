import { type Grant, type Guard, type Holder, type Permission, PermissionSet, SpecError } from "@ac4a/core";
import { holderFrom, parseRetyped, printHolder, typedExpiry } from "@ac4a/core/internal";
import { findById, joinPermissions, nameOf, readLines } from "../input.ts";
import { EXIT, type OfGroup, type Operator, operatorOf, type Session } from "../session.ts";
import { plural, printTime, table } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

const MISTAKES_SHOWN = 20;

interface GrantFlags extends Operator, OfGroup {
  readonly file?: string;
  readonly uses?: number;
  readonly expiresIn?: string;
  readonly expiresAt?: string;
  readonly thread?: string;
}

export async function grant(session: Session, id: string, words: string[], flags: GrantFlags) {
  const holder = holderFrom(id, flags.group);
  const { file, uses, expiresIn, expiresAt, thread } = flags;
  if (!words.length && file === undefined) throw new UsageError("Give a permission, or --file.");
  const guard = await session.guard();
  const typed = guard.catalog.list(joinPermissions(words));
  const filed = file === undefined ? [] : await readGrantFile(session, guard, file);
  const terms = { uses, expiresIn: typedExpiry(expiresIn), expiresAt, thread, by: operatorOf(flags).id };
  const granted = await guard.grant(holder, [...typed, ...filed], terms);
  session.terminal.result(granted, () => [`Granted to ${printHolder(holder)}:`, ...grantTable(granted)]);
}

async function readGrantFile({ host }: Session, guard: Guard, file: string): Promise<Permission[]> {
  const permissions: Permission[] = [];
  const mistakes: string[] = [];
  for await (const { number, text } of readLines(host, file)) {
    try {
      if (!text.startsWith("#")) permissions.push(parseRetyped(guard.catalog, text));
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      if (mistakes.push(`${nameOf(file)}:${number}: ${error.message}`) === MISTAKES_SHOWN) break;
    }
  }
  if (mistakes.length) throw new UsageError("Nothing was granted.", ...mistakes);
  if (!permissions.length) throw new UsageError(`There is no permission in ${nameOf(file)}.`);
  return permissions;
}

export async function grants(session: Session, id: string, flags: OfGroup) {
  const holder = holderFrom(id, flags.group);
  const held = await (await session.guard()).grants(holder);
  session.terminal.result(held, () =>
    held.length ? grantTable(held) : [`${printHolder(holder)} has no stored grants.`],
  );
  if ((await session.options()).grants)
    session.terminal.note("The configuration's own grants apply as well.");
}

export async function revoke(
  session: Session,
  id: string,
  words: string[],
  flags: Operator & OfGroup & { readonly all?: boolean },
) {
  const holder = holderFrom(id, flags.group);
  if (!words.length === !flags.all) throw new UsageError("Give either ids or permissions, or --all.");
  const guard = await session.guard();
  const held = await guard.grants(holder);
  const chosen = new Set(flags.all ? held : []);
  const byPermission = words.some((word) => word.includes(":"));
  for (const typed of byPermission ? joinPermissions(words) : words) {
    const found = byPermission ? grantsOf(guard, held, typed) : [findById(held, typed) ?? []].flat();
    if (!found.length) {
      session.terminal.note(
        `${printHolder(holder)} has no grant ${typed}, so nothing was revoked. See "ac4a grants".`,
      );
      return EXIT.no;
    }
    for (const each of found) chosen.add(each);
  }
  const revoked = [...chosen];
  const by = operatorOf(flags).id;
  await Promise.all(revoked.map((each) => guard.revoke(holder, each.id, { by })));
  session.terminal.result(revoked, () => [
    `Revoked ${plural(revoked.length, "grant")} of ${printHolder(holder)}.`,
    ...grantTable(revoked),
  ]);
  await noteCovered(session, holder, revoked);
  return EXIT.ok;
}

/** The text as it is listed comes first: it may no longer parse, or lead elsewhere through a link. */
function grantsOf({ catalog }: Guard, held: readonly Grant[], typed: string): Grant[] {
  const of = (text: string) => held.filter(({ permission }) => permission === text);
  const listed = of(typed.trim());
  return listed.length ? listed : of(String(catalog.parse(typed)));
}

/** Whoever revokes takes it that the access has ended. */
async function noteCovered(session: Session, holder: Holder, revoked: readonly Grant[]): Promise<void> {
  const guard = await session.guard();
  const { grants: configured = [] } = await session.options();
  const read = (list: readonly Grant[]) =>
    list.flatMap(({ permission, stale }) => (stale ? [] : guard.catalog.parse(permission, "stored")));
  const rest = new PermissionSet(guard.catalog, [
    read(await guard.grants(holder)),
    typeof configured === "function" ? [] : configured,
  ]);
  for (const permission of read(revoked).filter((each) => rest.covers(each))) {
    session.terminal.note(`warning: other grants still cover ${permission}. See "ac4a check".`);
  }
}

function limitsOf({ uses, expiresAt, thread }: Grant): string[] {
  return [
    ...(uses === undefined ? [] : [plural(uses, "use")]),
    ...(expiresAt === undefined ? [] : [`until ${printTime(expiresAt)}`]),
    ...(thread === undefined ? [] : [`in thread ${thread}`]),
  ];
}

function grantTable(list: readonly Grant[]): string[] {
  return table(
    list.map((each) => [
      each.id,
      each.permission,
      each.stale ? `grants nothing: ${each.stale}` : limitsOf(each).join(", "),
    ]),
  );
}
