// For AC4A's own packages. It may change in any release.

export { Pins } from "./pins.ts";
export { listen } from "./serve/listen.ts";
