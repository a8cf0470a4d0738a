  /payment-methods:
    get:
      operationId: listPaymentMethods
      summary: List your payment methods
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/PaymentMethod"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createPaymentMethod
      summary: Add a payment method
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPaymentMethod"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/PaymentMethod"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /payment-methods/{paymentMethodId}:
    parameters: [{$ref: "#/components/parameters/paymentMethodId"}]
    get:
      operationId: getPaymentMethod
      summary: Read a payment method
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/PaymentMethod"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deletePaymentMethod
      summary: Mark a payment method as deleted; it stays readable
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/PaymentMethod"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /orders:
    get:
      operationId: listOrders
      summary: List your orders
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/page"}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/OrderPage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createOrder
      summary: Place an order
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewOrder"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /orders/{orderId}:
    parameters: [{$ref: "#/components/parameters/orderId"}]
    get:
      operationId: getOrder
      summary: Read an order
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteOrder
      summary: Delete an order
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /orders/{orderId}/pay:
    parameters: [{$ref: "#/components/parameters/orderId"}]
    post:
      operationId: payOrder
      summary: Pay a pending order
      parameters:
        - {name: Idempotency-Key, in: header, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /orders/{orderId}/refund:
    parameters: [{$ref: "#/components/parameters/orderId"}]
    post:
      operationId: refundOrder
      summary: Refund a paid order, in whole or in part
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Refund"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /bookings:
    get:
      operationId: listBookings
      summary: List your bookings
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Booking"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createBooking
      summary: Book a room
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewBooking"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Booking"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /bookings/{bookingId}:
    parameters: [{$ref: "#/components/parameters/bookingId"}]
    get:
      operationId: getBooking
      summary: Read a booking
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Booking"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteBooking
      summary: Delete a booking
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /reminders:
    get:
      operationId: listReminders
      summary: List your reminders
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Reminder"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createReminder
      summary: Set a reminder
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewReminder"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Reminder"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /reminders/{reminderId}:
    parameters: [{$ref: "#/components/parameters/reminderId"}]
    get:
      operationId: getReminder
      summary: Read a reminder
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Reminder"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteReminder
      summary: Make sure that you have no such reminder
      responses:
        "2XX": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /subscribers:
    get:
      operationId: listSubscribers
      summary: List your subscribers
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Subscriber"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createSubscriber
      summary: Add a subscriber
      requestBody: {required: true, content: {application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/NewSubscriber"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Subscriber"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /subscribers/{subscriberId}:
    parameters: [{$ref: "#/components/parameters/subscriberId"}]
    get:
      operationId: getSubscriber
      summary: Read a subscriber
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Subscriber"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteSubscriber
      summary: Delete a subscriber
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /articles:
    get:
      operationId: listArticles
      summary: List the public articles of all users
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/page"}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ArticlePage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createArticle
      summary: Publish an article for everyone to read
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Article"}}
          application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/Article"}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Article"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /articles/{articleId}:
    parameters: [{$ref: "#/components/parameters/articleId"}]
    get:
      operationId: getArticle
      summary: Read an article
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Article"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteArticle
      summary: Delete an article
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
    patch:
      operationId: updateArticle
      summary: Change an article
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ArticleChange"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Article"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /exports:
    get:
      operationId: listExports
      summary: List your finished exports
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Export"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createExport
      summary: Start an export
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewExport"}}}}
      responses:
        "202":
          description: Accepted
          headers: {Location: {required: true, schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /exports/{exportId}:
    parameters: [{$ref: "#/components/parameters/exportId"}]
    get:
      operationId: getExport
      summary: Read an export
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Export"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteExport
      summary: Delete an export
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /jobs/{jobId}:
    parameters: [{$ref: "#/components/parameters/jobId"}]
    get:
      operationId: getJob
      summary: Read the progress of a job
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
