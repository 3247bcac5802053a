const reference = document.getElementById("reference");
const dark = matchMedia("(prefers-color-scheme: dark)");

dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  validatorUrl: null, // its default sends the schema's address to another site
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": reference.dataset.csrf } }),
});
