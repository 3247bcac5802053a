const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  validatorUrl: null, // its default sends the schema's address to another site
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": reference.dataset.csrf } }),
});
