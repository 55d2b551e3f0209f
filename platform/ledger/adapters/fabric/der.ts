/** As much DER as a signature and a block header need: nothing in them reaches 128 bytes. */
function element(tag: number, content: Buffer): Buffer {
  if (content.length > 127) throw new RangeError(`${content.length} bytes need DER's long form`);
  return Buffer.concat([Buffer.of(tag, content.length), content]);
}

/** For values of zero and above. */
export function derInteger(value: bigint): Buffer {
  const hex = value.toString(16);
  const bytes = Buffer.from(hex.length % 2 ? `0${hex}` : hex, 'hex');
  const looksNegative = bytes.readInt8() < 0;
  return element(0x02, looksNegative ? Buffer.concat([Buffer.of(0), bytes]) : bytes);
}

export function derOctets(bytes: Buffer): Buffer {
  return element(0x04, bytes);
}

export function derSequence(...elements: Buffer[]): Buffer {
  return element(0x30, Buffer.concat(elements));
}
