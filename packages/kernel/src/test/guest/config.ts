// The configuration of the command line in the guest.
import { sqliteStore } from "@ac4a/core/sqlite";
import { guardOptions, NO_LEAK } from "./world.ts";

export default guardOptions(NO_LEAK, { store: sqliteStore("/w/ac4a.db") });
