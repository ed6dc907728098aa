- id: flowsift-check
  name: flowsift check
  description: Checks the staged workflow files.
  language: node
  entry: flowsift check --ignore-unknown
  files: \.(json|jsonc|wt|yml|yaml|pipeline)$

- id: flowsift-convert
  name: flowsift convert
  description: Removes the editor's own state from the staged workflow files.
  language: node
  entry: flowsift convert --write --ignore-unknown
  files: \.(json|jsonc|wt|yml|yaml|pipeline)$

- id: flowsift-scrub
  name: flowsift scrub
  description: Fails if a staged workflow holds a secret, run state or a personal path.
  language: node
  entry: flowsift scrub --check --ignore-unknown
  files: \.(json|jsonc|wt|yml|yaml|pipeline|png|webp)$
