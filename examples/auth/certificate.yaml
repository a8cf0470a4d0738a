# A client certificate. A relative path starts at this file's folder.
auth:
  - name: alice
    clientCertificate:
      certFile: ${CERT_DIR}/alice.crt
      keyFile: ${CERT_DIR}/alice.key
