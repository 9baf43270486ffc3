import { useEffect, useState } from "preact/hooks";

/** Where in the dashboard the person is. It lies in the address's fragment, so that links and Back work. */
export interface Place {
  readonly view: string;
  readonly principal?: string;
  /** With it, `principal` is the id of a group. */
  readonly kind?: string;
  readonly thread?: string;
  readonly search?: string;
  readonly verdict?: string;
  readonly from?: string;
  readonly to?: string;
  readonly only?: string;
}

export function linkTo({ view, ...rest }: Place): string {
  const query = String(new URLSearchParams(Object.entries(rest).filter(([, value]) => value)));
  return `#/${view}${query && "?"}${query}`;
}

export function goTo(place: Place): void {
  location.hash = linkTo(place);
}

/** Changes part of the address, without a step that Back would have to undo. */
export function adjust(change: Partial<Place>): void {
  history.replaceState(null, "", linkTo({ ...here(), ...change }));
  dispatchEvent(new Event("hashchange"));
}

function here(): Place {
  const [view = "", query] = location.hash.slice(2).split("?");
  return { ...Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value)), view };
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useEffect(() => {
    const move = () => setPlace(here());
    addEventListener("hashchange", move);
    move();
    return () => removeEventListener("hashchange", move);
  }, []);
  return place;
}
