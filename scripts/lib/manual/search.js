// The search page of the manual's site. It loads Lunr and the index as scripts, so that it works from a disk.
const results = document.getElementById("mkdocs-search-results");

function loadScript(name) {
  const script = Object.assign(document.createElement("script"), {src: `search/${name}`, async: false});
  document.head.append(script);
}

// The index calls this.
function showResults(sections) {
  const index = lunr(function () {
    this.field("title", {boost: 10});
    this.field("text");
    this.ref("number");
    // Each page is listed whole too, with no anchor.
    sections.forEach((section, number) => section.location.includes("#") && this.add({...section, number}));
  });
  const field = document.getElementById("mkdocs-search-query");
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.oninput = () => {
    const words = lunr.tokenizer(field.value).map(String);
    const hits = index.query((query) => words.forEach((word) => query.term(word)));
    results.replaceChildren(...hits.slice(0, 30).map((hit) => resultOf(sections[hit.ref])));
    if (hits.length === 0) results.textContent = results.dataset.noResultsText;
  };
  field.oninput();
}

function resultOf(section) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const result = make("article");
  const title = result.appendChild(make("h3"));
  title.append(make("a", {href: section.location, textContent: section.title}));
  result.append(make("p", {textContent: `${section.location.split(".html")[0]}: ${section.text.slice(0, 200)}`}));
  return result;
}

if (results) ["lunr.js", "index.js"].forEach(loadScript);
