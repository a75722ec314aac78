# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: What JupyterLab Server does with a token set, version: "1"}
actions:
  - target: $.info
    update:
      description: |
        Keeps JupyterLab's settings and workspaces, and serves its themes, translations and licenses.

        Compatibility: clients are generated from this document and refuse what it does not list.
        Within version 1, an existing operation gains no status code and no response field, loses no
        required field, and its errors keep their form.

  # Corrections.
  - description: Specmatic matches no request to a path that is written with an escape.
    target: $.paths
    update: {/lab/api/listings/@jupyterlab/extensionmanager-extension/listings.json: {}}
  - target: $.paths['/lab/api/listings/@jupyterlab/extensionmanager-extension/listings.json']
    copy: $.paths['/lab/api/listings/%40jupyterlab/extensionmanager-extension/listings.json']
  - target: $.paths['/lab/api/listings/%40jupyterlab/extensionmanager-extension/listings.json']
    remove: true
  - target: $.paths.*.get.responses['200'].content['application/json'].schema.properties['blocked_extension_uris', 'allowed_extension_uris']
    remove: true
  - target: $.paths.*.get.responses['200'].content['application/json'].schema[?@.blocked_extensions]
    update:
      blocked_extensions_uris: {type: array, items: {type: string}}
      allowed_extensions_uris: {type: array, items: {type: string}}
  - target: $.components.schemas.TranslationEntry.properties['data', 'message']
    remove: true
  - target: $.components.schemas.TranslationEntry.properties
    update:
      displayName: {type: string}
      nativeName: {type: string}
  - target: $.paths['/lab/api/licenses/'].get.responses['200'].content['application/markdown']
    remove: true
  - target: $.paths['/lab/api/licenses/'].get.responses['200'].content
    update:
      text/markdown: {schema: {type: string}}
  - description: A workspace's metadata is kept as the client sent it.
    target: $.components.schemas.Workspace.properties.metadata
    update: {additionalProperties: true}

  # Credentials and refusals, which upstream leaves out.
  - target: $
    update:
      security: [{token: []}]
      components:
        securitySchemes:
          token: {type: apiKey, in: header, name: Authorization, description: '"token", a space and the token.'}
        schemas:
          Error:
            type: object
            required: [message, reason]
            additionalProperties: false
            properties:
              message: {type: string}
              reason: {type: string, nullable: true}
  - target: $.paths.*['get', 'put', 'delete'].responses
    update:
      "403": {description: The caller is unknown or may not do this.}
  - target: $.paths.*['put', 'delete'].responses
    update:
      "400": {description: The request cannot be carried out.}
  - target: $.paths['/lab/api/settings/{schema_name}']['get', 'put'].responses
    update:
      "404": {description: No such schema.}
  - target: $.paths['/lab/api/workspaces/{space_name}'].delete.responses
    update:
      "404": {description: No such workspace.}
  - target: $.paths.*.*.responses['400', '403', '404']
    update:
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  - description: Themes are static files, open to all.
    target: $.paths['/lab/api/themes/{theme_file}'].get.responses['403']
    remove: true
  - target: $.paths['/lab/api/themes/{theme_file}'].get
    update:
      security: []
      responses:
        "404": {description: No such file.}

  # Tighter than upstream's.
  - target: $.paths['/lab/api/settings/'].get.responses['200'].content['application/json'].schema
    update: {type: object, required: [settings], additionalProperties: false}
  - target: $.components.schemas.SettingsEntry
    update:
      required: [id, schema, version, raw, settings, last_modified, created]
      additionalProperties: false
  - target: $.paths['/lab/api/settings/{schema_name}'].put.requestBody.content['application/json'].schema
    update: {required: [raw]}
  - target: $.paths['/lab/api/workspaces/'].get.responses['200'].content['application/json'].schema
    update:
      required: [workspaces]
      properties:
        workspaces: {required: [ids, values], additionalProperties: false}
  - description: The service returns what it was given, so this holds while clients send both parts.
    target: $.components.schemas.Workspace
    update:
      required: [data, metadata]
      properties:
        metadata: {required: [id]}
