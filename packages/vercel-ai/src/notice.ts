// A list has no place for the notice that items were withheld, so through a chat UI it travels as provider metadata.
import type { JSONValue, ProviderMetadata, ToolResultPart, UIMessage } from "ai";

type Output = ToolResultPart["output"];
type Part = UIMessage["parts"][number];
type Annotated = Partial<Record<"callProviderMetadata" | "resultProviderMetadata", ProviderMetadata>>;

/** The SDK copies a call's metadata to its result once the tool has run. */
export function attachNotice(
  call: { providerMetadata?: ProviderMetadata },
  notice: string | undefined,
): void {
  if (notice || call.providerMetadata?.ac4a) {
    call.providerMetadata = { ...call.providerMetadata, ac4a: { notice } };
  }
}

/** `convertToModelMessages` keeps only the metadata that a part got with its call. */
export function carryNotice(part: Part): Part {
  const { resultProviderMetadata, callProviderMetadata } = part as Annotated;
  const ac4a = resultProviderMetadata?.ac4a;
  return ac4a ? ({ ...part, callProviderMetadata: { ...callProviderMetadata, ac4a } } as Part) : part;
}

/** The result's output, with the notice that it has lost. */
export function restoreNotice({ output, providerOptions }: ToolResultPart): Output {
  const notice = providerOptions?.ac4a?.notice;
  const isLost = typeof notice === "string" && !JSON.stringify(output).includes(notice);
  return isLost ? withNotice(output, notice) : output;
}

export function withNotice(output: Output, notice: string): Output {
  switch (output.type) {
    case "text":
    case "error-text":
      return { ...output, value: `${output.value}\n\n${notice}` };
    case "json":
    case "error-json": {
      const value = output.value as JSONValue;
      return {
        ...output,
        value: Array.isArray(value) ? { items: value, notice } : { result: value, notice },
      };
    }
    case "content":
      return { ...output, value: [...output.value, { type: "text", text: notice }] };
    default:
      return output;
  }
}
