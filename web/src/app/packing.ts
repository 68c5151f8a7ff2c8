function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Fetching it as a data: address is much slower.
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

const toBase64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** What gzip and base64 were made of. */
export const unpacked = (text: string): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip"));

export async function packed(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}
