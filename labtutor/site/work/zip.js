// Writes and reads a zip, with the browser's own compression. All numbers in one are little-endian.

const LOCAL = { mark: 0x04034b50, length: 30, nameLength: 26, extraLength: 28 };
const LISTED = {
  mark: 0x02014b50,
  length: 46,
  method: 10,
  packedSize: 20,
  size: 24,
  nameLength: 28,
  extraLength: 30,
  commentLength: 32,
  start: 42,
};
const END = { mark: 0x06054b50, length: 22, count: 10, listStart: 16 };
const NEEDS_VERSION = 20;
const NAMES_IN_UTF8 = 0x800;
const STORED = 0;
const DEFLATED = 8;
const FIRST_OF_1980 = 0x21; // the earliest date that a zip can hold
const GZIP = { header: 10, trailer: 8, checksum: 4 }; // lengths, round the deflated bytes

const short = (number) => [number & 0xff, (number >>> 8) & 0xff];
const long = (number) => [...short(number), ...short(number >>> 16)];

async function through(stream, bytes) {
  const output = new Blob([bytes]).stream().pipeThrough(stream);
  return new Uint8Array(await new Response(output).arrayBuffer());
}

/** A file's deflated bytes, and the fields that both of its headers have. */
async function deflated(file) {
  const gzip = await through(new CompressionStream("gzip"), file.bytes); // for its checksum
  const data = gzip.slice(GZIP.header, -GZIP.trailer);
  const checksum = gzip.slice(-GZIP.trailer, -GZIP.trailer + GZIP.checksum);
  const name = new TextEncoder().encode(file.path);
  const fields = [
    ...[NEEDS_VERSION, NAMES_IN_UTF8, DEFLATED, 0, FIRST_OF_1980].flatMap(short),
    ...checksum,
    ...[data.length, file.bytes.length].flatMap(long),
    ...[name.length, 0].flatMap(short),
  ];
  return { name, data, fields };
}

/** The bytes of a zip of these files. */
export async function zipped(files) {
  const body = [];
  const list = [];
  let start = 0;
  for (const { name, data, fields } of await Promise.all(files.map(deflated))) {
    const header = Uint8Array.from([...long(LOCAL.mark), ...fields, ...name]);
    const noCommentOrAttributes = [0, 0, 0, 0, 0].flatMap(short);
    body.push(header, data);
    list.push(...long(LISTED.mark), ...short(NEEDS_VERSION), ...fields);
    list.push(...noCommentOrAttributes, ...long(start), ...name);
    start += header.length + data.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(short);
  const end = [...long(END.mark), ...counts, ...long(list.length), ...long(start), ...short(0)];
  const whole = new Blob([...body, Uint8Array.from(list), Uint8Array.from(end)]);
  return new Uint8Array(await whole.arrayBuffer());
}

/** What a zip holds: each member's path, its size, and `read()`. Throws if it is no zip. */
export function membersOf(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const shortAt = (at) => view.getUint16(at, true);
  const longAt = (at) => view.getUint32(at, true);

  function member(at) {
    const name = bytes.subarray(at + LISTED.length).subarray(0, shortAt(at + LISTED.nameLength));
    const header = longAt(at + LISTED.start);
    const names = shortAt(header + LOCAL.nameLength) + shortAt(header + LOCAL.extraLength);
    const start = header + LOCAL.length + names;
    const data = bytes.slice(start, start + longAt(at + LISTED.packedSize));
    const isStored = shortAt(at + LISTED.method) === STORED;
    return {
      path: new TextDecoder().decode(name),
      size: longAt(at + LISTED.size),
      read: async () => (isStored ? data : through(new DecompressionStream("deflate-raw"), data)),
    };
  }

  let end = bytes.length - END.length;
  while (longAt(end) !== END.mark) {
    end -= 1; // A comment may follow it.
  }
  const members = [];
  let at = longAt(end + END.listStart);
  while (members.length < shortAt(end + END.count)) {
    members.push(member(at));
    const lengths = [LISTED.nameLength, LISTED.extraLength, LISTED.commentLength];
    at += lengths.reduce((sum, field) => sum + shortAt(at + field), LISTED.length);
  }
  return members;
}
