# The OAuth2 password grant. Add clientSecret if the client has one.
auth:
  - name: alice
    oauth2:
      tokenUrl: /oauth/token
      clientId: web
      username: alice
      password: ${ALICE_SECRET}
