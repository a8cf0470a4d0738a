# A login form that sets a session cookie.
auth:
  - name: alice
    loginEndpointAuth:
      endpoint: /login
      verb: POST
      contentType: application/x-www-form-urlencoded
      payloadUserPwd:
        username: alice
        password: ${ALICE_SECRET}
        usernameField: username
        passwordField: password
      expectCookies: true
