# A token goes where the definition's security scheme says: a header, a query
# parameter or a cookie. For basic authentication, write user:password.
auth:
  - name: alice
    token: alice:${ALICE_SECRET}
