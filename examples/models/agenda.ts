// Two trees over the same events: by date and by kind. The app's own difference relates them.
import { defineApp, integer, oneOf, type Permission, parsePermission } from "@ac4a/core";

const Kind = oneOf(["work", "family", "health"]);
const Month = integer({ min: 1, max: 12, partitioned: true, children: { Kind } });

export const Agenda = defineApp("Agenda", {
  actions: ["read", "create"],
  resources: { Year: integer({ partitioned: true, children: { Month } }), Kind },
  difference: (need, have, byTree) => byTree(byDate(need), byDate(have)),
});

/** The events of a kind are that kind's events in every month of every year. */
function byDate(permission: Permission): Permission {
  const [top] = permission.path;
  if (top?.name !== "Kind") return permission;
  return parsePermission([Agenda], `${permission.action} Agenda:Year(?)::Month(?)::Kind(${top.value})`);
}
