openapi: 3.1.0
info: {title: Notes, version: "1"}
servers: [{url: "https://notes.example.test"}]
paths:
  /notes:
    get:
      responses: {"200": {description: The notes}}
