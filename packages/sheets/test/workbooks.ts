import { buffer } from "node:stream/consumers";
import yazl from "yazl";

const relationship = (id, type, target) =>
  `<Relationship Id="${id}" Type="urn:x/${type}" Target="${target}"/>`;

/** A workbook with these sheets, each the XML of its rows. A name that starts with `_` is hidden. */
export function workbook(sheets, { strings = "", styles = "", properties = "" } = {}) {
  const names = Object.keys(sheets);
  const parts = {
    "_rels/.rels": `<Relationships>${relationship("w", "officeDocument", "/xl/workbook.xml")}</Relationships>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>
      ${relationship("t", "sharedStrings", "strings.xml")}${relationship("y", "styles", "styles.xml")}
      ${names.map((name) => relationship(name, "worksheet", `${name}.xml`)).join("")}</Relationships>`,
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/>${names
      .map(
        (name) => `<sheet name="${name}" r:id="${name}" state="${name[0] === "_" ? "hidden" : "visible"}"/>`,
      )
      .join("")}</workbook>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
  };
  for (const name of names) parts[`xl/${name}.xml`] = `<worksheet>${sheets[name]}</worksheet>`;
  const zip = new yazl.ZipFile();
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), name);
  zip.end();
  return buffer(zip.outputStream);
}

export const textRows = (...rows) =>
  rows.map((row) => `<row>${row.map((text) => `<c t="str"><v>${text}</v></c>`).join("")}</row>`).join("");
