# A user who is created before the first login, under a made-up name. Assay does
# not delete the account afterwards.
auth:
  - name: newcomer
    createUsers:
      endpoint: /api/users
      verb: POST
      contentType: application/json
      payloadRaw: '{"username": "{$name}", "password": "${ALICE_SECRET}"}'
      generators:
        - placeHolder: "{$name}"
          prefix: assay_
          maxLength: 16
    loginEndpointAuth:
      endpoint: /api/login
      verb: POST
      contentType: application/json
      payloadRaw: '{"username": "{$name}", "password": "${ALICE_SECRET}"}'
      token:
        extractFrom: body
        extractSelector: /data/token
        sendIn: header
        sendName: Authorization
        sendTemplate: Bearer {token}
