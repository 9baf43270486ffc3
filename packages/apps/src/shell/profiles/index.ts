import type { FullProfile } from "../profile.ts";
import { EDITORS } from "./editors.ts";
import { FILE_TOOLS } from "./file-tools.ts";
import { FIND } from "./find.ts";
import { GIT } from "./git.ts";
import { RUNNERS } from "./runners.ts";
import { SEARCHES } from "./searches.ts";
import { TEXT_TOOLS } from "./text-tools.ts";
import { WRAPPERS } from "./wrappers.ts";

/** Each lists the options that GNU's and BSD's programs have, and leaves out those that it cannot follow. */
export const PROFILES: Readonly<Record<string, FullProfile>> = {
  ...TEXT_TOOLS,
  ...FILE_TOOLS,
  ...EDITORS,
  ...SEARCHES,
  ...FIND,
  ...WRAPPERS,
  ...RUNNERS,
  git: GIT,
};
