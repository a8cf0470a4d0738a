  /projects:
    get:
      operationId: listProjects
      summary: List your projects
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
        - {$ref: "#/components/parameters/page"}
      responses:
        "200":
          description: OK
          headers: {X-Total-Count: {required: true, schema: {type: integer}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/ProjectPage"}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createProject
      summary: Create a private project
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewProject"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Project"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}:
    parameters: [{$ref: "#/components/parameters/projectId"}]
    get:
      operationId: getProject
      summary: Read a project
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Project"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    patch:
      operationId: updateProject
      summary: Change a project
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ProjectChange"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Project"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteProject
      summary: Delete a project that has no tasks
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks:
    parameters: [{$ref: "#/components/parameters/projectId"}]
    get:
      operationId: listTasks
      summary: List the tasks of a project
      parameters:
        - {name: status, in: query, schema: {type: string, enum: [open, active, done]}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/page"}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskPage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createTask
      summary: Create a task
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewTask"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}]
    get:
      operationId: getTask
      summary: Read a task
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    put:
      operationId: replaceTask
      summary: Replace a task
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TaskChange"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteTask
      summary: Delete a task and its comments
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}/start:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}]
    post:
      operationId: startTask
      summary: Start an open task
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}/complete:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}]
    post:
      operationId: completeTask
      summary: Complete an active task
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}/reopen:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}]
    post:
      operationId: reopenTask
      summary: Reopen a task that is done
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}/comments:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}]
    get:
      operationId: listComments
      summary: List the comments on a task
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/page"}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CommentPage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createComment
      summary: Comment on a task
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewComment"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Comment"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}/comments/{commentId}:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}, {$ref: "#/components/parameters/commentId"}]
    get:
      operationId: getComment
      summary: Read a comment
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Comment"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    patch:
      operationId: updateComment
      summary: Change a comment
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CommentChange"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Comment"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteComment
      summary: Delete a comment
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/tasks/{taskId}/comments/{commentId}/preview:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/taskId"}, {$ref: "#/components/parameters/commentId"}]
    get:
      operationId: previewComment
      summary: Render a comment
      responses:
        "200": {description: OK, content: {text/html: {schema: {type: string}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/attachments:
    parameters: [{$ref: "#/components/parameters/projectId"}]
    get:
      operationId: listAttachments
      summary: List the attachments of a project
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Attachment"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: uploadAttachment
      summary: Upload an attachment
      requestBody: {required: true, content: {multipart/form-data: {schema: {$ref: "#/components/schemas/NewAttachment"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Attachment"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/attachments/{attachmentId}:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/attachmentId"}]
    get:
      operationId: getAttachment
      summary: Read an attachment
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Attachment"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteAttachment
      summary: Delete an attachment
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /projects/{projectId}/attachments/{attachmentId}/content:
    parameters: [{$ref: "#/components/parameters/projectId"}, {$ref: "#/components/parameters/attachmentId"}]
    get:
      operationId: downloadAttachment
      summary: Download an attachment
      responses:
        "200": {description: OK, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        4XX: {$ref: "#/components/responses/Refused"}
