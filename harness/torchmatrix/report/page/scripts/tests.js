// Finding a test among a user's own.

function listenToTestSearch() {
  const lines = once(() => findAll("#tests tbody tr").map((row) => [row, row.firstElementChild.textContent.toLowerCase()]));
  find("#test-search")?.addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/);
    for (const [row, text] of lines()) row.hidden = !words.every((word) => text.includes(word));
    find("#no-test").hidden = lines().some(([row]) => !row.hidden);
  });
}

listenToTestSearch();
