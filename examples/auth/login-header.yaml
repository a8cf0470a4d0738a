# A login with a body of your own, whose token comes in a header and goes in the query.
auth:
  - name: alice
    loginEndpointAuth:
      endpoint: /api/login
      verb: POST
      contentType: application/json
      payloadRaw: '{"username": "alice", "password": "${ALICE_SECRET}"}'
      token:
        extractFrom: header
        extractSelector: X-Auth-Token
        sendIn: query
        sendName: access_token
