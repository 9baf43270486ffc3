import * as fc from "fast-check";

// Property tests repeat exactly. Set AC4A_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.AC4A_SEED ?? 4) });
