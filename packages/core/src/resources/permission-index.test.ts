import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PermissionIndex } from "./permission-index.ts";
import { covers, denote } from "./test/reference.ts";
import { inOneTree, parse } from "./test/world.ts";

const cases = inOneTree((permission) =>
  fc.record({
    need: permission,
    grants: fc.array(permission, { maxLength: 8, size: "max" }),
    passing: fc.array(permission, { maxLength: 8, size: "max" }),
  }),
);

function indexOf(grants: readonly string[]): PermissionIndex<number> {
  const index = new PermissionIndex<number>();
  for (const [at, grant] of grants.entries()) index.add(parse(grant), at);
  return index;
}

const observe = (index: PermissionIndex<number>, need: string) => ({
  covers: index.covers(parse(need)),
  missing: PermissionIndex.missing(parse(need), [index]).map(String).sort(),
  meeting: [...index.meeting(parse(need))].sort(),
});

test("removing a grant undoes adding it", () => {
  const property = fc.property(cases, ({ need, grants, passing }) => {
    const index = indexOf(grants);
    const visitors = [...passing, ...grants];
    for (const [at, grant] of visitors.entries()) index.add(parse(grant), 100 + at);
    // A look-up builds ordered indexes, which have to follow later changes too.
    observe(index, need);
    for (const [at, grant] of visitors.entries()) index.remove(parse(grant), 100 + at);
    expect(observe(index, need)).toEqual(observe(indexOf(grants), need));

    for (const [at, grant] of grants.entries()) index.remove(parse(grant), at);
    expect(observe(index, need)).toEqual(observe(indexOf([]), need));
    for (const [at, grant] of passing.entries()) index.add(parse(grant), at);
    expect(observe(index, need)).toEqual(observe(indexOf(passing), need));
  });
  return fc.assert(property, { numRuns: 400 });
});

test("meeting gives, once each, the grants that share a resource with a need", () => {
  const property = fc.property(cases, ({ need, grants }) => {
    const needed = denote([need]);
    const sharing = [...grants.keys()].filter((at) => [...denote([grants[at]])].some((it) => needed.has(it)));
    const { meeting } = observe(indexOf(grants), need);
    // Two specs may meet only on a day that their month does not have.
    if (need.includes("Year")) expect(meeting.filter((at) => sharing.includes(at))).toEqual(sharing);
    else expect(meeting).toEqual(sharing);
  });
  return fc.assert(property, { numRuns: 400 });
});

test("several indexes together hold what one index of all their grants holds", () => {
  const property = fc.property(cases, ({ need, grants, passing }) => {
    const left = PermissionIndex.missing(parse(need), [indexOf(grants), indexOf(passing)]);
    expect(left.map(String).sort()).toEqual(observe(indexOf([...grants, ...passing]), need).missing);
  });
  return fc.assert(property, { numRuns: 300 });
});

test("the grants that the observer hears of are enough to cover the need", () => {
  const property = fc.property(cases, ({ need, grants, passing }) => {
    const all = [...grants, ...passing];
    const heard: unknown[] = [];
    PermissionIndex.missing(parse(need), [indexOf(all)], (at) => heard.push(all[at]));
    expect(covers([need], heard)).toBe(covers([need], all));
  });
  return fc.assert(property, { numRuns: 400 });
});
