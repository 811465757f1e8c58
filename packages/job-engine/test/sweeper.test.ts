import { describe } from "vitest";
import { testSweeps } from "./support/sweep-contract.ts";

describe("a sweep on disk", () => testSweeps(async () => undefined));
