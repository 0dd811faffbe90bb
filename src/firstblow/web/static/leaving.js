// While a form that has one of these ids is on the page, the browser asks before leaving it.
window.unsavedForms = new Set();

addEventListener("beforeunload", (event) => {
  if ([...unsavedForms].some((id) => getHtmlElement(id))) event.preventDefault();
});
