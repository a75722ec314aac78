# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: Erasing a leaver, version: "1"}
actions:
  - target: $.paths
    update:
      /employees/{id}/erase:
        parameters:
          - $ref: "#/components/parameters/Id"
        post:
          summary: Erase the personal details of someone who has left
          responses:
            "204": {description: They are erased.}
            "401": {$ref: "#/components/responses/Unauthorized"}
            "404": {$ref: "#/components/responses/NotFound"}
            "409": {$ref: "#/components/responses/Conflict"}
