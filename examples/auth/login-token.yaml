# A login that answers {"data": {"token": "..."}}. The template holds what the users share.
auth:
  - name: alice
    loginEndpointAuth:
      payloadUserPwd:
        username: alice
        password: ${ALICE_SECRET}
  - name: bob
    loginEndpointAuth:
      payloadUserPwd:
        username: bob
        password: ${BOB_SECRET}

authTemplate:
  loginEndpointAuth:
    endpoint: /api/login
    verb: POST
    contentType: application/json
    payloadUserPwd:
      usernameField: username
      passwordField: password
    token:
      extractFrom: body
      extractSelector: /data/token
      sendIn: header
      sendName: Authorization
      sendTemplate: Bearer {token}
