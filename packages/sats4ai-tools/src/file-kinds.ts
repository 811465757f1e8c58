import { LonghaulError, type Snapshot } from "@longhaul/contracts";

interface Kind {
  noun: string;
  formats: string;
  /** What its bytes may be recognised as. */
  types: RegExp;
  /** What a local file has to be called when its bytes are not recognised. */
  names?: RegExp;
}

/** Keyed by the prefix of a tool's file arguments, as in `audioPath`. */
const KINDS = {
  audio: {
    noun: "a recording",
    formats: "an mp3, wav, flac, ogg or m4a file",
    types: /^(audio\/|video\/|application\/(ogg|mxf|vnd\.ms-asf)$)/,
    names: /\.(mp[234]|mpga|mpeg|wav|flac|og[ag]|opus|m4[ab]|aac|aiff?|amr|au|caf|wma|web[am])$/i,
  },
  image: {
    noun: "an image",
    formats: "a PNG, JPEG or WebP file",
    types: /^image\//,
    names: /\.(png|jpe?g|jfif|webp)$/i,
  },
  epub: {
    noun: "a book",
    formats: "an EPUB, PDF or text file",
    // The last four have signatures so short that prose can begin with them, as "BMW" does.
    types: /^text\/|\/(epub\+zip|zip|pdf|xml|bmp|gif|mp2t|x-msdownload)$/,
  },
} satisfies Record<string, Kind>;

export type FileKind = keyof typeof KINDS;

/** The service looks at a file only once it has been paid, so one that is plainly something else stops here. */
export function checkKind({ name, mimeType }: Snapshot, kind: FileKind, isLocal: boolean): void {
  const { noun, formats, types, names }: Kind = KINDS[kind];
  const fits = mimeType ? types.test(mimeType) : !isLocal || !names || names.test(name);
  if (fits) return;
  const evidence = mimeType
    ? `its content is ${mimeType}`
    : "neither its content nor its name is that of one";
  throw new LonghaulError(`${isLocal ? name : "The file"} is not ${noun}: ${evidence}`, {
    remedy: `Give ${formats}`,
  });
}
