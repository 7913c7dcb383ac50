// The data as CSV and JSON, joined from the texts that `flat.py` made.

const flatRows = once(() => unpack("downloads"));

async function download(format) {
  const { codes, formats } = await flatRows();
  const { head, row, between, tail, texts } = formats[format];
  const lines = codes[0].map(
    (_, place) => (place ? between : "") + row[0] + codes.map((field, index) => texts[index][field[place]]).join(",") + row[1],
  );
  const href = URL.createObjectURL(new Blob([head, ...lines, tail], { type: format === "csv" ? "text/csv" : "application/json" }));
  element("a", { href, download: `torchmatrix.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

for (const button of findAll("[data-download]")) button.addEventListener("click", () => download(button.dataset.download));
