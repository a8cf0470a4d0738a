openapi: 3.1.0
info: {title: Ways to spell an API, version: "1"}
x-parts:
  body: &body {content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}
  ok: &ok {"200": {description: OK}}
  created: &created {"201": {description: Created}}
  list: &list {"200": {description: OK, content: {application/json: {schema: {type: array}}}}}
  one: &one {"200": {description: OK, content: {application/json: {schema: {type: object}}}}}
paths:
  /users:
    post: {tags: [create], requestBody: *body, responses: *created}
  /users/{username}:
    get: {tags: [read], responses: *ok}
    post: {tags: [update], requestBody: *body, responses: *ok}
  /users/search:
    post: {tags: [read], requestBody: *body, responses: *ok}
  /users/purge:
    post: {tags: [action], responses: *ok}
  /users/bulk_delete:
    post: {tags: [delete], requestBody: *body, responses: *ok}
  /users/find-and-replace:
    post: {tags: [update], requestBody: *body, responses: *ok}
  /users/{username}/delete:
    get: {tags: [action], responses: *ok}
  /teams:
    post: {tags: [create], requestBody: *body, responses: *ok}
  /teams/{teamId}:
    get: {tags: [read], responses: *ok}
  /teams/by-name/{name}:
    get: {tags: [read], responses: *ok}
  /teams/{teamId}/members/{username}:
    put: {tags: [create], responses: *ok}
  /teams/{teamId}:archive:
    post: {tags: [action], responses: *ok}
  /repos:
    post: {tags: [create], requestBody: *body, responses: *created}
  /repos/{owner}/{repo}:
    get: {tags: [read], responses: *ok}
  /repos/{owner}/{repo}/pull:
    post: {tags: [action], responses: *ok}
  /variables/{key}:
    put: {tags: [create], requestBody: *body, responses: *ok}
    delete: {tags: [delete], responses: *ok}
  /policies/{name}:
    post: {tags: [create], requestBody: *body, responses: *ok}
    delete: {tags: [delete], responses: *ok}
  /alerts:
    get: {tags: [read], responses: *list}
    post: {tags: [create], requestBody: *body, responses: *ok}
  /headers:
    get: {tags: [read], responses: *one}
    post: {tags: [update], requestBody: *body, responses: *ok}
  /config/origins:
    get: {tags: [read], responses: *ok}
    post: {tags: [update], requestBody: *body, responses: *ok}
  /rate-limits:
    post: {tags: [create], requestBody: *body, responses: *created}
  /markdown:
    post: {tags: [read], operationId: renderMarkdown, requestBody: *body, responses: *ok}
  /reconcile:
    post: {tags: [action], responses: *ok}
  /logout:
    get: {tags: [action], responses: *ok}
  /me:
    patch: {tags: [update], requestBody: *body, responses: *ok}
  /me/password:
    post: {tags: [update], requestBody: *body, responses: *ok}
  /orders/coupon/{coupon}:
    get: {tags: [read], responses: *ok}
  /orders:
    post:
      tags: [create]
      responses: *created
      requestBody:
        content:
          application/json:
            schema:
              required: [buyer_id]
              properties:
                id: {type: integer}
                buyer_id: {type: integer, description: The user who pays}
                team: {type: string}
                title: {type: string}
                coupon: {type: string}
                limit: {type: integer}
                note: {type: string}
                labels: {type: object, additionalProperties: {type: string}}
                filter: {type: string}
  /orders/all:
    get: {tags: [read], summary: All, responses: *ok}
  /orders/pause:
    get: {tags: [action], summary: Pause the orders, responses: *ok}
