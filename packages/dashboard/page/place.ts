import { useEffect, useState } from "preact/hooks";

/** Where in the dashboard the person is. It lies in the address's fragment, so that links and Back work. */
export interface Place {
  readonly view: string;
  readonly principal?: string;
  readonly thread?: string;
}

export function linkTo({ view, ...rest }: Place): string {
  const query = String(new URLSearchParams(Object.entries(rest).filter(([, value]) => value)));
  return `#/${view}${query && "?"}${query}`;
}

export function goTo(place: Place): void {
  location.hash = linkTo(place);
}

function here(): Place {
  const [view = "", query] = location.hash.slice(2).split("?");
  const params = new URLSearchParams(query);
  return { view, principal: params.get("principal") || undefined, thread: params.get("thread") || undefined };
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
