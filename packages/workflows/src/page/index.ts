export { kindOf, mimeTypeOf } from "./file-types.ts";
export { captionsOf, GroupRows, type Wording } from "./group-rows.ts";
