groups:
  # Uploads a definition whose path /outside is a reference. The form is spelt
  # out because the file's text depends on where the sample is.
  referring:
    inputs: {to: null}
    steps:
      - id: added
        http:
          post: /upload
          headers: {Content-Type: multipart/form-data; boundary=part}
          body: "--part\r\nContent-Disposition: form-data; name=file; filename=api.yaml\r\n\r\n\
            openapi: 3.1.0\ninfo: {title: '${uuid}'}\nservers: [{url: '${sample}'}]\n\
            paths: {/inside: {get: {}}, /outside: {$ref: '${to}'}}\r\n--part--\r\n"
        cleanup:
          - http: {delete: "/projects/${added.json.project_id}"}
    outputs: {id: "${added.json.project_id}", operations: "${added.json.operations}"}

scenarios:
  - name: a reference inside an upload is followed
    steps:
      - use: {group: referring, with: {to: "#/paths/~1inside"}}
        expect: {operations: 2}

  - name: an upload reads no file of the server's
    steps:
      - use: {group: referring, with: {to: testdata/private.yaml}}
        expect: {operations: 1}
      - use: {group: referring, with: {to: ../suites/testdata/private.yaml}}
        expect: {operations: 1}
      - http: {post: /import, json: {url: testdata/notes.yaml}}
        expect: {status: 422}

  - name: an upload fetches no address, and sets no target
    steps:
      - id: upload
        use: {group: referring, with: {to: "${sample}/openapi.json#/paths/~1payments"}}
        expect: {operations: 1}
      - http: {post: /runs, json: {project_id: "${upload.id}"}}
        expect: {status: 409}
