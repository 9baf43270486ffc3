// The rules that a whole call is timed under. Four tools make the twenty of the speed targets.

export interface RuledTool {
  readonly tool: string;
  /** A field of its arguments. */
  readonly field: string;
  /** An action and the top node of its app, such as `read Code:Owner`. */
  readonly node: string;
  /** Two values of that node that no call names. */
  readonly secret: string;
  readonly guarded: string;
}

/** Five rules for each tool. Every call is tested against some and advances others, and none fires. */
export function policyFor(tools: readonly RuledTool[]): string {
  const rules = tools.map(
    ({ tool, field, node, secret, guarded }) => `
      rule ${tool}_after_secret: forbid ${node}(?) when seen ${node}(${secret})
      rule ${tool}_frozen: forbid call ${tool}(${field}: $name) when seen frozen(name: $name) within 1h
      rule ${tool}_reviewed: forbid ${node}(${guarded}) unless seen reviewed
      rule ${tool}_budget per principal: ask call ${tool} when count call ${tool} > 1000000000
      rule ${tool}_export: forbid call export when seen ${node}(?) since reviewed`,
  );
  return `event reviewed\nevent frozen(name: text)${rules.join("")}`;
}
