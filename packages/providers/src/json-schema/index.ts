export { fieldsOf, type JsonSchema, toJsonSchema } from "./schema.ts";
export { compileSchema, type Validate } from "./validate.ts";
