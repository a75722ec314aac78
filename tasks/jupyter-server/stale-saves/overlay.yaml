# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: The field expected_hash, version: "1"}
actions:
  - target: $.paths['/api/contents/{path}'].put.parameters[0].schema.properties
    update:
      expected_hash:
        type: string
        x-nullable: true
        description: Save only if the file still has this hash.
