import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Milliseconds in which a click may still be meant for what was there before. */
const REACTION = 1_000;

/** Says whether an element has just moved. One that `arrives` later than its view has too. */
export function useMoved<Kind extends HTMLElement>(arrives: boolean) {
  const element = useRef<Kind>(null);
  const [moved, setMoved] = useState(false);
  const watch = useRef<{ top?: number; timer?: number }>({ top: arrives ? Number.NaN : undefined }).current;

  /** Looks again. A click may come before the browser has told of a change. */
  function hasMoved(): boolean {
    const top = Math.round((element.current?.getBoundingClientRect().top ?? 0) + scrollY);
    if (watch.top !== undefined && !(Math.abs(top - watch.top) <= 1)) {
      clearTimeout(watch.timer);
      watch.timer = setTimeout(() => {
        watch.timer = undefined;
        setMoved(false);
      }, REACTION);
      setMoved(true);
    }
    watch.top = top;
    return watch.timer !== undefined;
  }

  useLayoutEffect(() => {
    hasMoved();
    const observer = new MutationObserver(hasMoved);
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    addEventListener("resize", hasMoved);
    return () => {
      observer.disconnect();
      removeEventListener("resize", hasMoved);
      clearTimeout(watch.timer);
    };
  }, []);
  return { element, moved, hasMoved };
}
