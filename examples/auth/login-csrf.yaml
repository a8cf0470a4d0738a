# A login form with a CSRF token. The token is read from the page first, goes in
# the form, and then goes in a header of every request.
auth:
  - name: alice
    loginEndpointAuth:
      endpoint: /account/login
      verb: POST
      contentType: application/x-www-form-urlencoded
      payloadUserPwd:
        username: alice
        password: ${ALICE_SECRET}
        usernameField: username
        passwordField: password
      expectCookies: true
      csrf:
        endpoint: /account/login
        extractFrom: html
        extractSelector: _csrf
        loginField: _csrf
        sendName: X-CSRF-Token
