# Two users with fixed credentials. The first is the main user.
auth:
  - name: alice
    fixedHeaders:
      - name: X-API-Key
        value: ${ALICE_SECRET}
  - name: bob
    fixedHeaders:
      - name: X-API-Key
        value: ${BOB_SECRET}
