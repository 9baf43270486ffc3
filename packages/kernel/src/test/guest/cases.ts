import { AGENT } from "./agent.ts";
import { AGREEMENT } from "./agreement.ts";
import { COMMAND_LINE } from "./command-line.ts";
import { COMMANDS } from "./commands.ts";
import { FILES } from "./files.ts";
import { HISTORY } from "./history.ts";
import { NETWORK } from "./network.ts";
import { PROCESSES } from "./processes.ts";
import { STUDY_CASES } from "./studies.ts";
import type { Cases } from "./world.ts";

export { UNENFORCED_CASES } from "./unenforced.ts";

const GROUPS = {
  commands: COMMANDS,
  study: STUDY_CASES,
  files: FILES,
  network: NETWORK,
  processes: PROCESSES,
  history: HISTORY,
  agreement: AGREEMENT,
  agent: AGENT,
  ac4a: COMMAND_LINE,
};

export const CASES: Cases = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([group, cases]) =>
    Object.entries(cases).map(([name, check]) => [`${group}: ${name}`, check]),
  ),
);
