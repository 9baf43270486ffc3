import { UsageError } from "./usage-error.ts";

/** Loads a package that not every user of the command line installs. */
export async function optionalPeer<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const { code, message } = Object(error);
    if (code !== "ERR_MODULE_NOT_FOUND" || !String(message).includes(`'${name}'`)) throw error;
    throw new UsageError(`This command takes ${name}, which is not installed. Add it beside @ac4a/cli.`);
  }
}

export function isInstalled(name: string): boolean {
  try {
    return !!import.meta.resolve(name);
  } catch {
    return false;
  }
}
