# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: What Jupyter Server does with a token set, version: "1"}
actions:
  - target: $.info
    update:
      description: |
        Serves files, notebooks and kernels to Jupyter's front ends.

        Compatibility: clients are generated from this document and refuse what it does not list.
        Within version 5, an existing operation gains no status code and no response field, and
        its errors keep their form.

  # Left out.
  - description: These start or stop processes. The kernels that remain are stand-ins.
    target: $.paths['/api/sessions', '/api/sessions/{session}', '/api/terminals', '/api/terminals/{terminal_id}']
    remove: true
  - target: $.paths['/api/kernels'].post
    remove: true
  - target: $.paths['/api/kernels/{kernel_id}'].delete
    remove: true
  - description: No kernel is installed, and the service does not hold this document.
    target: $.paths['/api/kernelspecs', '/api/spec.yaml']
    remove: true
  - target: $.definitions['Session', 'Terminal', 'KernelSpec', 'KernelSpecFile']
    remove: true
  - target: $.parameters['session', 'terminal_id']
    remove: true

  # Corrections.
  - description: With the slash, the version is a redirect.
    target: $.paths
    update: {/api: {}}
  - target: $.paths['/api']
    copy: $.paths['/api/']
  - target: $.paths['/api/']
    remove: true
  - description: Upstream says in words that these may be null.
    target: $.definitions.Contents.properties['size', 'mimetype', 'format', 'hash', 'hash_algorithm']
    update: {x-nullable: true}
  - target: $.definitions.Identity.properties['initials', 'avatar_url', 'color']
    update: {x-nullable: true}
  - description: Content is text, a notebook, a listing or null.
    target: $.definitions.Contents.properties.content.type
    remove: true
  - target: $.paths['/api/contents/{path}'].put.parameters[0].schema.properties.content.type
    remove: true
  - target: $.definitions.Contents.properties
    update:
      message: {type: string, description: Why a notebook is not valid.}
  - target: $.definitions.Kernel.properties
    update:
      reason: {type: string, description: Why the kernel did not start.}
  - target: $.paths['/api/contents/{path}'].get.parameters[?@.name == 'type'].enum
    update: [notebook]

  # Credentials, which upstream leaves out.
  - target: $
    update:
      securityDefinitions:
        token: {type: apiKey, in: header, name: Authorization, description: '"token", a space and the token.'}
      security: [{token: []}]
  - target: $.paths.*['get', 'post', 'put', 'patch', 'delete'].responses
    update:
      "403": {description: The caller is unknown or may not do this.}
  - target: $.paths['/api'].get.responses['403']
    remove: true
  - target: $.paths['/api'].get
    update: {security: []}

  # Refusals that the service gives, and the body that it gives them with.
  - target: $.definitions
    update:
      Error:
        type: object
        required: [message, reason]
        additionalProperties: false
        properties:
          message: {type: string}
          reason: {type: string, x-nullable: true}
          traceback: {type: string, description: Empty where it is present.}
  - target: $.paths['/api/contents/{path}']['put', 'patch', 'delete'].responses
    update:
      "404": {description: No such file or directory.}
  - target: $.paths['/api/contents/{path}'].patch.responses
    update:
      "409": {description: The new path is taken.}
  - target: $.paths['/api/contents/{path}'].delete.responses
    update:
      "400": {description: The path is hidden or is a directory that is not empty.}
  - target: $.paths['/api/contents/{path}/checkpoints/{checkpoint_id}'].*.responses
    update:
      "404": {description: No such file or checkpoint.}
  - target: $.paths['/api/me', '/api/resolvePath', '/api/config/{section_name}']['get', 'patch'].responses
    update:
      "400": {description: Bad request.}
  - target: $.paths['/api/kernels/{kernel_id}', '/api/kernels/{kernel_id}/interrupt', '/api/kernels/{kernel_id}/restart'].*.responses
    update:
      "404": {description: No such kernel.}
  - target: $.paths['/api/kernels/{kernel_id}/interrupt', '/api/kernels/{kernel_id}/restart'].post.responses
    update:
      "500": {description: The kernel's process did not comply.}
  - target: $.paths.*.*.responses['400'].schema
    remove: true
  - target: $.paths.*.*.responses['400', '403', '404', '409', '500']
    update:
      schema: {$ref: "#/definitions/Error"}
  - description: This one is a line of text, labelled as JSON.
    target: $.paths['/api/contents/{path}'].get.responses['404'].schema
    remove: true

  # Tighter than upstream's, and true of the service.
  - target: $.definitions['Contents', 'Checkpoints', 'Kernel']
    update: {type: object, additionalProperties: false}
  - target: $.paths['/api/contents/{path}'].get.parameters[?@.name == 'content' || @.name == 'hash']
    update: {enum: [0, 1]}
  - target: $.parameters.section_name
    update: {pattern: "^[A-Za-z0-9_]+$"}
