components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  responses:
    Refused: {description: Refused, content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
  parameters:
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
    page: {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
    projectId: {name: projectId, in: path, required: true, schema: {type: string, format: uuid}}
    taskId: {name: taskId, in: path, required: true, schema: {type: integer}}
    commentId: {name: commentId, in: path, required: true, schema: {type: integer}}
    attachmentId: {name: attachmentId, in: path, required: true, schema: {type: string}}
    paymentMethodId: {name: paymentMethodId, in: path, required: true, schema: {type: string}}
    orderId: {name: orderId, in: path, required: true, schema: {type: string}}
    bookingId: {name: bookingId, in: path, required: true, schema: {type: integer}}
    reminderId: {name: reminderId, in: path, required: true, schema: {type: string}}
    subscriberId: {name: subscriberId, in: path, required: true, schema: {type: integer}}
    articleId: {name: articleId, in: path, required: true, schema: {type: string}}
    exportId: {name: exportId, in: path, required: true, schema: {type: string}}
    jobId: {name: jobId, in: path, required: true, schema: {type: string}}
    noteId: {name: noteId, in: path, required: true, schema: {type: string, minLength: 1}}
    tagId: {name: tagId, in: path, required: true, schema: {type: string}}
    key: {name: key, in: path, required: true, schema: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_]*$", examples: [REGION]}}
    monitorId: {name: monitorId, in: path, required: true, schema: {type: string}}
    muteId: {name: muteId, in: path, required: true, schema: {type: string}}
    groupId: {name: groupId, in: path, required: true, schema: {type: string}}
  schemas:
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
        field: {type: string}
    Page:
      type: object
      required: [data, paging]
      properties:
        paging:
          type: object
          required: [total, nextPage]
          properties: {total: {type: integer}, nextPage: {type: [integer, "null"]}}
    ProjectPage: {allOf: [{$ref: "#/components/schemas/Page"}, {properties: {data: {type: array, items: {$ref: "#/components/schemas/Project"}}}}]}
    TaskPage: {allOf: [{$ref: "#/components/schemas/Page"}, {properties: {data: {type: array, items: {$ref: "#/components/schemas/Task"}}}}]}
    CommentPage: {allOf: [{$ref: "#/components/schemas/Page"}, {properties: {data: {type: array, items: {$ref: "#/components/schemas/Comment"}}}}]}
    OrderPage: {allOf: [{$ref: "#/components/schemas/Page"}, {properties: {data: {type: array, items: {$ref: "#/components/schemas/Order"}}}}]}
    ArticlePage: {allOf: [{$ref: "#/components/schemas/Page"}, {properties: {data: {type: array, items: {$ref: "#/components/schemas/Article"}}}}]}
    NotePage: {allOf: [{$ref: "#/components/schemas/Page"}, {properties: {data: {type: array, items: {$ref: "#/components/schemas/Note"}}}}]}

    Health:
      type: object
      required: [status]
      additionalProperties: false
      properties: {status: {type: string, enum: [ok]}}
    Plan:
      type: object
      required: [code, name, price]
      properties: {code: {type: string, format: plan-code}, name: {type: string}, price: {type: integer}}
    Login:
      type: object
      required: [username, password]
      properties: {username: {type: string}, password: {type: string, format: password}}
    Session:
      type: object
      required: [accessToken, expiresIn]
      properties: {accessToken: {type: string}, expiresIn: {type: number}}
    User:
      type: object
      required: [id, username, email]
      properties: {id: {type: integer}, username: {type: string}, email: {type: string, format: email}}
    UserChange:
      type: object
      properties: {email: {type: string, format: email}}
    PasswordChange:
      type: object
      required: [newPassword]
      properties: {newPassword: {type: string, minLength: 8}}
    Settings:
      type: object
      required: [siteName, retentionDays]
      properties: {siteName: {type: string}, retentionDays: {type: integer, minimum: 1}}
    Usage:
      type: object
      required: [objects]
      properties: {objects: {type: integer}}
    Search:
      oneOf:
        - {type: object, required: [by, text], properties: {by: {const: text}, text: {type: string}}}
        - {type: object, required: [by, tag], properties: {by: {const: tag}, tag: {type: string}}}

    NewProject:
      type: object
      required: [name, slug, template]
      properties:
        name: {type: string, minLength: 3, maxLength: 40}
        slug: {type: string, pattern: "^[a-z][a-z0-9-]{2,39}$", examples: [roadmap]}
        template: {type: string, enum: [blank, kanban], default: blank}
        description: {type: [string, "null"], maxLength: 200}
    ProjectChange:
      type: object
      properties:
        name: {type: string, minLength: 3, maxLength: 40}
        description: {type: [string, "null"], maxLength: 200}
    Project:
      type: object
      required: [id, name, slug, ownerId, private, revision, createdAt]
      properties:
        id: {type: string, format: uuid}
        name: {type: string}
        slug: {type: string}
        template: {type: string}
        description: {type: [string, "null"]}
        ownerId: {type: integer}
        private: {type: boolean}
        revision: {type: integer}
        createdAt: {type: string, format: date-time}
    NewTask:
      type: object
      required: [title]
      properties:
        title: {type: string, minLength: 1, maxLength: 80}
        priority: {type: string, enum: [low, normal, high], default: normal}
        estimate: {type: integer, minimum: 1, maximum: 40}
        dueDate: {type: string, format: date}
        reviewer:
          type: object
          required: [email]
          properties: {email: {type: string, format: email}, note: {type: string}}
    TaskChange:
      type: object
      required: [title, priority]
      properties:
        title: {type: string, minLength: 1, maxLength: 80}
        priority: {type: string, enum: [low, normal, high]}
    Task:
      type: object
      required: [id, projectId, title, priority, status, completedAt]
      properties:
        id: {type: integer}
        projectId: {type: string, format: uuid}
        title: {type: string}
        priority: {type: string}
        estimate: {type: integer}
        dueDate: {type: string, format: date}
        reviewer: {type: object, properties: {email: {type: string}, note: {type: string}}}
        status: {type: string, enum: [open, active, done]}
        completedAt: {type: [string, "null"], format: date-time}
    NewComment:
      type: object
      required: [body]
      properties: {body: {type: string, minLength: 2, maxLength: 500}}
    CommentChange:
      type: object
      properties: {body: {type: string, minLength: 2, maxLength: 500}, pinned: {type: boolean}}
    Comment:
      type: object
      required: [id, taskId, ownerId, body]
      properties: {id: {type: integer}, taskId: {type: integer}, ownerId: {type: integer}, body: {type: string}, pinned: {type: boolean}}
    NewAttachment:
      type: object
      required: [file, purpose]
      properties:
        file: {type: string, format: binary}
        purpose: {type: string, enum: [design, contract]}
        caption: {type: string, maxLength: 60}
    Attachment:
      type: object
      required: [id, size]
      properties: {id: {type: string}, size: {type: integer}, purpose: {type: string}, caption: {type: string}}

    NewPaymentMethod:
      oneOf: [{$ref: "#/components/schemas/NewCard"}, {$ref: "#/components/schemas/NewBankAccount"}]
      discriminator:
        propertyName: type
        mapping: {card: "#/components/schemas/NewCard", bank: "#/components/schemas/NewBankAccount"}
    NewCard:
      type: object
      required: [type, number, expiryMonth]
      properties:
        type: {const: card}
        number: {type: string, pattern: "^[0-9]{16}$", writeOnly: true}
        expiryMonth: {type: integer, minimum: 1, maximum: 12}
    NewBankAccount:
      type: object
      required: [type, iban, holder]
      properties:
        type: {const: bank}
        iban: {type: string, pattern: "^[A-Z]{2}[0-9]{18}$", writeOnly: true}
        holder: {type: string, minLength: 1}
    PaymentMethod:
      type: object
      required: [id, type, status]
      properties:
        id: {type: string}
        status: {type: string, enum: [active, deleted]}
        deletedAt: {type: string, format: date-time}
      oneOf:
        - {required: [expiryMonth], properties: {type: {const: card}, expiryMonth: {type: integer}}}
        - {required: [verified], properties: {type: {const: bank}, holder: {type: string}, verified: {type: boolean}}}
    NewOrder:
      type: object
      required: [paymentMethodId, planCode, delivery, lines]
      properties:
        paymentMethodId: {type: string}
        planCode: {type: string}
        delivery: {type: string, enum: [ship, pickup]}
        address: {type: string, minLength: 1}
        coupon: {type: string}
        giftCard: {type: string}
        lines:
          type: array
          minItems: 1
          maxItems: 10
          items:
            type: object
            required: [sku, quantity]
            properties: {sku: {type: string, minLength: 1}, quantity: {type: integer, minimum: 1, maximum: 99}}
    Order:
      type: object
      required: [id, ownerId, paymentMethodId, status, total]
      properties:
        id: {type: string}
        ownerId: {type: integer}
        paymentMethodId: {type: string}
        planCode: {type: string}
        delivery: {type: string}
        lines: {type: array, items: {type: object, properties: {sku: {type: string}, quantity: {type: integer}}}}
        status: {type: string, enum: [pending, paid, refunded]}
        total:
          type: object
          required: [amount, currency]
          properties: {amount: {type: integer}, currency: {type: string}}
    Refund:
      type: object
      required: [percent]
      properties: {percent: {type: number, exclusiveMinimum: 0, maximum: 100}}

    NewBooking:
      type: object
      required: [title, startsAt, endsAt, seats, contact]
      properties:
        title: {type: string, minLength: 1}
        startsAt: {type: string, format: date-time}
        endsAt: {type: string, format: date-time}
        timezone: {type: string}
        seats: {type: integer, minimum: 1, maximum: 30}
        contact:
          type: object
          required: [name, email]
          properties: {name: {type: string}, email: {type: string, format: email}}
    Booking:
      type: object
      required: [id, ownerId, title, startsAt, endsAt, seats]
      properties:
        id: {type: integer}
        ownerId: {type: integer}
        title: {type: string}
        startsAt: {type: string, format: date-time}
        endsAt: {type: string, format: date-time}
        seats: {type: integer}
        contact: {type: object, properties: {name: {type: string}, email: {type: string}}}
    NewReminder:
      type: object
      required: [text, channel]
      properties: {text: {type: string, minLength: 1}, channel: {type: string}}
    Reminder:
      type: object
      required: [id, text, channel]
      properties: {id: {type: string}, text: {type: string}, channel: {type: string}}
    NewSubscriber:
      type: object
      required: [email, frequency]
      properties:
        email: {type: string, format: email}
        frequency: {type: string, enum: [daily, weekly]}
        name: {type: string, maxLength: 50}
    Subscriber:
      type: object
      required: [id, email, status]
      properties:
        id: {type: integer}
        email: {type: string}
        name: {type: string}
        frequency: {type: string}
        status: {type: string, enum: [pending, confirmed]}
    Article:
      type: object
      required: [id, title, views, public]
      properties:
        id: {type: string, readOnly: true}
        title: {type: string, minLength: 1, maxLength: 100}
        summary: {type: string, maxLength: 200}
        keywords: {type: array, maxItems: 5, uniqueItems: true, items: {type: string}}
        views: {type: integer, readOnly: true}
        public: {type: boolean, readOnly: true}
    ArticleChange:
      type: object
      properties: {title: {type: string, minLength: 1, maxLength: 100}, summary: {type: string, maxLength: 200}}
    NewExport:
      type: object
      required: [format]
      properties: {format: {type: string, enum: [csv, json, xml]}}
    Export:
      type: object
      required: [id, format]
      properties: {id: {type: string}, format: {type: string}}
    Job:
      type: object
      required: [id, status]
      properties:
        id: {type: string}
        status: {type: string, enum: [running, succeeded]}
        exportId: {type: string}

    NewNote:
      type: object
      required: [text]
      properties: {id: {type: string}, text: {type: string, minLength: 1}, tag: {type: string}}
    Note:
      type: object
      required: [id, text]
      properties: {id: {type: string}, text: {type: string}, tag: {type: string}}
    NoteSelection:
      type: object
      properties: {ids: {type: array, items: {type: string}}}
    NewTag:
      type: object
      required: [name]
      properties: {name: {type: string, minLength: 1, examples: [urgent]}}
    Tag:
      type: object
      required: [id, name]
      properties: {id: {type: string}, name: {type: string}}
    VariableValue:
      type: object
      required: [value]
      properties: {value: {type: string, maxLength: 100}}
    Variable:
      type: object
      required: [key, value]
      properties: {key: {type: string}, value: {type: string}}
    Labels: {type: object, additionalProperties: {type: string}, examples: [{env: production}]}
    Monitor:
      type: object
      required: [id, name, url, secret, intervalSeconds, muted]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, minLength: 1}
        url: {type: string, format: uri, examples: ["https://status.example.com/ping"]}
        secret: {type: string, minLength: 6, writeOnly: true}
        intervalSeconds: {type: integer, minimum: 10, maximum: 3600, multipleOf: 10}
        labels: {$ref: "#/components/schemas/Labels"}
        muted: {type: boolean, readOnly: true}
    NewMute:
      type: object
      required: [matchers]
      properties:
        matchers:
          type: array
          minItems: 1
          items:
            type: object
            required: [name, value]
            properties:
              name: {type: string, examples: [env]}
              value: {type: string, examples: [production]}
              isEqual: {type: boolean, default: true}
    Mute:
      type: object
      required: [id, matchers]
      properties: {id: {type: string}, matchers: {type: array, items: {type: object}}}
    NewGroup:
      type: object
      required: [name, selector]
      properties:
        name: {type: string, minLength: 1}
        selector: {$ref: "#/components/schemas/Labels"}
    Group:
      type: object
      required: [id, name, selector]
      properties: {id: {type: string}, name: {type: string}, selector: {$ref: "#/components/schemas/Labels"}}
