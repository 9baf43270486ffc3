import { useEffect, useState } from "preact/hooks";
import type { Session } from "../src/wire.ts";
import { useQuery } from "./api.ts";
import { zone } from "./call.ts";
import { HolderPicker } from "./parts/holder-picker.tsx";
import { Icon } from "./parts/icon.tsx";
import { ModeBanner, ModeBanners, ModePicker } from "./parts/mode.tsx";
import { SignIn } from "./parts/sign-in.tsx";
import { Empty, Notice, Toasts } from "./parts/states.tsx";
import { Text } from "./parts/text.tsx";
import { linkTo, usePlace } from "./place.ts";
import { Audit } from "./views/audit.tsx";
import { Denials } from "./views/denials.tsx";
import { Doubts } from "./views/doubts.tsx";
import { Grants } from "./views/grants.tsx";
import { Requests } from "./views/requests.tsx";
import { Rules } from "./views/rules.tsx";

const VIEWS = {
  requests: "Requests",
  grants: "Grants",
  refusals: "Refusals",
  audit: "Audit",
  rules: "Rules",
  doubts: "Doubts",
};
const NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];

export function App() {
  const { data, error, wants } = useQuery("GET session", {}, 10_000);
  if (data) return <Shell session={data} />;
  return (
    <main class="alone">
      {error && (
        <Empty icon="lock" title="The dashboard cannot open">
          <Text>{error}</Text>
        </Empty>
      )}
      {wants && <SignIn wants={wants} />}
    </main>
  );
}

function Shell({ session }: { session: Session }) {
  const place = usePlace();
  // Someone who manages only groups starts at the first of them.
  const home = session.open || session.principals.length ? undefined : session.groups[0];
  const kind = place.kind ?? (place.principal ? undefined : home?.kind);
  const doubts = useQuery("GET doubts", { zone }, 10_000);
  const doubted = doubts.data?.total ?? 0;
  const names = NAMES.filter((name) =>
    name === "doubts" ? doubted > 0 || place.view === name : name !== "refusals" || !kind,
  );
  // A group has no refusals, so choosing one in that view shows its grants.
  const view =
    names.find((name) => name === place.view) ?? (place.view === "refusals" ? "grants" : "requests");
  const requests = useQuery("GET requests", {}, 1_000);
  const waiting = requests.data?.total ?? 0;
  // Once on screen, the default stays: a new principal must not take the place of the one being worked on.
  const [first, setFirst] = useState(session.principals[0]);
  const newcomer =
    session.principals[0] ?? requests.data?.requests.find(({ isManaged }) => isManaged)?.principal;
  useEffect(() => setFirst((known) => known ?? newcomer), [newcomer]);
  const principal =
    place.principal ?? (kind ? session.groups.find((each) => each.kind === kind)?.ids[0] : first);
  // Requests shows many principals' cards, so the header must not seem to speak of one of them.
  const isShared =
    view === "doubts" ||
    (view === "requests" && (session.open || session.principals.length > 1 || session.groups.length > 0));

  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ""}${VIEWS[view]} · AC4A`;
  }, [waiting, view]);

  return (
    <div class="shell">
      <aside>
        <p class="brand">
          <Icon name="shield" /> AC4A
        </p>
        <nav aria-label="Views">
          {names.map((name) => (
            <a
              key={name}
              href={linkTo({ view: name, principal, kind })}
              aria-current={name === view && "page"}
            >
              <Icon name={name} />
              {VIEWS[name]}
              {name === "requests" && waiting > 0 && <span class="count">{waiting}</span>}
              {name === "doubts" && doubted > 0 && <span class="count">{doubted}</span>}
            </a>
          ))}
        </nav>
        <footer>
          <p>
            <Text>{session.viewer}</Text>
            <small>
              <Text>{session.roles.join(", ") || "No roles"}</Text>
            </small>
          </p>
          <ThemeSwitch />
        </footer>
      </aside>
      <div class="content">
        {isShared ? (
          <>
            <header>All the principals {session.groups.length > 0 && "and groups "}that you manage</header>
            <ModeBanners of={requests.data?.unguarded ?? []} />
          </>
        ) : (
          <>
            <header>
              <HolderPicker session={session} place={{ view, principal, kind }} />
              {principal && !kind && (
                <ModePicker key={principal} principal={principal} modes={session.modes} />
              )}
            </header>
            {principal && !kind && <ModeBanner key={principal} principal={principal} />}
          </>
        )}
        <main tabIndex={-1} key={view === "requests" ? view : `${view} ${kind} ${principal}`}>
          {!isShared && !kind && principal && session.complete && !session.principals.includes(principal) && (
            <Notice tone="warn">
              Nothing is on record for <Text>{principal}</Text> yet. Check the id.
            </Notice>
          )}
          {requests.wants && <SignIn wants={requests.wants} />}
          {view === "requests" ? (
            <Requests query={requests} />
          ) : view === "doubts" ? (
            <Doubts query={doubts} />
          ) : !principal ? (
            <Empty icon="grants" title={kind ? "No groups yet" : "No principals yet"}>
              {session.open
                ? "One appears with an agent's first call. To grant ahead of that, type its id, above."
                : "You have been given none to manage."}
            </Empty>
          ) : view === "grants" ? (
            <Grants place={{ ...place, principal, kind }} canPropose={session.canPropose && !kind} />
          ) : view === "refusals" ? (
            <Denials principal={principal} />
          ) : view === "audit" ? (
            <Audit place={{ ...place, principal, kind }} />
          ) : (
            <Rules holder={{ principal, kind }} thread={place.thread} />
          )}
        </main>
      </div>
      <Toasts />
    </div>
  );
}

function ThemeSwitch() {
  const [theme, setTheme] = useState(localStorage.getItem("ac4a-theme"));
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  useEffect(() => {
    if (!theme) return;
    localStorage.setItem("ac4a-theme", theme);
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  const other = dark ? "light" : "dark";
  return (
    <button type="button" class="quiet" aria-label={`Use the ${other} theme`} onClick={() => setTheme(other)}>
      <Icon name={other} />
    </button>
  );
}
