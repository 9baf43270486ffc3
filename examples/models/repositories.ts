// Owner, repository and issue: a grant at any level covers all that is below it.
import { defineApp, integer, text } from "@ac4a/core";

// The host reads Acme and acme as one name, so grants must too.
const normalize = (name: string) => name.toLowerCase();

export const Code = defineApp("Code", {
  actions: ["read", "write", "create"],
  resources: {
    Owner: text({
      normalize,
      children: { Repo: text({ normalize, children: { Issue: integer({ min: 1 }) } }) },
    }),
  },
});

export const tools = {
  list_repos: "read Code:Owner($owner)::Repo(?)",
  get_issue: "read Code:Owner($owner)::Repo($repo)::Issue($number)",
  open_issue: "create Code:Owner($owner)::Repo($repo)::Issue(?)",
  delete_repo: "write Code:Owner($owner)::Repo($repo)",
};
