# The OAuth2 client credentials grant. tokenUrl is a full URL, or a path on the target.
auth:
  - name: alice
    oauth2:
      tokenUrl: /oauth/token
      clientId: alice
      clientSecret: ${ALICE_SECRET}
      scopes: [read, write]
      params:
        audience: https://api.example.test
