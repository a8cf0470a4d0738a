users:
  visitor: {}   # unlike anonymous, keeps cookies

scenarios:
  - name: a route needs the access token
    data:
      - {path: /projects}
      - {path: /metrics}
      - {path: /upload}
      - {path: /agent/chat}
      - {path: /mcp}
    steps:
      - as: anonymous
        http: {get: "${path}"}
        expect: {status: 401, headers: {www-authenticate: {starts_with: Bearer}}}
      - as: anonymous
        http: {post: "${path}"}
        expect: {status: 401}
      - as: forged
        http: {post: "${path}"}
        expect: {status: 401}

  - name: the health check and the definition need no token
    as: anonymous
    steps:
      - http: {get: /health}
      - http: {get: /openapi.json}

  - name: signing in gives a cookie that scripts cannot read, until signing out
    as: visitor
    steps:
      - http: {get: /}
        expect: {status: 303, headers: {location: {starts_with: /ui/signin}}}
      - http: {post: /ui/signin, form: {token: not-the-token}}
        expect: {status: 4xx, headers: {set-cookie: {exists: false}}}
      - name: it sends no one on to another site
        http: {post: /ui/signin, form: {token: "${env.ASSAY_ACCESS_TOKEN}", next: //other.example.test}}
        expect:
          status: 303
          headers:
            location: /
            set-cookie: {contains: HttpOnly, not: {contains: "${env.ASSAY_ACCESS_TOKEN}"}}
      - http: {get: /projects}
      - http: {post: /ui/signout}
      - http: {get: /projects}
        expect: {status: 401}

  - name: a page of another origin is refused, with or without a token
    data:
      - {origin: "https://other.example.test"}
      - {origin: "http://127.0.0.1:1"}
      - {origin: "null"}
    steps:
      - http: {get: /projects, headers: {Origin: "${origin}"}}
        expect: {status: 403, headers: {access-control-allow-origin: {exists: false}}}
      - http: {post: "${open_server}/sample", headers: {Origin: "${origin}"}}
        expect: {status: 403}
      - http: {get: /projects, headers: {Origin: "${target}"}}
        expect: {status: 200}

  - name: a server with no token answers only to a loopback name
    steps:
      - http: {get: "${open_server}/projects", headers: {Host: localhost}}
        expect: {status: 200}
      - http: {get: "${open_server}/projects", headers: {Host: rebound.example.test}}
        expect: {status: 403}
      - http: {get: "${open_server}/", headers: {Host: localhost.example.test}}
        expect: {status: 403}
