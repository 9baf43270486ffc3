import { useState } from "preact/hooks";
import { reloadAll } from "../api.ts";
import { keepToken, type Wanted } from "../call.ts";
import { Field } from "./controls.tsx";

/** The way back in. Loading the page again lets the server's own sign-in take over. */
export function SignIn({ wants }: { wants: Wanted }) {
  const [typed, setTyped] = useState("");

  function submit(event: Event): void {
    event.preventDefault();
    if (wants === "token") keepToken(/token=([\w-]+)/.exec(typed)?.[1] ?? typed.replace(/[^\w-]/g, ""));
    else location.reload();
    reloadAll();
  }

  return (
    <form class="sign-in" onSubmit={submit}>
      {wants === "token" && (
        <Field label="Or paste it here" hint="http://127.0.0.1:…" value={typed} onChange={setTyped} />
      )}
      <button type="submit" class="primary" disabled={wants === "token" && !typed.trim()}>
        {wants === "token" ? "Open" : "Sign in again"}
      </button>
    </form>
  );
}
