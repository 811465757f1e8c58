export { jsonIn } from "./answer.ts";
export { fieldSchemas, fieldsOf, listsValues } from "./fields.ts";
export { type JsonSchema, toJsonSchema } from "./schema.ts";
export { compileSchema, type Validate } from "./validate.ts";
