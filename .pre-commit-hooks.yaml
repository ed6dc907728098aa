- id: flowsift-check
  name: flowsift check
  description: Checks the staged workflow files.
  language: node
  entry: flowsift check --ignore-unknown
  files: \.(json|jsonc|wt)$

- id: flowsift-convert
  name: flowsift convert
  description: Removes the editor's own state from the staged workflow files.
  language: node
  entry: flowsift convert --write --ignore-unknown
  files: \.(json|jsonc|wt)$
