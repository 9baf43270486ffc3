import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon.tsx";
import { Text } from "./text.tsx";

export function Heading(props: { title: string; about: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="heading">
      <div>
        <h1>{props.title}</h1>
        <p>{props.about}</p>
      </div>
      {props.children}
    </div>
  );
}

export function Empty(props: { icon: IconName; title: string; children: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

export function Notice({ tone, children }: { tone: "bad" | "warn"; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon name="warning" />
      <div>{children}</div>
    </div>
  );
}

/** With `data`, what is on screen came before the error. */
export function Failure({ error, data }: { error?: string; data?: unknown }) {
  return error ? (
    <Notice tone="bad">
      <Text>{error}</Text>
      {data !== undefined && " What you see may be out of date."}
    </Notice>
  ) : null;
}

let show: (text: string) => void = () => {};

/** Confirms an action whose button has gone with it, and keeps the keyboard's place on the page. */
export function announce(text: string): void {
  show(text);
  setTimeout(() => document.querySelector("main")?.focus({ preventScroll: true }));
}

export function Toasts() {
  const [toast, setToast] = useState<{ text: string }>();
  show = (text) => setToast({ text });
  useEffect(() => {
    const timer = toast && setTimeout(() => setToast(undefined), 8_000);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div class="toasts" role="status">
      {toast && (
        <p>
          <Text>{toast.text}</Text>
        </p>
      )}
    </div>
  );
}
