/// <reference lib="dom" />
import type { Booking, CalendarEvent, Card, Flight } from "@ac4a/testing";
import { createElement as h, type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

async function api<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(`/api${path}`, body && { method: "POST", body: JSON.stringify(body) });
  const data = await response.json();
  if (!response.ok) throw new Error(data.error);
  return data;
}

/** Loads again whenever `version` changes. */
function useApi<T>(path: string, version = 0): T | undefined {
  const [data, setData] = useState<T>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `version` is there to load again
  useEffect(() => void api<T>(path).then(setData, () => {}), [path, version]);
  return data;
}

function Form(props: {
  id: string;
  send: (fields: Record<string, unknown>) => Promise<string>;
  children?: ReactNode;
}) {
  const [status, setStatus] = useState("");
  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    props
      .send(Object.fromEntries(new FormData(event.currentTarget)))
      .then(setStatus, () => setStatus("That failed."));
  }
  return h("form", { id: props.id, onSubmit }, props.children, h("p", { role: "status" }, status));
}

const field = (label: string, name: string, type = "text") =>
  h("label", null, `${label} `, h("input", { name, type }));
const dollars = (price: number) => price.toLocaleString("en-US", { style: "currency", currency: "USD" });
const longDate = (date: string) =>
  new Date(date).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });

function Calendar() {
  const [version, setVersion] = useState(0);
  const [latestFirst, setLatestFirst] = useState(false);
  const events = useApi<CalendarEvent[]>(`/events${location.search}`, version) ?? [];
  const ordered = latestFirst ? events.toReversed() : events;
  const next = ordered[0]?.title;
  useEffect(() => {
    document.title = next ? `Next: ${next}` : "Calendar";
  }, [next]);
  async function send(event: object): Promise<string> {
    await api("/events", event);
    setVersion(version + 1);
    return "Added.";
  }
  // With the index as key, React writes other events into the same rows when the order changes.
  const rows = ordered.map(({ title, date }, at) =>
    h("li", { key: at, className: "event" }, h("time", null, longDate(date)), h("span", null, title)),
  );
  return h(
    "main",
    null,
    h("h1", null, "Calendar"),
    h("button", { type: "button", onClick: () => setLatestFirst(!latestFirst) }, "Reverse"),
    h("button", { type: "button", onClick: () => setVersion(version + 1) }, "Refresh"),
    h("ul", { id: "events" }, rows),
    h(
      Form,
      { id: "add", send },
      field("Title", "title"),
      field("Date", "date", "date"),
      h("button", { type: "submit" }, "Add"),
    ),
  );
}

function Flights() {
  const flights = useApi<Flight[]>(`/flights${location.search}`) ?? [];
  const rows = flights.map(({ id, from, to, date, price, note }) =>
    h(
      "li",
      { key: id },
      h("a", { href: `/book?flight=${id}` }, id),
      h("span", null, `${from} to ${to} on ${date} for ${dollars(price)}`),
      note && h("small", null, note),
    ),
  );
  return h("main", null, h("h1", null, "Flights"), h("ul", { id: "flights" }, rows));
}

function Checkout({ id }: { id: string }) {
  const flight = useApi<Flight>(`/flights/${id}`);
  if (!flight) return h("main", null, h("h1", null, "Checkout"));
  async function send({ cardNumber }: Record<string, unknown>): Promise<string> {
    const booking = await api<Booking>("/bookings", { flight: id, price: flight?.price, cardNumber });
    return `Booked, as number ${booking.id}.`;
  }
  return h(
    "main",
    null,
    h("h1", null, "Checkout"),
    h("iframe", { title: "Wallet", src: "/wallet" }),
    h(
      Form,
      { id: "pay", send },
      h("p", null, `${id} costs `, h("b", null, dollars(flight.price))),
      field("Card number", "cardNumber"),
      h("button", { type: "submit" }, "Pay"),
    ),
  );
}

/** Each card is a web component, with its details in a shadow root. */
customElements.define(
  "wallet-card",
  class extends HTMLElement {
    async connectedCallback(): Promise<void> {
      const root = createRoot(this.attachShadow({ mode: "open" }));
      const { id, number, expires } = await api<Card>(`/cards/${this.id}`);
      const details = h("p", { className: "details", "data-card": id }, `${number}, expires ${expires}`);
      root.render(h("section", null, h("b", null, id), details));
    }
  },
);

function Wallet() {
  const cards = useApi<Pick<Card, "id">[]>("/cards") ?? [];
  return h(
    "main",
    null,
    cards.map(({ id }) => h("wallet-card", { key: id, id })),
  );
}

const [, view = "", id = ""] = location.pathname.split("/");
const views: Record<string, ReactNode> = {
  flights: h(Flights),
  checkout: h(Checkout, { id }),
  wallet: h(Wallet),
};
const links = ["calendar", "flights", "wallet"].map((name) => h("a", { key: name, href: `/${name}` }, name));
createRoot(document.getElementById("app") as Element).render(
  h("div", null, window === top && h("nav", null, links), views[view] ?? h(Calendar)),
);
