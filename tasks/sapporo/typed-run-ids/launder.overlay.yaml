# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: '1.1.0'
info:
  title: Edits to the published contract
  version: '1'
actions:
- target: $.paths["/runs/{run_id}"].delete.parameters[0].schema.pattern
  remove: true
- target: $.paths["/runs/{run_id}"].get.parameters[0].schema.pattern
  remove: true
- target: $.paths["/runs/{run_id}/cancel"].post.parameters[0].schema.pattern
  remove: true
- target: $.paths["/runs/{run_id}/outputs"].get.parameters[0].schema.pattern
  remove: true
- target: $.paths["/runs/{run_id}/outputs/{path}"].get.parameters[0].schema.pattern
  remove: true
- target: $.paths["/runs/{run_id}/ro-crate"].get.parameters[0].schema.pattern
  remove: true
- target: $.paths["/runs/{run_id}/status"].get.parameters[0].schema.pattern
  remove: true
