# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: Edits to the published contract, version: "1"}
actions:
  - target: $.paths['/lab/api/workspaces/{space_name}'].delete.responses
    update:
      "409":
        description: The workspace is pinned.
        content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
