import type { Clip } from "./h264.ts";

// One track in a fixed layout, with no creation time: the same clip must always give the same bytes.

const zeros = (count: number): Buffer => Buffer.alloc(count);
const ascii = (text: string): Buffer => Buffer.from(text, "latin1");

function integers(size: number, values: number[]): Buffer {
  const bytes = zeros(size * values.length);
  for (const [index, value] of values.entries()) bytes.writeUIntBE(value, index * size, size);
  return bytes;
}

const u8 = (...values: number[]): Buffer => integers(1, values);
const u16 = (...values: number[]): Buffer => integers(2, values);
const u32 = (...values: number[]): Buffer => integers(4, values);

function box(type: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([u32(body.length + 8), ascii(type), body]);
}

/** 1 in 16.16 fixed point. */
const ONE = 0x1_0000;
const IDENTITY_MATRIX = u32(ONE, 0, 0, 0, ONE, 0, 0, 0, 0x4000_0000);
const UNDETERMINED_LANGUAGE = 0x55c4;

/** The header of a box that takes in whatever follows it, so that a padded file stays valid. */
export const OPEN_ENDED_BOX = Buffer.concat([u32(0), ascii("free")]);

function sampleDescription({ width, height, sps, pps }: Clip): Buffer {
  const profile = sps.subarray(1, 4);
  const codec = box(
    "avcC",
    u8(1),
    profile,
    u8(0xff, 0xe1),
    u16(sps.length),
    sps,
    u8(1),
    u16(pps.length),
    pps,
  );
  const resolution = u32(72 * ONE, 72 * ONE);
  const visual = [zeros(16), u16(width, height), resolution, zeros(4), u16(1), zeros(32), u16(24, 0xffff)];
  return box("stsd", u32(0, 1), box("avc1", zeros(6), u16(1), ...visual, codec));
}

/** The index. Time is counted in frames, and all samples lie in one chunk at `offset`. */
function movie(clip: Clip, fps: number, sizes: number[], offset: number): Buffer {
  const count = sizes.length;
  const timing = u32(0, 0, 0, fps, count);
  const table = box(
    "stbl",
    sampleDescription(clip),
    box("stts", u32(0, 1, count, 1)),
    box("stss", u32(0, 1, 1)),
    box("stsc", u32(0, 1, 1, count, 1)),
    box("stsz", u32(0, 0, count, ...sizes)),
    box("stco", u32(0, 1, offset)),
  );
  const inThisFile = box("dinf", box("dref", u32(0, 1), box("url ", u32(1))));
  const media = box(
    "mdia",
    box("mdhd", timing, u16(UNDETERMINED_LANGUAGE, 0)),
    box("hdlr", zeros(8), ascii("vide"), zeros(13)),
    box("minf", box("vmhd", u32(1), zeros(8)), inThisFile, table),
  );
  const size = u32(clip.width * ONE, clip.height * ONE);
  return box(
    "moov",
    box("mvhd", timing, u32(ONE), u16(0x100), zeros(10), IDENTITY_MATRIX, zeros(24), u32(2)),
    box("trak", box("tkhd", u32(3, 0, 0, 1, 0, count), zeros(16), IDENTITY_MATRIX, size), media),
  );
}

/** An MP4 with its index first. Players ignore the `note`. */
export function muxMp4(clip: Clip, fps: number, note: Uint8Array): Buffer {
  const samples = clip.frames.map((frame) => Buffer.concat([u32(frame.length), frame]));
  const sizes = samples.map((sample) => sample.length);
  const header = (offset: number): Buffer =>
    Buffer.concat([
      box("ftyp", ascii("isom"), u32(0x200), ascii("isomiso2avc1mp41")),
      movie(clip, fps, sizes, offset),
      box("free", note),
    ]);
  return Buffer.concat([header(header(0).length + 8), box("mdat", ...samples)]);
}
