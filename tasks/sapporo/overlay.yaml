# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: What sapporo does with authentication on, version: "1"}
actions:
  - target: $.info
    update:
      description: |
        Runs workflows, and reports on them, in the manner of the GA4GH Workflow Execution Service.

        Compatibility: clients are generated from this document and refuse what it does not list.
        Within version 2, an existing operation gains no status code, response field or run state,
        and accepts no new form of run id.
  - target: $.servers
    remove: true

  # Corrections.
  - description: The service answers a request that fails validation with 400.
    target: $.paths.*.*.responses['422']
    remove: true
  - target: $.components.schemas['HTTPValidationError', 'ValidationError']
    remove: true
  - target: $.paths.*.*.responses['400', '401']
    update:
      content: {application/json: {schema: {$ref: "#/components/schemas/ErrorResponse"}}}
  - description: A file is served with the media type of its extension.
    target: $.paths['/runs/{run_id}/outputs/{path}'].get.responses['200']
    update:
      content: {"*/*": {}}
  - target: $.paths['/runs/{run_id}/ro-crate'].get.responses['200'].content['application/json']
    remove: true

  # Credentials, which the generated document leaves out.
  - target: $.paths['/me', '/runs', '/runs/{run_id}', '/runs/{run_id}/status', '/runs/{run_id}/cancel', '/runs/{run_id}/outputs', '/runs/{run_id}/outputs/{path}', '/runs/{run_id}/ro-crate'].*
    update:
      security: [{bearerAuth: []}]
  - target: $.paths['/service-info'].get
    update:
      security: [{}, {bearerAuth: []}]
  - target: $.components.securitySchemes.oauth2PasswordFlow
    remove: true

  # Tighter than upstream's, and true of the service.
  - target: $.paths.*[?@.security].parameters[?@.name == 'run_id'].schema
    update:
      pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
  - target: $.components.schemas['ErrorResponse', 'Log', 'RunId', 'RunListResponse', 'RunLog', 'RunStatus', 'RunSummary']
    update:
      additionalProperties: false
