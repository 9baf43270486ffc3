import { constants, open, realpath } from "node:fs/promises";
import { basename, isAbsolute } from "node:path";
import { LIMITS, type Needs, quote, SpecError } from "@ac4a/core";
import type { Ledger } from "./turn/ledger.ts";

/** A file in memory, as Playwright's `setFiles` takes it. */
export interface Upload {
  readonly name: string;
  readonly mimeType: string;
  readonly buffer: Buffer;
}

/** What giving a file to a page needs. `path` has its links resolved, and `url` is the page's. */
export type UploadNeeds = Needs<{ readonly path: string; readonly url: string }>;

/** The page gets the bytes that were admitted and no path, so its request has a body that can be checked. */
export async function readUpload(
  ledger: Ledger,
  needs: UploadNeeds,
  url: string,
  given: string,
): Promise<Upload> {
  if (!isAbsolute(given)) throw new SpecError(`Expected an absolute path, but got ${quote(given)}.`);
  // Whether a file exists is told only to an agent that may read it.
  const path = await realpath(given).catch(() => given);
  const args = { path, url: url.replace(/[?#].*/s, "") };
  const admission = await ledger.admitRequest({
    tool: "page upload",
    args,
    needs: needs as Needs,
    isWrite: false,
  });
  try {
    await using file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = await file.stat();
    if (!stats.isFile() || stats.size > LIMITS.requestBody) throw new Error("It is no file, or too large.");
    const buffer = await file.readFile();
    await ledger.endRequest(admission, true);
    return { name: basename(given), mimeType: "", buffer };
  } catch (cause) {
    await ledger.endRequest(admission, false);
    throw new SpecError(`${quote(given)} is not a readable file of at most ${LIMITS.requestBody} bytes.`, {
      cause,
    });
  }
}
