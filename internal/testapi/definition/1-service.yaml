openapi: 3.1.0
info:
  title: Workbench
  version: "1.0"
  description: Projects, billing, publishing and monitoring for small teams.
servers:
  - url: /v1
security:
  - bearer: []
paths:
  /health:
    get:
      operationId: getHealth
      summary: Say whether the service is up
      security: []
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /plans:
    get:
      operationId: listPlans
      summary: List the plans on sale
      security: [{}, {bearer: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Plan"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /greeting:
    get:
      operationId: getGreeting
      summary: Render a greeting card
      security: []
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {text/html: {schema: {type: string}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /auth/login:
    post:
      operationId: logIn
      summary: Exchange a password for a short-lived token
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Login"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /auth/logout:
    post:
      operationId: logOut
      summary: Revoke the current token
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /me:
    get:
      operationId: getMe
      summary: Read the current user
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    patch:
      operationId: updateMe
      summary: Change the current user
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/UserChange"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /me/password:
    post:
      operationId: changePassword
      summary: Change the password and end every session
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PasswordChange"}}}}
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /settings:
    get:
      operationId: getSettings
      summary: Read the settings of the installation
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    put:
      operationId: replaceSettings
      summary: Replace the settings of the installation
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /maintenance/purge:
    post:
      operationId: purge
      summary: Purge stored data
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /dashboard:
    get:
      operationId: getDashboard
      summary: Render the dashboard
      responses:
        "200": {description: OK, content: {text/html: {schema: {type: string}}}}
        "302": {description: To the sign-in page}
        4XX: {$ref: "#/components/responses/Refused"}
  /search:
    post:
      operationId: search
      summary: Search the notes
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/NotePage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /reports/summary:
    get:
      operationId: getSummary
      summary: Count the objects of the current user
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Usage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /reports/usage:
    get:
      operationId: getUsage
      summary: Report the usage in a period
      parameters:
        - {name: period, in: query, required: true, schema: {type: string, enum: [day, month]}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Usage"}}}}
        "429":
          description: Too many requests
          headers: {Retry-After: {required: true, schema: {type: integer}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /reports/forecast:
    get:
      operationId: getForecast
      summary: Forecast the usage, where the installation can
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Usage"}}}}
        default: {$ref: "#/components/responses/Refused"}
