# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
overlay: 1.1.0
info: {title: The flag md5, version: "1"}
actions:
  - target: $.paths['/api/contents/{path}'].get.parameters
    update:
      - name: md5
        in: query
        description: 1 for the MD5 of a file or notebook.
        type: integer
        enum: [0, 1]
